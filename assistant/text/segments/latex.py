"""Finds the prose of a LaTeX document. A command or environment that is not known is kept whole."""

import re
from collections.abc import Iterable
from functools import lru_cache

from pylatexenc import latexwalker as tree
from pylatexenc.latex2text import LatexNodes2Text

from assistant.errors import InputError
from assistant.text.segments import latex_parser as known
from assistant.text.segments.block import Structure
from assistant.text.segments.builder import Builder
from assistant.text.segments.fitting import Place
from assistant.text.segments.latex_parser import Node, Parser
from assistant.text.segments.left_alone import LeftAlone, Reason
from assistant.text.segments.markup import Character
from assistant.text.segments.protected import Span
from assistant.text.segments.syntax import Syntax

_DOCUMENT = re.compile(r"(?:^|(?<=\r))[^%\r\n]*?(?=\\begin\{document\})", re.MULTILINE)
_MATHS = re.compile(r"equation|align|gather|multline|eqnarray|math|flalign|split|cases", re.I)
_REFERENCE = re.compile(r"\w*(?:[cC]ite|ref)\w*|url|text\w+|verb|SI|si|num|qty|gls\w*|ac[slfp]*")
_INVISIBLE = re.compile(r"label|index|nocite|[vh]space|color|nolinebreak|todo|marginpar")
_STRUCK = re.compile(r"sout|st|xout|deleted")
_QUOTED = re.compile(r"enquote|(?:text|block)quote|say|epigraph")
_BREAK = re.compile(
    r"\\|par|newline|linebreak|(?:new|clear(?:double)?)page|(?:small|med|big)skip|[hv]fill|else|fi"
    r"|if[a-z]+|[hc]line|(?:top|c?mid|bottom)rule|maketitle|pause|and|rowcolor|(?:re)?newcommand|def"
)
_TYPED = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
# Text holds no bare "_", "^" or "#", so a word with one is maths or code.
_SPECIAL = re.compile(
    r"(?P<cut>(?:\r\n?+|\n)[ \t]*(?:\r\n?|\n)|&|\ufeff)|(?P<space>~)"
    r"|(?P<code>(?<![^\s~&])[^\s~&]*[_^#\u2060][^\s~&]*)|---?|``?|''"
)
# The parser gives a command that it cannot read, such as \begin with no name, as words.
_STRAY = re.compile(r"\\[A-Za-z]*")
_STOP = re.compile(r"[.!?]")
_LINE_REST = re.compile(r"[ \t]*(?:[%\r\n]|\Z)")
_DECODER = LatexNodes2Text()

_Setting = tuple[Place, int | None, Reason | None]  # as `Builder.begin` takes them


def read_latex(text: str) -> Structure:
    body = _DOCUMENT.search(text) if "\\begin{document}" in text else None
    start = body.end() if body else 0
    parser = Parser(text, text[:start] if body else text)
    reader = _Reader(text, parser)
    reader.builder.skip(0, start, Reason.MARKUP)
    try:
        nodes = parser.get_latex_nodes(start)[0]
        if body:  # TeX reads nothing after \end{document}.
            nodes, rest = nodes[:1], nodes[0].pos + nodes[0].len
        reader.read(nodes)
    except RecursionError:
        raise InputError(
            "The LaTeX nests braces or environments too deeply; look for one that is not closed."
        ) from None
    reader.builder.cut()
    if body and text[rest:].strip():
        reader.builder.skip(rest, len(text), Reason.MARKUP)
    structure = reader.builder.structure
    for block in structure.blocks:
        if block.reason:
            structure.left_alone.append(
                LeftAlone(block.lines[0][0], block.lines[-1][1], block.reason)
            )
    return structure


@lru_cache(1000)
def _decoded(typed: str) -> str:
    return str(_DECODER.latex_to_text(typed)).strip()


class _Reader:
    def __init__(self, text: str, parser: Parser) -> None:
        self.builder = Builder(text, Syntax.LATEX)
        self._text = text
        self._parser = parser
        self._setting: _Setting = Place.BODY, None, None
        self._read_to = 0  # the end of a stop that was passed over with the footnote before it

    def read(self, nodes: Iterable[Node], end: int = 0) -> int:
        """`end` is that of what was read before, and the end of the nodes is returned."""
        for node in nodes:
            if node.pos > end:  # The parser has passed over a stray brace or \end.
                self.builder.cut()
            start, end = node.pos, node.pos + node.len
            if isinstance(node, tree.LatexCharsNode):
                self._words(max(start, self._read_to), end)
            elif isinstance(node, tree.LatexCommentNode):
                if start and not self._text[start - 1].isspace():
                    # It joins its line to the next with no space, so it cannot move.
                    self.builder.cut(mid_sentence=True)
                self.builder.add(Span(start, end, "aside"), Reason.COMMENT)
            elif isinstance(node, tree.LatexMathNode) and node.displaytype == "inline":
                self.builder.add(Span(start, end, "code"), Reason.MATHS)
            elif isinstance(node, tree.LatexMathNode):
                self.builder.skip(start, end, Reason.MATHS, mid_sentence=True)
            elif isinstance(node, tree.LatexEnvironmentNode):
                self._environment(node, start, end)
            elif isinstance(node, tree.LatexGroupNode):
                self._group(node, start, end)
            else:
                self._command(node, start, end)
        return end

    def _words(self, start: int, end: int) -> None:
        for match in _STRAY.finditer(self._text, start, end):
            self._plain_words(start, match.start())
            self.builder.cut()
            start = match.end()
        self._plain_words(start, end)

    def _plain_words(self, start: int, end: int) -> None:
        origin, words = start, self._text[start:end]
        for match in _SPECIAL.finditer(words):
            first, last = origin + match.start(), origin + match.end()
            self.builder.words(start, first)
            start = last
            if match.lastgroup == "cut":
                self.builder.cut()
            elif match.lastgroup:
                self.builder.add(Span(first, last, match.lastgroup))
            else:
                self.builder.add(Character(first, last, "character", _TYPED[match[0]]))
        self.builder.words(start, end)

    def _within(self, nodes: Iterable[Node], setting: _Setting) -> None:
        outer, self._setting = self._setting, setting
        self.builder.begin(*setting)
        self.read(nodes)
        self._setting = outer
        self.builder.begin(*outer)

    def _environment(self, node: Node, start: int, end: int) -> None:
        name, reason = node.environmentname.removesuffix("*"), self._setting[2]
        if not known.is_prose_environment(name, self._parser.theorems):
            why = Reason.COMMENT if name == "comment" else Reason.MARKUP
            why = Reason.MATHS if _MATHS.search(name) else why
            self.builder.skip(start, end, why, mid_sentence=True)
        elif known.LIST.fullmatch(name):
            self._within(node.nodelist, (Place.ITEM, start, reason))
        elif known.TABLE.fullmatch(name):
            self._within(node.nodelist, (Place.HEADING, None, reason))
        else:
            reason = Reason.QUOTED if known.QUOTATION.fullmatch(name) else reason
            self._within(node.nodelist, (Place.BODY, None, reason))

    def _group(self, node: Node, start: int, end: int) -> None:
        """Braces of their own, as in {\\bf words} and {\\"o}."""
        nodes, inside = node.nodelist, start + 1
        name = getattr(nodes[0], "macroname", "") if nodes else "tt"
        if name in ("tt", "ttfamily") or (node.len <= 3 and not name):
            self.builder.add(Span(start, end, "code"))
        elif len(nodes) == 1 and _is_character(name):
            self._character(start, end)
        else:
            if known.SWITCH.fullmatch(name) or name == "color":
                inside, nodes = nodes[0].pos + nodes[0].len, nodes[1:]
                while self._text[inside : inside + 1] in (" ", "\t") and inside < end:
                    inside += 1
                self._read_to = inside
            self._emphasis(nodes, start, inside, end)

    def _emphasis(self, nodes: list[Node], start: int, inside: int, end: int) -> None:
        self.builder.open(start, inside)
        if self.read(nodes, inside) == end - 1 and self._text[end - 1] == "}":
            self.builder.close(end - 1, end)
        else:
            self.builder.cut()

    def _character(self, start: int, end: int) -> None:
        character = _decoded(self._text[start:end])
        if len(character) == 1 and character.isprintable():
            self.builder.add(Character(start, end, "character", character))
        else:
            self.builder.add(Span(start, end, "code"))

    def _command(self, node: Node, start: int, end: int) -> None:
        name, builder = node.macroname, self.builder
        groups = node.nodeargd.argnlist if node.nodeargd else []
        is_styling = known.STYLING.fullmatch(name) or (len(groups) == 2 and name == "textcolor")
        if groups and is_styling:
            self._emphasis(groups[-1].nodelist, start, groups[-1].pos + 1, end)
        elif groups and known.HEADING.fullmatch(name):
            self._within(groups[0].nodelist, (Place.HEADING, None, self._setting[2]))
        elif groups and name == "footnote" and self._is_apart(groups[0].nodelist, start, end):
            builder.cut(mid_sentence=True)
            self._within(groups[0].nodelist, (Place.BODY, None, self._setting[2]))
            builder.cut(mid_sentence=not self._is_at_stop(start, end))
            self._read_to = end + self._text.startswith(tuple(".!?,;:"), end)
        elif _is_character(name):
            self._character(start, end)
        elif name.isspace() or name in (",", ";", ":"):
            if name in " ,;:":
                builder.add(Span(start, end, "space"))
            else:
                builder.cut(mid_sentence=True)
        elif name == "(" or name in self._parser.openers:
            builder.skip(start, end, Reason.MATHS, mid_sentence=True)
        elif name == "iffalse":
            builder.skip(start, end, Reason.COMMENT, mid_sentence=True)
        elif _STRUCK.fullmatch(name) and groups:
            builder.add(Span(start, end, "struck"), Reason.STRUCK)
        elif _QUOTED.fullmatch(name):
            builder.add(Span(start, end, "quote"), Reason.QUOTED)
        elif _INVISIBLE.fullmatch(name):
            builder.add(Span(start, end, "aside"))
        elif name == "item" or _BREAK.fullmatch(name) or known.SWITCH.fullmatch(name):
            if name in "-/@":
                builder.add(Span(start, end, "code"))
            else:
                builder.cut(mid_sentence=name != "item" and not self._opens_line(start))
        elif self._opens_line(start) and self._ends_line(end) and not _REFERENCE.fullmatch(name):
            builder.skip(start, end, Reason.MARKUP)
        else:
            has_words = " " in self._text[start:end]
            builder.add(Span(start, end, "code"), Reason.MARKUP if has_words else None)

    def _is_apart(self, footnote: Iterable[Node], start: int, end: int) -> bool:
        """Whether a footnote is rewritten. In mid-sentence that divides the sentence, which a
        mere reference is not worth."""
        words = " ".join(node.chars for node in footnote if isinstance(node, tree.LatexCharsNode))
        return self._is_at_stop(start, end) or len(re.findall("[A-Za-z]{2,}", words)) > 2

    def _is_at_stop(self, start: int, end: int) -> bool:
        before = self._text[max(start - 4, 0) : start].rstrip("'’”) ")
        return before.endswith((".", "!", "?")) or bool(_STOP.match(self._text, end))

    def _opens_line(self, start: int) -> bool:
        return self._text[max(start - 40, 0) : start].rstrip(" \t")[-1:] in ("", "\r", "\n")

    def _ends_line(self, end: int) -> bool:
        return bool(_LINE_REST.match(self._text, end))


def _is_character(name: str) -> bool:
    return any(kind.fullmatch(name) for kind in (known.ACCENT, known.LETTER, known.SYMBOL))
