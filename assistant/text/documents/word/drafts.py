"""Upgrades the text of a draft in format 1, which shows a Word file by simpler rules.

It has no text boxes, notes or emoji, shows text that a style hides, and has a paragraph for each
drop cap and deleted mark. Saved as it is, it would delete the former and reveal the latter.
"""

from collections.abc import Iterator
from io import BytesIO

from assistant.text.documents.word.document import WordDocument, new_text
from assistant.text.documents.word.names import ALTERNATIVES, Element, switch
from assistant.text.documents.word.package import Package
from assistant.text.documents.word.parts import Parts
from assistant.text.documents.word.pieces import Paragraph
from assistant.text.documents.word.reading import Reader
from assistant.text.documents.word.saving import write_stories
from assistant.text.documents.word.stories import Story
from assistant.text.documents.word.styles import RunStyle, Styles


def upgraded(text: str, original: bytes, name: str) -> str:
    """The text of the file `original` after the edits that `text` makes to it."""
    parts = Parts(Package(b"", BytesIO(original), name))
    reader = _FirstReader(Styles(parts.related("styles")))
    body = Story(parts.body, parts.main, reader.read(parts.body)[0])
    write_stories(parts, reader, [body], [new_text(text)], track_changes=False)
    return WordDocument(b"", BytesIO(parts.encode()), name).text


class _FirstReader(Reader):
    def joined(self, paragraphs: Iterator[Paragraph]) -> Iterator[Paragraph]:
        return paragraphs

    def is_drop_cap(self, paragraph: Paragraph, following: Paragraph) -> bool:
        return False

    def is_hidden(self, style: RunStyle, properties: Element | None) -> bool:
        return bool(switch(properties, "vanish"))

    def is_deleted_row(self, element: Element) -> bool:
        return False

    def character(self, element: Element) -> str:
        return "" if element.tag == ALTERNATIVES else super().character(element)
