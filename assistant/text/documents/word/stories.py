"""The stories of a Word file, as Word calls its separate texts: body, text boxes and notes."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import groupby

from assistant.text.documents.word.names import (
    ALTERNATIVES,
    FALLBACK,
    ID,
    NOTE_REFERENCES,
    PICTURES,
    TEXT_BOX,
    Element,
    W,
    is_line_break,
)
from assistant.text.documents.word.parts import Parts
from assistant.text.documents.word.pieces import Kind, Paragraph, Piece
from assistant.text.documents.word.reading import Reader
from assistant.text.documents.word.styles import Styles
from assistant.text.outline import Entry, Fixed, Role

# A manuscript may be set in Courier throughout, with no code in it.
_TYPESCRIPT_SHARE = 0.9
_LABEL_WORDS = 3  # A text box with no more than this is a label, and gains no full stop.
_KINDS = {Kind.LINK: "link", Kind.QUOTE: "quote", Kind.STRUCK: "struck"}


@dataclass
class Story:
    container: Element
    part: str
    paragraphs: list[Paragraph]

    @property
    def is_text_box(self) -> bool:
        return bool(self.container.tag == TEXT_BOX)

    @property
    def reference(self) -> tuple[object, object]:
        """For a note, the tag and the id of the element that refers to it."""
        return f"{self.container.tag}Reference", self.container.get(ID)

    def update_fallback(self) -> None:
        """Word stores a text box twice, the second time for older programs."""
        holder = next(self.container.iterancestors(ALTERNATIVES), None)
        if holder is None or (fallback := holder.find(FALLBACK)) is None:
            return
        shown, copies = list(_text_boxes(holder)), list(_text_boxes(fallback))
        if len(shown) == len(copies) and self.container in shown:
            copies[shown.index(self.container)][:] = list(deepcopy(self.container))


def read_stories(parts: Parts) -> tuple[Reader, list[Story]]:
    """The body, then the text boxes, footnotes and endnotes that show text, and their reader."""
    styles = parts.related("styles")
    reader = Reader(Styles(styles))
    stories = _read(parts, reader)
    pieces = [piece for story in stories for each in story.paragraphs for piece in each.pieces]
    code = sum(len(piece.text) for piece in pieces if piece.unit and piece.unit.kind is Kind.CODE)
    if code > _TYPESCRIPT_SHARE * sum(len(piece.text) for piece in pieces):
        reader = Reader(Styles(styles, fonts_mark_code=False))
        stories = _read(parts, reader)
    return reader, stories


def outline_of(stories: Sequence[Story]) -> tuple[Entry, ...]:
    return tuple(
        _entry(paragraph, number, story.is_text_box)
        for number, story in enumerate(stories)
        for paragraph in story.paragraphs
    )


def _read(parts: Parts, reader: Reader) -> list[Story]:
    references: dict[tuple[object, object], None] = {}
    stories = list(_with_boxes(reader, parts.body, parts.main, references))
    for kind in ("footnote", "endnote"):
        identifiers = [each for tag, each in references if tag == f"{W}{kind}Reference"]
        if identifiers and (part := parts.name(f"{kind}s")):
            notes = {note.get(ID): note for note in parts.tree(part).iterchildren(W + kind)}
            for note in (notes[each] for each in identifiers if each in notes):
                stories += _with_boxes(reader, note, part, references)
    return [stories[0], *(story for story in stories[1:] if story.paragraphs)]


def _with_boxes(
    reader: Reader, container: Element, part: str, references: dict[tuple[object, object], None]
) -> Iterator[Story]:
    """A story and the text boxes within it. Fills `references` with the notes they cite."""
    paragraphs, anchors = reader.read(container)
    yield Story(container, part, paragraphs)
    for anchor in anchors:
        if anchor.tag in NOTE_REFERENCES:
            references[anchor.tag, anchor.get(ID)] = None
        elif anchor.tag in PICTURES:
            for box in _text_boxes(anchor):
                yield from _with_boxes(reader, box, part, references)


def _text_boxes(element: Element) -> Iterator[Element]:
    """The outermost ones within it, but for those of a fallback."""
    for child in element:
        if child.tag == TEXT_BOX:
            yield child
        elif child.tag != FALLBACK:
            yield from _text_boxes(child)


def _entry(paragraph: Paragraph, story: int, is_in_box: bool) -> Entry:
    text, role = paragraph.whole_text, paragraph.role
    pieces = [*(paragraph.drop_cap.pieces if paragraph.drop_cap else ()), *paragraph.pieces]
    fixed = [Fixed(0, len(text), "quote")] if paragraph.is_quotation else _fixed(pieces)
    if is_in_box and role is Role.BODY and len(text.split()) <= _LABEL_WORDS:
        role = Role.HEADING
    return Entry(
        text, role, tuple(fixed), story, tuple(_after_blank(pieces)) if "\n" in text else ()
    )


def _fixed(pieces: Sequence[Piece]) -> Iterator[Fixed]:
    end = 0
    for unit, members in groupby((p for p in pieces if p.text), lambda piece: piece.unit):
        words = "".join(piece.text for piece in members)
        start, end = end + len(words) - len(words.lstrip()), end + len(words)
        # The model must see where a sentence ends.
        stops = "" if unit and unit.kind in (Kind.CODE, Kind.STRUCK) else ".,;:!?"
        size = len(words.strip().rstrip(stops).rstrip())
        if unit and size:
            yield Fixed(start, start + size, _KINDS.get(unit.kind, "code"))


def _after_blank(pieces: Sequence[Piece]) -> Iterator[int]:
    line, is_blank = 0, False
    for piece in pieces:
        line += piece.text == "\n"
        if piece.text == "\n" and is_blank:
            yield line
        if piece.text or (is_line_break(piece.element) and not piece.is_hidden):
            is_blank = not piece.text
