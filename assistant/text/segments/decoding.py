"""Reads bytes as text, in a way that can be written back the same, and refuses what is not text."""

import codecs
import re
from contextlib import suppress

from assistant.errors import InputError

MOST_BYTES = 5_000_000

# The encodings that people's programs write. Left to choose among all that it knows, chardet
# misreads more short texts.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "big5", "euc-jp", "koi8-r", "iso-8859-2"),
)
# Plain ASCII says nothing of the encoding, and a page of it would outweigh one foreign name.
_PLAIN_STRETCH = re.compile(rb"(?<=[\t-~]{20})[\t-~]+(?=[\t-~]{20})")
_SURROGATE = re.compile("[\ud800-\udfff]")


def decode(data: bytes, name: str) -> tuple[str, str]:
    """The text, and the codec in which to write it back.

    A UTF-16 byte order mark stays in the text, where it is layout: Python's own "utf-16" codec
    would write this computer's byte order and not the file's.
    """
    import chardet  # Here, since most importers of this module never read a file.

    # The colour codes of a paste from a terminal would make it look binary.
    sample = _PLAIN_STRETCH.sub(b"", data).replace(b"\x1b", b" ")
    codec = chardet.detect(
        sample, max_bytes=MOST_BYTES, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    if codec == "utf-16":
        codec = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    with suppress(UnicodeDecodeError):
        if codec and "\0" not in (text := data.decode(codec)):
            return text, "utf-8" if text.isascii() and "utf" not in codec else codec
    raise InputError(
        f"{name} is binary data, not text; "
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
