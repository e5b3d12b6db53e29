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
_WESTERN = ("cp1252", "mac-roman")
# Plain words say nothing of the encoding, and a line of them would outweigh one foreign name.
_PLAIN_WORD = re.compile(rb"(?<!\S)(?!\S*(?:<meta|charset=))[!-~]++\s+")
# A few letters tell chardet little. These are differences in its confidence.
_CLOSE, _TIE = 0.06, 0.01
_JUDGED = 20_000  # bytes
_CAPITAL = f"[{''.join(filter(str.isupper, map(chr, range(0xC0, 0x460))))}]"
# What a wrong encoding makes of words, as in "canÕt", "Josι", "Èâàí", "3Ð5", "Ni–o" and "Fran‡ois".
_GARBLED = re.compile(
    rf"[a-zß-ÿа-я]{_CAPITAL}|\w{_CAPITAL}[a-z]|[ß-ÿ][A-Z]|[A-Za-z][Ͱ-\uffff](?<=\w)|(?=\w)[Ͱ-\uffff][a-z]"
    r"|[À-ɏ]{3}|(?<![^\W\d])(?![àèéÀÉ])[À-ۿ](?<=\w)(?![^\W\d])|\w[a-z]–[a-z]{1,2}\b"
    r"|ƒ|[^\W\d][‘“„‚]|”\w|\w{3}’(?![stdm]\b|re|ve|ll|n’)[a-z]"
    r"|(?![‘“„«¿¡’–—…•])[^\w\s -~][^\W\d]|[^\W\d](?![’”»–—…®™°])[^\w\s -~]"
)
# Windows-1252 has these for Icelandic, where other encodings have letters that are commoner.
_RARE = re.compile("[ðþýÐÞÝ]")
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
    sample = _PLAIN_WORD.sub(b"", data.replace(b"\x1b", b" "))
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        max_bytes=MOST_BYTES,
        include_encodings=_ENCODINGS,
        compat_names=False,
    )
    margin = 1 if len(set(sample[:_JUDGED]).difference(range(128))) < 3 else _CLOSE
    close = {
        guess["encoding"]: guess["confidence"]
        for guess in guesses
        if guess["encoding"] and guess["confidence"] >= guesses[0]["confidence"] - margin
    }
    codec = guesses[0]["encoding"]
    if len(close) > 1 and not sample.isascii():
        codec = _likeliest(sample[:_JUDGED], close, name)
    if codec == "utf-16":
        codec = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    with suppress(UnicodeDecodeError):
        if codec and "\0" not in (text := data.decode(codec)):
            return text, "utf-8" if text.isascii() and "utf" not in codec else codec
    raise InputError(
        f"{name} is binary data, not text; "
        "save it as plain text or .docx in the program that made it."
    )


def _likeliest(sample: bytes, confidences: dict[str, float], name: str) -> str:
    """Of chardet's close guesses, the least garbled. A tie is Western, or else is refused."""
    texts = {codec: sample.decode(codec, "ignore") for codec in confidences}
    faults = {codec: len(_GARBLED.findall(text)) for codec, text in texts.items()}
    best, *others = (codec for codec in texts if faults[codec] == min(faults.values()))
    tied = [best, *(codec for codec in others if confidences[codec] >= confidences[best] - _TIE)]
    for codec in _WESTERN:
        if codec in tied and not _RARE.search(texts[codec]):
            return codec
    for rival in tied:
        for word, other in zip(texts[best].split(), texts[rival].split(), strict=False):
            if word != other:
                raise AmbiguousEncoding(
                    f"{name} does not state its encoding, and could read {word[:30]!r} ({best}) or "
                    f"{other[:30]!r} ({rival}); save it as UTF-8 in the program that made it."
                )
    return best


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
