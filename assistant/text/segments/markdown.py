"""Finds the blocks of Markdown, and of plain text and mail, which are read as Markdown."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markdown_it.utils import EnvType

from assistant.errors import InputError
from assistant.text.segments import maths
from assistant.text.segments.block import Block, Structure, by_reason, left_alone_lines, typed_items
from assistant.text.segments.fitting import Place
from assistant.text.segments.left_alone import Reason
from assistant.text.segments.lines import is_dangling, is_indented_prose, is_open_ended
from assistant.text.segments.mail import find_borrowed
from assistant.text.segments.markup import INLINE_TAGS
from assistant.text.segments.syntax import Syntax

MOST_LIST_DEPTH = 100

_LINE_END = re.compile(r"\r\n?|\n")
_FRONT_MATTER = re.compile(
    r"(?:---[ \t]*\n(?:#.*\n|\n)*[\w\"'-][\w \"'.-]*:|\+\+\+[ \t]*\n).*\n(?:.*\n)*?"
    r"(?:---|\.\.\.|\+\+\+)[ \t]*$",
    re.MULTILINE,
)
_INLINE_TAG = re.compile(rf"</?(?:{INLINE_TAGS}|br|img|a)\b", re.IGNORECASE)
# ">5 came" and ">:(" quote nobody, unless a line beside them does.
_QUOTED = re.compile(r"\s*(?:(?:[-+*]|\d+[.)])\s+)*>(?![\d=]|:[(\[/]|[._-]<)")
# GitHub's and Obsidian's notes look like quotations, but are the writer's own.
_CALLOUT = re.compile(r"\s*>\s*\[!(?!quote|cite)[A-Za-z]+\]", re.IGNORECASE)
_KEPT_BLOCKS = dict.fromkeys(("fence", "code_block", "html_block"), Reason.MARKUP) | {
    "maths": Reason.MATHS
}
_LINES_JUDGED = 12  # of an indented block, to tell prose from code
_MOST_DISPLAY_LINES = 100
_FULL_LINE = 60  # characters, from which a mail program may have wrapped a quoted line
_MOST_NESTING = 2 * MOST_LIST_DEPTH + 1  # a list and its item are a level each


def read_markdown(text: str, references: EnvType, syntax: Syntax) -> Structure:
    """Fills `references` with link labels."""
    first = 1 if text.startswith("\ufeff") else 0
    starts = [first, *(match.end() for match in _LINE_END.finditer(text))]
    lines = _LINE_END.split(text[first:].replace("\0", "\ufffd"))
    source = "\n".join(lines)
    kept: list[Reason | None] = [None] * len(lines)
    if front := _FRONT_MATTER.match(source):
        count = front[0].count("\n")
        source = "\n" * count + source[front.end() :]
        kept[: count + 1] = [Reason.MARKUP] * (count + 1)

    tokens = _PARSER.parse(source, references)
    for token in tokens:
        if token.map and (reason := _KEPT_BLOCKS.get(token.type)):
            kept[slice(*token.map)] = [reason] * (token.map[1] - token.map[0])
        elif token.map and token.type == "list_item_open" and token.level >= _MOST_NESTING - 1:
            raise InputError(
                f"The list at line {token.map[0] + 1} is more than {MOST_LIST_DEPTH} levels deep; "
                "indent it less."
            )

    shown = ["" if reason else line for line, reason in zip(lines, kept, strict=True)]
    borrowed = find_borrowed(shown, _quoted_lines(shown, syntax))
    reasons = [whose or what for whose, what in zip(borrowed, kept, strict=True)]

    def row(at: int) -> int:
        return bisect_right(starts, at) - 1

    blocks = by_reason(_blocks(text, tokens, lines, starts), lambda at: borrowed[row(at)])
    for index, block in enumerate(blocks):
        top, bottom = row(block.lines[0][0]), row(block.lines[-1][0])
        follows = Reason.MATHS in kept[max(top - 2, 0) : top]
        leads = Reason.MATHS in kept[bottom + 1 : bottom + 3]
        if follows or leads:
            blocks[index] = replace(block, continues=follows, unfinished=leads)
    ranges = [(at, at + len(line.rstrip())) for at, line in zip(starts, lines, strict=True)]
    return Structure(blocks, list(left_alone_lines(ranges, reasons)))


def _quoted_lines(lines: Sequence[str], syntax: Syntax) -> list[bool]:
    """In Markdown a quotation runs to the end of its paragraph. In mail, a reply may follow it
    on the next line, which is quoted only if it looks like the wrapped end of the line above."""
    quoted: list[bool] = []
    is_callout = False
    for number, line in enumerate(lines):
        beside = lines[max(number - 1, 0) : number + 2] if line.startswith(">") else [line]
        is_marked = any(map(_QUOTED.match, beside))
        is_callout = is_marked and (is_callout or bool(_CALLOUT.match(line)))
        above = lines[number - 1].strip("> \t") if quoted and quoted[-1] else ""
        if is_marked or not (above and line.strip()):
            quoted.append(is_marked and not is_callout)
        elif syntax is Syntax.MARKDOWN:
            quoted.append(not re.match(r"\s*(?:[-+*]|#+|\d+[.)]) ", line))
        else:
            resumes = number + 1 < len(lines) and bool(_QUOTED.match(lines[number + 1]))
            is_remnant = resumes and len(line.split()) <= 2 and not line[0].isupper()
            is_full = len(above) >= _FULL_LINE and is_open_ended(above)
            quoted.append((is_full and is_remnant) or (is_dangling(above) and above[-1].isalpha()))
    return quoted


def _blocks(
    text: str, tokens: Sequence[Token], lines: Sequence[str], starts: Sequence[int]
) -> Iterator[Block]:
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
                yield from typed_items(text, ranges, lists[-1])
            else:
                yield from typed_items(text, ranges, None)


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


def _display_maths(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Its lines may be blank or open with "-", so it must be read before lists and paragraphs."""
    if not (opening := maths.DISPLAY.match(_line(state, start))):
        return False
    for number in range(start, min(end, start + _MOST_DISPLAY_LINES)):
        line = _line(state, number)[opening.end() if number == start else 0 :]
        _, closing, rest = line.partition(maths.closing_of(opening))
        if closing:
            if number == start and re.search(r"[A-Za-z]", rest):
                return False  # It opens a sentence.
            if not silent:
                state.line = number + 1
                state.push("maths", "", 0).map = [start, state.line]
            return True
    return False


_PARSER = MarkdownIt("commonmark", {"maxNesting": _MOST_NESTING}).enable("table").disable("inline")
_PARSER.block.ruler.before("table", "maths", _display_maths, {"alt": ["paragraph"]})
_PARSER.block.ruler.at("code", _code_unless_prose)
_PARSER.block.ruler.at(
    "html_block", _html_unless_inline, {"alt": ["paragraph", "reference", "blockquote"]}
)
