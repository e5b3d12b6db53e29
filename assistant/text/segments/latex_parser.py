"""Sets up pylatexenc to parse documents whose commands and environments it does not know."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pylatexenc.latexwalker import LatexToken, LatexWalker
from pylatexenc.macrospec import EnvironmentSpec, LatexContextDb, MacroSpec, ParsedMacroArgs

Node = Any  # pylatexenc has no type annotations

ACCENT = re.compile(r"[`'^\"~=.uvHcdbrk]")
LETTER = re.compile(r"ss|ae|AE|oe|OE|aa|AA|[oOlLi]")
SYMBOL = re.compile(r"[%&$#_{}]|l?dots|pounds|euro|text(?:degree|e[nm]dash|percent|sterling|euro)")
SWITCH = re.compile(
    r"bf|it|em|sl|sc|sf|rm|(?:bf|md)series|(?:it|sl|sc|up)shape|(?:rm|sf)family|normal(?:font|size)"
    r"|tiny|small|(?:script|footnote)size|large|Large|LARGE|[hH]uge|centering|ragged(?:right|left)"
    r"|noindent|indent|protect|relax|[-/@]"
)
STYLING = re.compile(r"emph|text(?:bf|it|sl|sc|sf|rm|md|up|normal)|underline|uline|hl|alert")
HEADING = re.compile(r"part|chapter|(?:sub)*section|(?:sub)?paragraph|(?:frame|sub)?title|caption")
QUOTATION = re.compile(r"quote|quotation|verse|displayquote")
TABLE = re.compile(r"tabular[xy]?|longtable")
LIST = re.compile(r"(?:compact)?(?:itemize|enumerate|description|item|enum)")
_PROSE = re.compile(
    r"document|abstract|acknowledge?ments?|acks|dedication|appendi(?:x|ces)|cent(?:er|ering)"
    r"|flush(?:left|right)|(?:sub|wrap|sideways)?(?:figure|table)|threeparttable|minipage|multicols"
    r"|landscape|(?:single|onehalf|double)spac(?:e|ing)|spacing|sloppypar|small|footnotesize|frame"
    r"|(?:alert|example)?block|columns?|letter|tcolorbox|mdframed|framed|theorem|thm|lemma|lem"
    r"|prop(?:osition)?|cor(?:ollary)?|conjecture|claim|def(?:inition|n)|rem(?:ark)?|proof|example"
    r"|exercise|problem|questions?|parts|solution|answer|note|assumption|hypothesis|observation"
    r"|declaration|summary|preface|foreword|abstracts|abstractpage|(?:front|main|back)matter"
    r"|subappendices|refse(?:ction|gment)|otherlanguage|adjustwidth|addmargin|samepage|linenumbers"
)
# How many braced arguments a command takes, where a group after them must not count as one.
_COUNTS = {"textcolor": 2, "colorbox": 2, "footnote": 1, "label": 1, "item": 0, "\\": 0, "par": 0}
_DEFINITION = re.compile(
    r"[gex]?def|(?:re)?new(?:command|environment)|providecommand|NewDocument\w+"
)
_UNPARSED = re.compile(r"url|path|nolinkurl|href|lstinline|mintinline|includegraphics|index")
_THEOREM = re.compile(r"\\(?:new|declare)theorem\*?(?:\[[^\]]*\])?\{(\w+)\}")
_SHORTHAND = re.compile(r"\\(?:newcommand|def)\*?\{?\\([A-Za-z]+)\}?\{\\(begin|end)\{[^{}]*\}\}")

_PLAIN = re.compile(r"[^\\%{}$\[\]]+")
_COMMENT = re.compile(r"%[^\r\n]*")
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([^{}\\]+)\}")
_INLINE_MATHS = re.compile(r"\$(?:[^$\\%\r\n]|\\.|%[^\r\n]*|(?:\r\n?|\n)(?![ \t]*[\r\n]))*+", re.S)
_SPACE = r"[ \t]*(?:%[^\r\n]*)?(?:\r\n?|\n)?[ \t]*"
_GROUP = re.compile(rf"{_SPACE}(?=\{{)")
# On a line of its own, {\Large words} is text and not one more argument of what stands above.
_STYLED_LINE = re.compile(rf"[ \t]*[\r\n]\s*\{{\\(?:{SWITCH.pattern}|color)(?![A-Za-z])")
_OPTION = re.compile(r"\*|[ \t]*\[(?:[^\[\]{}]|\{[^{}]*\}|\[[^\[\]]*\]){0,1000}+\]|<[-+\d,@|]+>")
_LENGTH = re.compile(r"=-?[\d.]+[a-z]*|(?: *(?:plus|minus)? *-?[\d.]+(?:pt|mm|cm|em|ex|in)\b)+")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_CONDITION = re.compile(r"\\(?:(fi)|if(?!f\b|thenelse)[A-Za-z]*)(?![A-Za-z])")


def is_prose_environment(name: str, theorems: set[str]) -> bool:
    """Any other may hold code, a drawing or maths, so it is kept whole."""
    name = name.removesuffix("*")
    return name in theorems or any(k.fullmatch(name) for k in (_PROSE, QUOTATION, TABLE, LIST))


class Parser(LatexWalker):  # type: ignore[misc]
    """Tolerates errors, since a selection or a chapter is seldom a whole document."""

    def __init__(self, text: str, preamble: str) -> None:
        super().__init__(text, latex_context=_Context(), tolerant_parsing=True)
        self.theorems = set(_THEOREM.findall(preamble))
        # Commands such as \be and \ee, which stand for the two ends of an equation.
        shorthands = _SHORTHAND.findall(preamble)
        self.openers = {"be", "beq", "bea"} | {name for name, end in shorthands if end == "begin"}
        closers = {"ee", "eeq", "eea"} | {name for name, end in shorthands if end == "end"}
        self.closer = re.compile(rf"\\(?:{'|'.join(closers)})(?![A-Za-z])|\n[ \t\r]*\n")

    def get_token(self, pos: int, **options: Any) -> Any:
        """The library's own reads one letter at a time, and copies the text at each \\begin."""
        text = self.s
        if run := _PLAIN.match(text, pos):
            return LatexToken("char", run[0], pos, len(run[0]), "")
        if comment := _COMMENT.match(text, pos):
            return LatexToken("comment", "", pos, len(comment[0]), "")
        if edge := _ENVIRONMENT.match(text, pos):
            return LatexToken(f"{edge[1]}_environment", edge[2], pos, len(edge[0]), "")
        state = options.get("parsing_state")
        maths = _INLINE_MATHS.match(text, pos) if state and not state.in_math_mode else None
        if maths and not text.startswith("$", maths.end()):
            # As in TeX, a formula that is not closed ends with its paragraph.
            return LatexToken("macro", "(", pos, len(maths[0]), "")
        return super().get_token(pos, **options)


class _Context(LatexContextDb):  # type: ignore[misc]
    def get_macro_spec(self, name: str) -> Any:
        return MacroSpec(name, _CommandArguments(name))

    def get_environment_spec(self, name: str) -> Any:
        return EnvironmentSpec(name, _EnvironmentArguments(name))


@dataclass(frozen=True)
class _CommandArguments:
    name: str

    def parse_args(self, w: Parser, pos: int, parsing_state: Any) -> tuple[Any, int, int]:
        """The braced arguments, and where the command ends. The names are the library's."""
        name, text = self.name, w.s
        while name.isalpha() and text[pos - 1].isspace():
            pos -= 1  # The library counts the spaces after a command as part of it.
        groups: list[Node] = []
        if parsing_state.in_math_mode:
            end = pos
        elif (unparsed := _unparsed_end(w, name, pos)) is not None:
            end = unparsed
        elif SWITCH.fullmatch(name) or not (name.isalpha() or name == "\\"):
            end = pos
        else:
            is_single = STYLING.fullmatch(name) or HEADING.fullmatch(name)
            most = 1 if is_single else _COUNTS.get(name, 9)
            end = _skip_options(text, pos)
            while len(groups) < most and (space := _GROUP.match(text, end)):
                group, start, size = w.get_latex_braced_group(
                    space.end(), parsing_state=parsing_state
                )
                groups.append(group)
                end = start + size
                if len(groups) < most and text.startswith("[", end):
                    end = _skip_options(text, end)
            if not groups and name not in _COUNTS and (length := _LENGTH.match(text, end)):
                end = length.end()
        return ParsedMacroArgs(groups, "{" * len(groups)), end, 0


@dataclass(frozen=True)
class _EnvironmentArguments:
    name: str

    def parse_args(self, w: Parser, pos: int, parsing_state: Any) -> tuple[Any, int, int]:
        """Passes over the arguments, and over all the content of one that holds no prose."""
        if is_prose_environment(self.name, w.theorems):
            for _ in range(3):
                pos = _skip_options(w.s, pos)
                if not _STYLED_LINE.match(w.s, pos):
                    pos = _unparsed_groups_end(w.s, pos, 1)
            return ParsedMacroArgs([], ""), pos, 0
        name = re.escape(self.name)
        edges = re.compile(rf"^[ \t]*%.*|\\(?:(end)|(begin))\s*\{{{name}\}}", re.MULTILINE)
        found = (edge for edge in edges.finditer(w.s, pos) if edge.lastindex)
        closing = _closing(found)
        return ParsedMacroArgs([], ""), closing.start() if closing else len(w.s), 0


def _closing(edges: Iterator[re.Match[str]]) -> re.Match[str] | None:
    """The first end, shown by its first group, that none of the openings before it takes."""
    depth = 1
    for edge in edges:
        depth += -1 if edge[1] else 1
        if not depth:
            return edge
    return None


def _unparsed_end(parser: Parser, name: str, pos: int) -> int | None:
    """The end of a command whose arguments do not follow TeX's usual rules, or None."""
    text: str = parser.s
    form = None
    if name in ("verb", "Verb", "lstinline", "url", "path", "mintinline"):
        language = r"\{\w+\}" if name == "mintinline" else r"\*?+"
        form = rf"(?:\[[^\]\n]*\])?+{language}([^\w\s{{])[^\n]*?\1"
    elif ACCENT.fullmatch(name):
        form = r"\{\\?\w?\}|\\i\b ?| ?[^\W\d_]"
    elif LETTER.fullmatch(name):
        form = r"\{\}| ?"
    elif SYMBOL.fullmatch(name):
        form = r"(?:\{\})?"
    elif name == "input":
        form = r" +[\w./-]+"
    if form and (match := re.compile(form).match(text, pos)):
        return match.end()
    if _DEFINITION.fullmatch(name):
        defined = re.compile(r"\*?(?:\s*\\[A-Za-z@]+[^{\[\n]*)?").match(text, pos)
        most = 1 if name.endswith("def") else 4
        return _unparsed_groups_end(text, defined.end() if defined else pos, most)
    if _UNPARSED.fullmatch(name):
        return _unparsed_groups_end(text, pos, 2 if name in ("href", "mintinline") else 1)
    if name == "iffalse":
        closing = _closing(_CONDITION.finditer(text, pos))
        return closing.end() if closing else len(text)
    if name in parser.openers:
        closing = parser.closer.search(text, pos)
        return closing.end() if closing else len(text)
    return None


def _skip_options(text: str, pos: int) -> int:
    while option := _OPTION.match(text, pos):
        pos = option.end()
    return pos


def _unparsed_groups_end(text: str, pos: int, most: int) -> int:
    """Past up to `most` groups and the options among them, going by the braces alone."""
    for _ in range(most):
        pos = _skip_options(text, pos)
        if not (space := _GROUP.match(text, pos)):
            break
        depth, pos = 0, len(text)
        for brace in _BRACE.finditer(text, space.end()):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                pos = brace.end()
                break
    return pos
