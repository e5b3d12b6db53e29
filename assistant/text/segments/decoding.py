"""Reads bytes as text, in a way that can be written back the same, and refuses what is not text."""

import codecs
import re

from assistant.errors import InputError

MOST_BYTES = 5_000_000

_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19\x1c-\x1f]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(data: bytes, name: str) -> tuple[str, str]:
    """The text, and a codec with which `text.encode(codec) == data`.

    A UTF-16 byte order mark stays in the text, where it is layout: Python's own "utf-16" codec
    would write this computer's byte order and not the file's.
    """
    for codec in _codecs(data):
        try:
            text = data.decode(codec)
        except UnicodeDecodeError:
            continue
        # One stray control character in a thousand is a paste from a terminal.
        if "\0" not in text and len(_CONTROL.findall(text)) <= len(text) / 1000:
            return text, codec
    raise InputError(
        f"{name} is binary data, not text in UTF-8, UTF-16 or Windows-1252; "
        "save it as plain text or .docx in the program that made it."
    )


def require_text(text: str) -> None:
    """Raise `InputError` unless `text` can be rewritten."""
    if len(text) > MOST_BYTES or len(text.encode(errors="replace")) > MOST_BYTES:
        raise InputError("The text is larger than 5 MB; rewrite it in parts.")
    if "\0" in text:
        raise InputError("The input is binary data, not text: it holds a NUL character.")
    if _SURROGATE.search(text):
        raise InputError("The text is not valid Unicode; save it as UTF-8.")
    if not text.replace("\ufeff", "").replace("\u200b", "").strip():
        raise InputError("The text is empty; there is nothing to rewrite.")


def _codecs(data: bytes) -> list[str]:
    if data.startswith(codecs.BOM_UTF8):
        return ["utf-8-sig"]
    # Without a mark, UTF-16 shows in the zero half of each Latin letter.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if data.startswith(codecs.BOM_UTF16_BE):
        return ["utf-16-be"]
    if data.startswith(codecs.BOM_UTF16_LE) or odd > len(data) / 3:
        return ["utf-16-le"]
    return ["utf-16-be"] if even > len(data) / 3 else ["utf-8", "cp1252"]
