"""Finds inline Markdown and HTML, with offsets: what is opaque, and what is only emphasis."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline.balance_pairs import processDelimiters
from markdown_it.rules_inline.state_inline import Delimiter, StateInline
from markdown_it.utils import EnvType

from assistant.text.segments import maths
from assistant.text.segments.protected import HIDDEN, Span, find_protected, hide, merge

INLINE_TAGS = "b|i|u|s|em|strong|mark|small|big|del|ins|span|font|strike"
# Kinds of span that a reader of the finished text does not read, and nor does the model.
UNSEEN = ("struck", "aside")

_PARSER = MarkdownIt("commonmark")
# The parser's tokens carry no offsets, so its rules are tried here, one position at a time.
_RULES = {
    "`": [(rules_inline.backtick, "code")],
    "[": [(rules_inline.link, "link")],
    "!": [(rules_inline.image, "link")],
    "<": [(rules_inline.autolink, "link"), (rules_inline.html_inline, "tag")],
}
_TRIGGER = re.compile(
    r"\\[!-/:-@\[-`{-~]|(?P<note>\[\^[^\s\[\]]+\]|\[\[[^\[\]]+\]\]|\[[^\[\]]+\]\[[^\[\]]*\](?!\())"
    r"|[`\[<]|!(?=\[)"
)
_ESCAPE = re.compile(r"\\[!-/:-@\[-`{-~]|&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,31});")
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_VERBATIM_TAGS = {
    **dict.fromkeys(("code", "kbd", "samp", "var", "tt", "sub", "sup"), "code"),
    **dict.fromkeys(("s", "del", "strike"), "struck"),
    "a": "link",
    "q": "quote",
}
# As chat programs strike words: between single tildes, or with a stroke over each letter.
_STRUCK = re.compile(r"(?<![^\s(])~[^\W\d][^~]*(?<=\S)~(?![\w~])|(?:.\u0336)+")
_DELIMITER = re.compile(r"\*+|_+|(?<!~)~~(?!~)")
# Scripts written without spaces are left out: there a long run is a sentence.
_TOKEN = re.compile(r"[^\s\u0e00-\u109f\u1780-\u17ff\u3000-\u9fff]{40,}")
_HIDDEN_RUN = re.compile(f"{HIDDEN}+")
_LONGEST_TOKEN = 80  # characters, as the model would see it


@dataclass(frozen=True)
class Marker(Span):
    """One side of an emphasis: of kind "open" or "close". `partner` is the other side's start."""

    partner: int


@dataclass(frozen=True)
class Character(Span):
    """A character that the markup spells out, such as "&amp;". The model reads the character."""

    character: str


def find_marks(
    text: str,
    references: EnvType | None = None,
    fixed: Sequence[Span] = (),
    *,
    is_markdown: bool = True,
) -> list[Span]:
    """Opaque spans and `Marker`s of one line, in order and not overlapping.

    `fixed` spans, in order and not overlapping, are `Marker`s, or opaque whatever they hold.
    """
    given = {span.start: span for span in fixed if isinstance(span, Marker)}
    opaque = [span for span in fixed if not isinstance(span, Marker)]
    pairs: list[tuple[Span, Span]] = [
        (tag, given[tag.partner]) for tag in given.values() if tag.kind == "open"
    ]
    if is_markdown:
        opaque, pairs = _markdown_marks(text, references or {}, opaque)
    else:
        opaque = merge(opaque + _formulas(maths.find_delimited(hide(text, fixed))))
    tags = [tag for pair in pairs for tag in pair]
    opaque = merge(opaque + find_protected(hide(text, merge(opaque + tags))))
    opaque = merge(opaque + _formulas(maths.find_bare(hide(text, merge(opaque + tags)))))
    if is_markdown:
        opaque = merge(opaque + [Span(*match.span(), "code") for match in _ESCAPE.finditer(text)])
        opaque = merge(opaque + _struck(hide(text, merge(opaque + tags))))
    opaque = merge(opaque + list(_overlong(hide(text, merge(opaque + tags)), opaque)))

    rest = hide(text, opaque)
    whole = [pair for pair in pairs if all(HIDDEN not in rest[t.start : t.end] for t in pair)]
    halved = set(pairs).difference(whole)
    opaque = merge(opaque + [Span(tag.start, tag.end, "code") for pair in halved for tag in pair])
    rest = hide(text, merge(opaque + [tag for pair in whole for tag in pair]))

    by_start = {span.start: span for span in opaque}
    markers: list[Span] = []
    for first, last in (*whole, *(_emphasis(rest) if is_markdown else ())):
        if (inner := by_start.get(first.end)) and inner.end == last.start:
            del by_start[first.end]
            by_start[first.start] = Span(first.start, last.end, inner.kind)
        else:
            markers.append(Marker(first.start, first.end, "open", last.start))
            markers.append(Marker(last.start, last.end, "close", first.start))
    return sorted([*by_start.values(), *markers], key=lambda span: span.start)


def _markdown_marks(
    text: str, references: EnvType, fixed: list[Span]
) -> tuple[list[Span], list[tuple[Span, Span]]]:
    """Code, maths, links and HTML: what is opaque, and the tags that only style their words."""
    rest = hide(text, fixed)
    if "$" in rest or "\\" in rest:
        # A formula may hold what looks like a link or a tag, but a dollar sign in code opens none.
        code = [span for span in _parsed(rest, references) if rest[span.start] == "`"]
        fixed = merge(fixed + _formulas(maths.find_delimited(hide(rest, code))))
        rest = hide(text, fixed)
    parsed = [*fixed, *_parsed(rest, references)]
    tags, pairs = _paired_tags(text, [span for span in parsed if span.kind == "tag"])
    return merge(tags + [span for span in parsed if span.kind != "tag"]), pairs


def _formulas(ranges: Iterable[tuple[int, int]]) -> list[Span]:
    return [Span(start, end, "maths") for start, end in ranges]


def _struck(rest: str) -> list[Span]:
    pairs = _emphasis(rest) if "~~" in rest else []
    spans = [Span(a.start, b.end, "struck") for a, b in pairs if "~" in rest[a.start : a.end]]
    return spans + [Span(*match.span(), "struck") for match in _STRUCK.finditer(rest)]


def _parsed(text: str, references: EnvType) -> Iterator[Span]:
    state = StateInline(text, _PARSER, references, [])
    position = 0
    while match := _TRIGGER.search(text, position):
        start, position = match.span()
        if match["note"]:
            yield Span(start, position, "link")
            continue
        for rule, kind in _RULES.get(match[0], ()):
            state.pos = start
            if rule(state, True):
                position = state.pos
                if text[start:position].strip("`"):
                    is_address = text[start] == "<" and kind == "link"
                    if is_address and ":" not in text[start:position]:
                        kind = "email"
                    yield Span(start, position, kind)
                break


def _paired_tags(text: str, tags: list[Span]) -> tuple[list[Span], list[tuple[Span, Span]]]:
    """The HTML that is opaque, and the pairs of tags that only style their words."""
    opaque, pairs = [], []
    opened: dict[str, list[Span]] = defaultdict(list)
    for tag in tags:
        match = _TAG.match(text, tag.start)
        closes, name = (match[1], match[2].lower()) if match else ("", "")
        if not closes:
            opened[name].append(tag)
        elif opened[name] and name in _VERBATIM_TAGS:
            opaque.append(Span(opened[name].pop().start, tag.end, _VERBATIM_TAGS[name]))
        elif opened[name] and re.fullmatch(INLINE_TAGS, name):
            pairs.append((opened[name].pop(), tag))
        else:
            opaque.append(Span(tag.start, tag.end, "code"))
    opaque += [Span(tag.start, tag.end, "code") for lone in opened.values() for tag in lone]
    return opaque, pairs


def _overlong(rest: str, opaque: list[Span]) -> Iterator[Span]:
    """Runs of characters too long to be words, such as keys and hashes."""
    starts = {span.start for span in opaque}
    for token in _TOKEN.finditer(rest):
        placeholders = sum(at in starts for at in range(*token.span()))
        if len(_HIDDEN_RUN.sub("", token[0])) + len("[code1]") * placeholders > _LONGEST_TOKEN:
            yield Span(token.start(), token.end(), "code")


def _emphasis(rest: str) -> list[tuple[Span, Span]]:
    """CommonMark's pairs, except inside a word: "2*3*4" and "f*ck this sh*t" are not emphasis."""
    state = StateInline(rest, _PARSER, {}, [])
    delimiters = []
    for run in _DELIMITER.finditer(rest):
        opens, closes, length = state.scanDelims(run.start(), run[0] == "~~")
        places = [run.start()] if run[0] == "~~" else range(*run.span())
        delimiters += [Delimiter(ord(rest[at]), length, at, -1, opens, closes) for at in places]
    processDelimiters(state, delimiters)

    pairs: list[tuple[Span, Span]] = []
    for opener in delimiters:
        if opener.end >= 0:
            width = 2 if opener.marker == ord("~") else 1
            first, last = opener.token, delimiters[opener.end].token
            start, end = first, last + width
            if pairs and (pairs[-1][0].end, pairs[-1][1].start) == (start, end):
                outer = pairs.pop()
                start, end = outer[0].start, outer[1].end
            pairs.append((Span(start, first + width, "open"), Span(last, end, "close")))
    return pairs
