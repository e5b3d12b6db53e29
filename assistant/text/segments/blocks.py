"""Finds the blocks of a text that hold prose, with the reader for its markup."""

import re
from dataclasses import replace

from markdown_it.utils import EnvType

from assistant.text.outline import Outline
from assistant.text.segments.block import Structure
from assistant.text.segments.html import read_html
from assistant.text.segments.left_alone import LeftAlone, Reason
from assistant.text.segments.markdown import read_markdown
from assistant.text.segments.quotes import inside_marks
from assistant.text.segments.structured import structured_kind
from assistant.text.segments.syntax import PART_LABELS, Syntax, guess_syntax
from assistant.text.segments.word import read_word

_PART_SYNTAX = {label: syntax for syntax, label in PART_LABELS.items()}
_PART_LABEL = re.compile(f"^({'|'.join(_PART_SYNTAX)})", re.MULTILINE)


def find_structure(
    text: str,
    references: EnvType,
    outline: Outline | Syntax | None = None,
    *,
    is_whole: bool = True,
) -> Structure:
    """Fills `references` with link labels. `outline` is a Word file's, or the text's syntax.

    Without one, a text that `is_whole` shows its syntax by its content, and quotation marks
    around it were pasted with it and are layout.
    """
    structure = Structure()
    if outline is None and is_whole:
        if structured_kind(text, outline):
            return Structure([], [LeftAlone(0, len(text), Reason.MARKUP)])
        outline = guess_syntax(text)
    if outline is Syntax.MAIL:
        first, *parts = _PART_LABEL.split(text)
        structure, at = _read(first, references, Syntax.PLAIN), len(first)
        for label, part in zip(parts[::2], parts[1::2], strict=True):
            structure.left_alone.append(LeftAlone(at, at + len(label) - 1, Reason.MARKUP))
            own = _read(part, references, _PART_SYNTAX[label])
            own.blocks = [replace(block, story=at) for block in own.blocks]
            structure.add(own, at + len(label))
            at += len(label) + len(part)
    elif is_whole and outline not in (Syntax.LATEX, Syntax.HTML) and (inside := inside_marks(text)):
        structure.add(_read(text[slice(*inside)], references, outline), inside[0])
    else:
        structure = _read(text, references, outline)
    return structure


def _read(text: str, references: EnvType, outline: Outline | Syntax | None) -> Structure:
    if outline is Syntax.LATEX:
        from assistant.text.segments.latex import read_latex  # Its parser is slow to import.

        return read_latex(text)
    if outline is Syntax.HTML:
        return read_html(text)
    if outline is None or isinstance(outline, Syntax):
        return read_markdown(text, references, outline or Syntax.PLAIN)
    return read_word(text, outline)
