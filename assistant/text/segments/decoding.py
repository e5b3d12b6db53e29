"""Reads bytes as text, in a way that can be written back the same, and refuses what is not text."""

import codecs
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import filterfalse, islice, product

from assistant.errors import InputError

MOST_BYTES = 5_000_000

# The encodings that people's programs write. Left to choose among all that it knows, chardet
# misreads more short texts.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "big5", "euc-jp", "koi8-r", "iso-8859-2"),
)
# ASCII far from any other byte, which would outweigh one foreign name. A page's <meta> is kept.
_ASCII = rb"[\t-\r -~]{8}"
_FAR_ASCII = re.compile(rb"(<meta[^>]{,200}>)|(?<=%b)(?:[\t-\r -;=-~]+|<)(?=%b)" % (_ASCII, _ASCII))
_CLOSE = 0.4  # of chardet's best confidence; it can tell little from a few letters
_COMPARED = 200  # words
# An English word with typographic punctuation, or a dash or a bullet.
_ENGLISH = re.compile(r"[“‘£€]?(?:[0-~][—…°]?|’(?=[stdm]\b|re|ve|ll)|–(?=\d|\w{4}))*[”’]?|[–—…•©]")
_WORD = re.compile(rb"[0-9@-\xff]{1,60}")  # No encoding here has other bytes within a character.
_SURROGATE = re.compile("[\ud800-\udfff]")


class AmbiguousEncoding(InputError):
    """The bytes make equally likely words in two encodings."""


def decode(data: bytes, name: str) -> tuple[str, str]:
    """The text, and the codec in which to write it back.

    A UTF-16 byte order mark stays in the text, where it is layout: Python's own "utf-16" codec
    would write this computer's byte order and not the file's.
    """
    import chardet  # Here, since most importers of this module never read a file.

    # The colour codes of a paste from a terminal would make it look binary.
    best, *others = chardet.detect_all(
        _FAR_ASCII.sub(rb"\1 ", data.replace(b"\x1b", b" ")),
        ignore_threshold=True,
        max_bytes=MOST_BYTES,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    codec = best["encoding"]
    close = [
        each["encoding"] for each in others if each["confidence"] >= _CLOSE * best["confidence"]
    ]
    if codec and close:
        _refuse_if_ambiguous(data, codec, filter(None, close), name)
    if codec == "utf-16":
        codec = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    with suppress(UnicodeDecodeError):
        if codec and "\0" not in (text := data.decode(codec)):
            return text, "utf-8" if text.isascii() and "utf" not in codec else codec
    raise InputError(
        f"{name} is binary data, not text; "
        "save it as plain text or .docx in the program that made it."
    )


def _refuse_if_ambiguous(data: bytes, codec: str, rivals: Iterable[str], name: str) -> None:
    words = (match[0] for match in _WORD.finditer(data))
    for rival, raw in product(rivals, islice(filterfalse(bytes.isascii, words), _COMPARED)):
        word, other = (raw.decode(each, "replace") for each in (codec, rival))
        is_rival = word != other and not _ENGLISH.fullmatch(word) and _is_word(other)
        if is_rival and not _is_commoner(word, other):
            raise AmbiguousEncoding(
                f"{name} does not state its encoding, and could read {word!r} ({codec}) or "
                f"{other!r} ({rival}); save it as UTF-8 in the program that made it."
            )


def _is_commoner(word: str, other: str) -> bool:
    """In English writing, as "café" is than any other reading of its bytes."""
    from wordfreq import zipf_frequency

    return _is_word(word) and zipf_frequency(word, "en") > zipf_frequency(other, "en")


def _is_word(text: str) -> bool:
    """English, or letters that are all Latin or all not, with no capital after the first."""
    word = text.strip("“”").removesuffix("’s")
    is_foreign = word.isalpha() and word[1:] == word[1:].lower()
    return bool(_ENGLISH.fullmatch(text)) or (is_foreign and not min(word) < "ɐ" <= max(word))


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
