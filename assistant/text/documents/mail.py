"""An e-mail file (.eml). Its text is its message; its headers and attachments keep their bytes."""

import base64
import binascii
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from email.message import Message
from email.parser import BytesHeaderParser

from assistant.errors import InputError
from assistant.text.documents.formats import too_long
from assistant.text.documents.plain import CannotEncode, PlainDocument
from assistant.text.segments.decoding import MOST_BYTES, decode
from assistant.text.segments.syntax import PART_LABELS, Syntax

MOST_MAIL_BYTES = 50_000_000  # with its attachments; mail services stop at about half of this

_SYNTAXES = {"text/plain": Syntax.PLAIN, "text/html": Syntax.HTML}
_SEALED = ("multipart/signed", "multipart/encrypted", "application/pkcs7-mime")
_HEADERS_END = re.compile(rb"\r?\n|(?s:.*?)\n\r?\n")
_ENCODING_HEADERS = re.compile(
    rb"^content-(?:type|transfer-encoding):.*\n(?:[ \t].*\n)*", re.IGNORECASE | re.MULTILINE
)
_QUOTED_LINE = re.compile(rb"(?:.*=\r?\n)*+.*\n?")  # with the soft breaks that wrap it
_LABEL = re.compile(f"(?:^|\n)(?:{'|'.join(PART_LABELS.values())})")
_MOST_NESTING = 20
_LONGEST_LINE = 998  # bytes, by RFC 5322


@dataclass(frozen=True)
class _Part:
    """A part that holds the message. Offsets count bytes of the file."""

    start: int
    body: int
    end: int
    headers: Message
    document: PlainDocument

    @property
    def syntax(self) -> Syntax:
        return _SYNTAXES[self.headers.get_content_type()]


class MailDocument:
    """A message sent both as plain text and as HTML shows both, and both are rewritten."""

    is_word = False
    word_suffix = None
    has_tracked_insertions = False

    def __init__(self, content: bytes, name: str) -> None:
        if len(content) > MOST_MAIL_BYTES:
            raise InputError(f"{name} is larger than 50 MB; remove its attachments.")
        if b"\r" in content and b"\n" not in content:
            raise InputError(f"{name} is damaged: its lines end in CR alone, which mail forbids.")
        self._content, self._name = content, name
        self._line_end = b"\r\n" if content[: content.find(b"\n")].endswith(b"\r") else b"\n"
        self._parts = list(self._find_parts(3 * content.startswith(b"\xef\xbb\xbf"), len(content)))
        if not self._parts:
            raise InputError(f"{name} is an e-mail with no text, only attachments.")
        if len(self._parts) == 1:
            self.text, self.outline = self._parts[0].document.text, self._parts[0].syntax
        else:
            self.text = "\n".join(PART_LABELS[p.syntax] + p.document.text for p in self._parts)
            self.outline = Syntax.MAIL
        if len(self.text) > MOST_BYTES:
            raise too_long(name)

    def encode(
        self, text: str, *, track_changes: bool = False, reworded: Collection[str] | None = None
    ) -> bytes:
        if track_changes:
            raise InputError("only a Word file can hold tracked changes")
        above, *texts = _LABEL.split(text) if len(self._parts) > 1 else ("", text)
        if above.strip() or len(texts) != len(self._parts):
            raise InputError(
                "each part of the e-mail must stay under its own line of equals signs; "
                "put those lines back, or save the text as .txt"
            )
        pieces: list[bytes] = []
        position = 0
        for part, new in zip(self._parts, texts, strict=True):
            if new != part.document.text:
                pieces += (self._content[position : part.start], self._with_text(part, new))
                position = part.end
        return b"".join(pieces) + self._content[position:]

    def _find_parts(self, start: int, end: int, depth: int = 0) -> Iterator[_Part]:
        """The library's parser gives no offsets, and writes no file back as it came."""
        content = self._content
        blank = _HEADERS_END.match(content, start, end)
        body = blank.end() if blank else end
        headers = BytesHeaderParser().parsebytes(content[start:body])
        kind, boundary = headers.get_content_type(), headers.get_boundary()
        if kind in _SEALED:
            raise InputError(
                f"{self._name} is a signed or encrypted e-mail, which a rewrite would break; "
                "copy its text into a text file."
            )
        if depth > _MOST_NESTING:
            raise InputError(f"{self._name} nests its parts more than {_MOST_NESTING} deep.")
        if headers.get_content_disposition() == "attachment" or headers.get_filename():
            return
        if kind.startswith("multipart/") and boundary:
            mark = re.escape(boundary.encode(errors="surrogateescape"))
            line = re.compile(rb"\n--" + mark + rb"(--)?[ \t]*(?=\r?\n|\Z)\r?")
            marks = list(line.finditer(content, body - 1, end))
            for above, below in zip(marks, [*(m.start() for m in marks[1:]), end], strict=False):
                if not above[1]:
                    below -= content[below - 1 : below + 1] == b"\r\n"
                    yield from self._find_parts(min(above.end() + 1, below), below, depth + 1)
        elif kind in _SYNTAXES:
            document = self._decoded(content[body:end], headers)
            if document.text.strip() or not depth:
                yield _Part(start, body, end, headers, document)

    def _decoded(self, body: bytes, headers: Message) -> PlainDocument:
        try:
            if _transfer_encoding(headers) == "base64":
                body = base64.b64decode(body + b"==")
            elif _transfer_encoding(headers) == "quoted-printable":
                body = binascii.a2b_qp(body)
        except binascii.Error:
            raise InputError(f"{self._name} is damaged: its text is cut short.") from None
        if len(body) > MOST_BYTES:
            raise too_long(self._name)
        charset = headers.get_content_charset("us-ascii")
        try:
            return PlainDocument(body.decode(charset), charset)
        except (LookupError, ValueError):  # Mail programs do state the wrong one.
            return PlainDocument(*decode(body, self._name))

    def _with_text(self, part: _Part, text: str) -> bytes:
        """The part's headers and body. The headers change only if they cannot hold the text."""
        head, old = self._content[part.start : part.body], self._content[part.body : part.end]
        encoding = _transfer_encoding(part.headers)
        line_end = self._line_end
        # A text of one line has no line end of its own for a second line to follow.
        own = part.document.stored if "\n" in part.document.stored else line_end.decode()
        try:
            body = PlainDocument(own, part.document.codec).encode(text)
        except CannotEncode:
            pass
        else:
            if encoding == "base64":
                wrapped = base64.encodebytes(body).replace(b"\n", line_end).rstrip()
                return head + wrapped + old[len(old.rstrip()) :]
            if encoding == "quoted-printable":
                return head + _quoted_printable(body, old, line_end)
            is_allowed = body.isascii() or encoding != "7bit" or not old.isascii()
            if is_allowed and _longest_line(body) <= max(_LONGEST_LINE, _longest_line(old)):
                return head + body
        stated = Message()
        stated["Content-Type"] = part.headers.get("Content-Type", "text/plain")
        stated.set_param("charset", "utf-8")
        lines = [
            *_ENCODING_HEADERS.sub(b"", head).rstrip(b"\r\n").splitlines(),
            b"Content-Type: " + " ".join(stated["Content-Type"].split()).encode(),
            b"Content-Transfer-Encoding: quoted-printable",
        ]
        if not part.start and "MIME-Version" not in part.headers:
            lines.append(b"MIME-Version: 1.0")
        body = _quoted_printable(PlainDocument(own).encode(text), b"", line_end)
        return line_end.join([*lines, b"", body])


def _transfer_encoding(headers: Message) -> str:
    return str(headers.get("Content-Transfer-Encoding", "7bit")).strip().lower()


def _longest_line(body: bytes) -> int:
    return max(map(len, body.splitlines()), default=0)


def _quoted_printable(body: bytes, old: bytes, line_end: bytes) -> bytes:
    """A line that is also in `old` is written as it was there."""
    written = {binascii.a2b_qp(line): line for line in _QUOTED_LINE.findall(old)}

    def encoded(line: bytes) -> bytes:
        words = line.rstrip(b"\r\n")
        return binascii.b2a_qp(words).replace(b"\n", line_end) + line[len(words) :]

    return b"".join(written.get(line) or encoded(line) for line in body.splitlines(keepends=True))
