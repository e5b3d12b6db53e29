"""Names the kinds of file that cannot be opened, by their content, and says what to do."""

import re
from collections.abc import Collection
from pathlib import PurePath

from assistant.errors import InputError

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
WORD_SUFFIXES = (".docx", ".docm", ".dotx", ".dotm")

_CONVERT = "open it in Word or LibreOffice and save it as .docx"
_COPY = "copy its text into a text file or a .docx"
_ENCRYPTED = "an encrypted Office file; remove its password in Word or LibreOffice and save a copy"
_ARCHIVE = "archive; unpack it and open the document inside"
_SIGNATURES = {
    rb"\s*%PDF-\d": f"a PDF; open the file that it was made from, or {_COPY}",
    rb"\{\\rtf": f"a Rich Text (RTF) file; {_CONVERT}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP"
    rb"|\0.{3}ftyp(?:hei|avi|mif)": "an image; type its words, or read them with an OCR program",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": f"a compressed {_ARCHIVE}",
}
# Office's older container, which also wraps an encrypted .docx. It names its streams in UTF-16.
_COMPOUND = b"\xd0\xcf\x11\xe0"
_STREAMS = {
    "EncryptedPackage": _ENCRYPTED,
    "WordDocument": f"an old Word file (.doc); {_CONVERT}",
    "Workbook": f"an Excel workbook; {_COPY}",
    "PowerPoint Document": f"a PowerPoint presentation; {_COPY}",
    "__substg1.0_": f"an Outlook message (.msg); save it as .eml, or {_COPY}",
}
_MEMBERS = {
    "xl/": _STREAMS["Workbook"],
    "ppt/": _STREAMS["PowerPoint Document"],
    "META-INF/container.xml": f"an EPUB book; {_COPY}",
    "Index/Document.iwa": "an Apple Pages, Numbers or Keynote file; export it as .docx or text",
}
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."


def refuse_foreign(head: bytes, name: str) -> None:
    """Raise `InputError` if a file that starts with `head`, and is no zip, cannot be text."""
    is_named_word = PurePath(name).suffix.lower() in WORD_SUFFIXES
    if head.startswith(_COMPOUND):
        kinds = (kind for stream, kind in _STREAMS.items() if stream.encode("utf-16-le") in head)
        unknown = f"an old (.doc) or encrypted Office file; {_CONVERT}, with no password"
        raise InputError(f"{name} is {next(kinds, unknown)}.")
    for signature, kind in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            raise InputError(f"{name} is {kind}.")
    if is_named_word:
        raise InputError(
            f"{name} is damaged, or is not a Word file; open it in Word or LibreOffice and save it "
            "again, or rename it to .txt if it is plain text."
        )


def foreign_zip(members: Collection[str], media_type: bytes, name: str) -> InputError:
    """For a zip that holds no Word document. `media_type` is its member "mimetype", if any."""
    if media_type.startswith(_OPEN_DOCUMENT + b"text"):
        return InputError(f"{name} is an OpenDocument text (.odt); {_CONVERT}.")
    if media_type.startswith(_OPEN_DOCUMENT):
        return InputError(f"{name} is an OpenDocument spreadsheet, slide or drawing; {_COPY}.")
    for start, kind in _MEMBERS.items():
        if any(member.startswith(start) for member in members):
            return InputError(f"{name} is {kind}.")
    if any(member.startswith("word/") for member in members):
        return damaged(name, "its text is missing")
    return InputError(f"{name} is a zip {_ARCHIVE}.")


def damaged(name: str, cause: str) -> InputError:
    return InputError(
        f"{name} is damaged: {cause}. Let Word or LibreOffice repair it, or open an earlier copy."
    )


def too_long(name: str) -> InputError:
    return InputError(f"{name} holds more than 5 MB of text; divide it into smaller files.")
