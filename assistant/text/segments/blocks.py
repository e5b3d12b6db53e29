"""Finds the blocks of a document that hold prose, and where each of their lines' words lie."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.utils import EnvType

from assistant.text.outline import OBJECT, Entry, Outline, Role, follow
from assistant.text.segments.fitting import Place
from assistant.text.segments.lines import BULLET, is_indented_prose, is_open_ended
from assistant.text.segments.markup import INLINE_TAGS
from assistant.text.segments.prose import Range
from assistant.text.segments.protected import Span, merge
from assistant.text.segments.quotes import inside_marks

_LINE_END = re.compile(r"\r\n?|\n")
_FRONT_MATTER = re.compile(
    r"(?:---[ \t]*\n(?:#.*\n|\n)*[\w\"'-][\w \"'.-]*:|\+\+\+[ \t]*\n).*\n(?:.*\n)*?"
    r"(?:---|\.\.\.|\+\+\+)[ \t]*$",
    re.MULTILINE,
)
_INLINE_TAG = re.compile(rf"</?(?:{INLINE_TAGS}|br|img|a)\b", re.IGNORECASE)
_TASK_BOX = re.compile(r"\[[ xX-]?\]\s+")
_ALERT = re.compile(r"\[![A-Za-z]+\]|:::.*")
_FOOTNOTE = re.compile(r"\[\^[^\s\]]+\]:\s*")
# Word's cells take no full stop, like headings, and have no need of Markdown's escaped bars.
_PLACES = {Role.HEADING: Place.HEADING, Role.CELL: Place.HEADING}
_COLUMN = re.compile(r"[^\t]+")
_WORDS_OF_LINE = re.compile(r"\S(?:.*\S)?")
# Equations all look alike in the text, so those of one sentence must not change places.
_OBJECTS = re.compile(rf"{OBJECT}(?:(?:(?![.!?]\s)[^\n\t{OBJECT}])*{OBJECT})*")
_LINES_JUDGED = 12  # of an indented block, to tell prose from code
_WRAPPED = 50  # characters; a shorter line was ended on purpose


@dataclass(frozen=True)
class Block:
    place: Place
    lines: list[Range]
    list_id: int | None = None  # shared by the items of one list
    fixed: tuple[Span, ...] = ()  # kept by a rewrite; counted from the start of the first line


def find_blocks(
    text: str, references: EnvType, outline: Outline | None = None, *, is_whole: bool = True
) -> Iterator[Block]:
    """Paragraphs, headings, items and cells, in order. Fills `references` with link labels.

    With an `outline`, the text is that of a Word file, and is not read as Markdown.
    Quotation marks around a text that `is_whole` were pasted with it, and are layout.
    """
    shift, stop = (inside_marks(text) if is_whole else None) or (0, len(text))
    text = text[shift:stop]
    blocks = _markdown_blocks(text, references) if outline is None else _word_blocks(text, outline)
    for block in blocks:
        yield replace(block, lines=[(start + shift, end + shift) for start, end in block.lines])


def _word_blocks(text: str, outline: Outline) -> Iterator[Block]:
    list_id = None
    for offset, entry in follow(outline, text):
        list_id = (list_id or offset + 1) if entry.role is Role.ITEM else None
        fixed = _fixed(entry, offset)
        # A tab lines up what follows it, so each side is rewritten alone.
        columns = list(_COLUMN.finditer(text, offset, offset + len(entry.text)))
        for column in columns:
            lines = [line.span() for line in _WORDS_OF_LINE.finditer(text, *column.span())]
            place = _PLACES.get(entry.role if column is columns[-1] else Role.CELL)
            for block in _typed_items(text, lines, list_id):
                start, end = block.lines[0][0], block.lines[-1][1]
                inside = tuple(
                    Span(max(span.start, start) - start, min(span.end, end) - start, span.kind)
                    for span in fixed
                    if span.start < end and start < span.end
                )
                yield replace(block, place=place or block.place, fixed=inside)


def _fixed(entry: Entry, offset: int) -> list[Span]:
    """Widened to whole words, since half a word and a placeholder make no sense to the model."""
    text = entry.text
    spans = [Span(*match.span(), "code") for match in _OBJECTS.finditer(text)]
    for span in entry.fixed:
        start, end = span.start, span.end
        while start and text[start - 1 : start + 1].isalnum():
            start -= 1
        while end < len(text) and text[end - 1 : end + 1].isalnum():
            end += 1
        spans.append(Span(start, end, span.kind))
    return merge(Span(offset + span.start, offset + span.end, span.kind) for span in spans)


def _markdown_blocks(text: str, references: EnvType) -> Iterator[Block]:
    first = 1 if text.startswith("\ufeff") else 0
    starts = [first, *(match.end() for match in _LINE_END.finditer(text))]
    lines = _LINE_END.split(text[first:].replace("\0", "\ufffd"))
    source = "\n".join(lines)
    if front := _FRONT_MATTER.match(source):
        source = "\n" * front[0].count("\n") + source[front.end() :]

    tokens = _PARSER.parse(source, references)
    lists: list[int] = []
    column = 0
    for index, token in enumerate(tokens):
        if token.type.endswith("_list_open"):
            lists.append(starts[token.map[0]] + len(lists) if token.map else 0)
        elif token.type.endswith("_list_close"):
            lists.pop()
        elif token.type == "tr_open":
            column = 0
        elif token.type == "inline" and token.map and token.content:
            row, parent = token.map[0], tokens[index - 1]
            if parent.tag in ("td", "th"):
                cell = token.content.replace("|", "\\|")
                if (at := lines[row].find(cell, column)) >= 0:
                    column = at + len(cell)
                    yield Block(Place.CELL, [(starts[row] + at, starts[row] + column)])
                continue
            ranges = []
            for number, line in enumerate(token.content.split("\n"), row):
                words = line.strip()
                if words and (at := lines[number].rfind(words)) >= 0:
                    # A final backslash is a hard line break.
                    size = len(words.removesuffix("\\").rstrip() or words)
                    ranges.append((starts[number] + at, starts[number] + at + size))
            # "--" sets off a signature, and underlines no heading.
            is_rule = parent.markup == "-" and lines[token.map[1]].strip("> \t") in ("-", "--")
            if is_rule:
                at = starts[token.map[1]] + lines[token.map[1]].index("-")
                ranges.append((at, at + lines[token.map[1]].count("-")))
            if parent.type == "heading_open" and len(ranges) == 1:
                yield Block(Place.HEADING, ranges)
            elif tokens[index - 2].type == "list_item_open" and index > 1:
                yield from _typed_items(text, ranges, lists[-1])
            else:
                yield from _typed_items(text, ranges, None)


def _typed_items(text: str, ranges: list[Range], list_id: int | None) -> Iterator[Block]:
    """Divide a paragraph at the bullets and task boxes that Markdown does not know."""
    blocks = [Block(Place.BODY if list_id is None else Place.ITEM, [], list_id)]
    above = ""
    for start, end in ranges:
        line = text[start:end]
        bullet = BULLET.match(line) or _TASK_BOX.match(line)
        may_be_wrapped = blocks[-1].place is Place.BODY and line[0] not in "•◦▪‣●["
        if may_be_wrapped and len(above) > _WRAPPED and is_open_ended(above):
            bullet = None
        if bullet:
            start += bullet.end()
            if box := _TASK_BOX.match(text, start, end):
                start = box.end()
            blocks.append(Block(Place.ITEM, [], -1 if list_id is None else list_id))
        elif note := _FOOTNOTE.match(line) or _ALERT.match(line):
            start += note.end()
            blocks.append(Block(Place.BODY, []))
        while start < end and text[start].isspace():
            start += 1
        if start < end:
            blocks[-1].lines.append((start, end))
        above = line
    for block in blocks:
        if block.lines:
            yield block if block.list_id != -1 else Block(block.place, block.lines, ranges[0][0])


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _code_unless_prose(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.is_code_block(start):
        return False
    lines = []
    for number in range(start, min(end, start + _LINES_JUDGED)):
        if state.isEmpty(number) or not state.is_code_block(number):
            break
        lines.append(_line(state, number))
    return not is_indented_prose(lines) and rules_block.code(state, start, end, silent)


def _html_unless_inline(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if _INLINE_TAG.match(state.src, state.bMarks[start] + state.tShift[start]):
        return False
    return rules_block.html_block(state, start, end, silent)


_PARSER = MarkdownIt("commonmark", {"maxNesting": 100}).enable("table").disable(["inline"])
_PARSER.block.ruler.at("code", _code_unless_prose)
_PARSER.block.ruler.at(
    "html_block", _html_unless_inline, {"alt": ["paragraph", "reference", "blockquote"]}
)
