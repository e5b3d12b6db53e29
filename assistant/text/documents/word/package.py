"""The zip of a Word file: checked before it is unpacked, and copied with some parts replaced."""

import posixpath
import re
import shutil
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from io import BytesIO
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from assistant.errors import InputError
from assistant.text.documents.formats import damaged, foreign_zip, too_long
from assistant.text.documents.word.names import Element, W
from assistant.text.segments.decoding import MOST_BYTES

MOST_UNPACKED = 500_000_000  # bytes
_MOST_XML = 100_000_000  # bytes in one part, whose tree takes over ten times that in memory
_MOST_ELEMENTS = 4_000_000  # in one part; 100 MB of what Word writes has fewer
_CHUNK = 1 << 20  # Asked for all of a part, zipfile unpacks it before it looks at the stated size.
_TEXT = re.compile(rb"<w:t(?: [^<>]*)?>([^<]*)")
_LONGEST_ENTITY = len("&#1114111;")
_ZIP_FAULTS = (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)
_SUFFIXES = {
    "wordprocessingml.document.main": ".docx",
    "wordprocessingml.template.main": ".dotx",
    "ms-word.document.macroEnabled.main": ".docm",
    "ms-word.template.macroEnabledTemplate.main": ".dotm",
}


class Package:
    def __init__(self, head: bytes, file: BinaryIO, name: str) -> None:
        """`head` is what has been read of `file` so far."""
        self._name = name
        if file.seekable():
            with self._opened(file) as archive:
                self._check(archive)
            file.seek(len(head))
        self.content = head + b"".join(self._rest(file, len(head)))
        with self._opened() as archive:
            self.main, self.suffix = self._check(archive)

    def verify(self) -> None:
        """Unpack every part, so that a fault shows now and not when the user's work is saved."""
        with self._opened() as archive:
            for member in archive.infolist():
                with archive.open(member) as part:
                    while part.read(_CHUNK):
                        pass

    def document(self) -> Element:
        """A fresh tree of the main part."""
        with self._opened() as archive:
            root = self._parse(archive, self.main)
        if "purl.oclc.org/ooxml" in root.tag:
            raise InputError(
                f"{self._name} is in the Strict Open XML format; open it in Word or LibreOffice "
                "and save it as an ordinary Word document (.docx)."
            )
        if root.find(W + "body") is None:
            raise damaged(self._name, "its text is missing")
        return root

    def related(self, kind: str) -> str | None:
        """The name of the part of this kind, such as "footnotes", if the file has one."""
        with self._opened() as archive:
            return self._related(archive, self.main, kind)

    def names(self) -> list[str]:
        with self._opened() as archive:
            return archive.namelist()

    def parse(self, *parts: str) -> list[Element]:
        """A fresh tree of each part."""
        with self._opened() as archive:
            return [self._parse(archive, part) for part in parts]

    def with_parts(self, changed: Mapping[str, Element], removed: Collection[str]) -> bytes:
        result = BytesIO()
        with self._opened() as source, ZipFile(result, "w") as target:
            target.comment = source.comment
            for member in source.infolist():
                if member.filename in removed:
                    continue
                if member.filename in changed:
                    tree = changed[member.filename].getroottree()
                    xml = etree.tostring(tree, encoding="UTF-8", standalone=True)
                    target.writestr(copy(member), xml)
                else:
                    with source.open(member) as old, target.open(copy(member), "w") as new:
                        shutil.copyfileobj(old, new, _CHUNK)
            for name in sorted(changed.keys() - source.namelist() - set(removed)):
                xml = etree.tostring(changed[name], encoding="UTF-8", standalone=True)
                target.writestr(name, xml, ZIP_DEFLATED)
        return result.getvalue()

    @contextmanager
    def _opened(self, file: BinaryIO | None = None) -> Iterator[ZipFile]:
        try:
            with ZipFile(file or BytesIO(self.content)) as archive:
                yield archive
        except _ZIP_FAULTS as error:
            cause = "it is cut short, or a part is not of the size and content that it states"
            raise damaged(self._name, cause) from error

    def _rest(self, file: BinaryIO, size: int) -> Iterator[bytes]:
        while chunk := file.read(_CHUNK):
            size += len(chunk)
            if size > MOST_UNPACKED:
                raise self._too_large()
            yield chunk

    def _too_large(self) -> InputError:
        return InputError(
            f"{self._name} unpacks to more than 500 MB; divide it, or compress its pictures."
        )

    def _check(self, archive: ZipFile) -> tuple[str, str]:
        """The main part's name and the extension that goes with it."""
        members, names = archive.infolist(), archive.namelist()
        if any(member.flag_bits & 1 for member in members):
            raise InputError(f"{self._name} is an encrypted zip; unpack it with its password.")
        # The other methods cannot be unpacked a little at a time, and Word does not read them.
        is_plain = all(member.compress_type in (ZIP_STORED, ZIP_DEFLATED) for member in members)
        if is_plain and (main := self._related(archive, "", "officeDocument")):
            media_type = self._media_type(archive, main)
            if suffix := next((s for kind, s in _SUFFIXES.items() if kind in media_type), None):
                if sum(member.file_size for member in members) > MOST_UNPACKED:
                    raise self._too_large()
                if len(set(names)) < len(names):
                    raise damaged(self._name, "two of its parts have the same name")
                return main, suffix
        if is_plain and "mimetype" in names:
            with archive.open("mimetype") as part:
                raise foreign_zip(names, part.read(100), self._name)
        raise foreign_zip(names, b"", self._name)

    def _media_type(self, archive: ZipFile, part: str) -> str:
        if not (listing := _member(archive, "[Content_Types].xml")):
            return ""
        types = {
            entry.get("PartName", entry.get("Extension", "")).lower(): entry.get("ContentType", "")
            for entry in self._parse(archive, listing).iterchildren(etree.Element)
        }
        return str(types.get(f"/{part.lower()}") or types.get(part.rpartition(".")[2], ""))

    def _related(self, archive: ZipFile, source: str, kind: str) -> str | None:
        if listing := _member(archive, relationships_of(source)):
            for entry in self._parse(archive, listing).iterchildren(etree.Element):
                if entry.get("Type", "").endswith(f"/{kind}"):
                    return _member(archive, target_of(source, entry))
        return None

    def _parse(self, archive: ZipFile, name: str) -> Element:
        if archive.getinfo(name).file_size > _MOST_XML:
            raise InputError(
                f"{self._name} holds over 100 MB of text and formatting, and the limit for text "
                "is 5 MB; divide it into smaller files."
            )
        self._refuse_long(archive, name)
        parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
        try:
            with archive.open(name) as part:
                while chunk := part.read(_CHUNK):
                    parser.feed(chunk)
            root = parser.close()
        except etree.XMLSyntaxError as error:
            if "Text node too long" in str(error):
                raise too_long(self._name) from error
            raise damaged(self._name, f"its part {name} is not well-formed XML") from error
        if root.getroottree().docinfo.doctype:
            raise damaged(self._name, f"its part {name} has a DOCTYPE, which Word forbids")
        return root

    def _refuse_long(self, archive: ZipFile, name: str) -> None:
        """By a count of its bytes, since building the tree of so much takes seconds."""
        if archive.getinfo(name).file_size <= MOST_BYTES:
            return
        size = elements = 0
        with archive.open(name) as part:
            while chunk := part.read(_CHUNK):
                text = b"".join(_TEXT.findall(chunk))
                size += len(text) - (_LONGEST_ENTITY - 1) * text.count(b"&")
                if size > MOST_BYTES:
                    raise too_long(self._name)
                elements += chunk.count(b"<") - chunk.count(b"</")
                if elements > _MOST_ELEMENTS:
                    raise InputError(
                        f"{self._name} holds over 4 million paragraphs, runs and other elements; "
                        "divide it into smaller files."
                    )


def relationships_of(part: str) -> str:
    """The name of the part that lists what `part` refers to."""
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def target_of(part: str, relationship: Element) -> str:
    path = posixpath.join("/", posixpath.dirname(part), str(relationship.get("Target", "")))
    return posixpath.normpath(path).lstrip("/")


def _member(archive: ZipFile, name: str) -> str | None:
    """The names of parts ignore case."""
    return next((member for member in archive.namelist() if member.lower() == name.lower()), None)
