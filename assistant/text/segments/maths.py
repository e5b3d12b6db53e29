"""Finds formulas in Markdown and plain text, and tells their dollar signs from those of prices."""

import re
from collections.abc import Iterator

# A display that opens a line, and what closes it.
DISPLAY = re.compile(r"\$\$|\\\[|\\begin\{([A-Za-z]+\*?)\}")

_DELIMITED = re.compile(
    r"\$\$(?P<display>[^$]+)\$\$"
    r"|\\\((?:[^\\]|\\[^()]){1,2000}+\\\)|\\\[(?:[^\\]|\\[^\[\]]){1,2000}+\\\]"
    # Pandoc's rule: no space just inside either sign, and no digit after the second.
    r"|(?<![\\$])\$(?=(?P<tight>[^\s$](?:[^$\\]|\\.)*+)(?<!\s)\$(?!\d))"
    r"|(?<![\\$\d])\$(?=(?P<loose>(?:[^$\\]|\\.)++)\$(?!\d))"
)
_SIGN = re.compile(r"[\\^_=<>{}]")
_WORD = re.compile(r"(?<![\\\w])[A-Za-z]{2,}")
# The words between two ratings of price, as in "this one is $$ but that one is $$$".
_BETWEEN_PRICES = re.compile(r"(?=.*[A-Za-z]{3})[,.;!?]? [A-Za-z ,.;:!?'’]+ ")
_PRICE = re.compile(r" ?\d")

_LETTER = r"[A-Za-zα-ωΑ-Ω]"
_CALL = rf"(?:sin|cos|tan|log|ln|exp|sqrt|{_LETTER}['′]{{0,2}})\([^()]{{1,40}}\)"
_NUMBER = r"(?:\d+(?:[.,]\d+)*|[½⅓¼])"
# Letters side by side, as in "at" and "mgh". Those that spell a common word need a sign after them.
_LETTERS = (
    r"(?:(?!(?:[mwhb]e|[smb][oy]|[ntgd]o|i[fnst]|o[fkrn]|u[rsp])\b)[A-Za-z]{2}"
    r"|(?i:[b-df-hj-np-tv-xz]{3})|[a-z][A-Z]{2}|[A-Za-z]{2,3}(?=[\^²³/]| [-+] \w\b))"
)
_TERM = (
    rf"(?:{_NUMBER}?(?:{_CALL}|(?:{_LETTERS}|{_LETTER})(?:_\w+|\d+)?(?![^\W²³]|['’]\w)['′]?)"
    rf"|{_NUMBER}(?![^\W²³]))"
)
_ATOM = rf"(?>[(|]{{0,9}}[-√]?{_TERM}[²³]?(?:[)|]+[²³]?(?:{_TERM})?)?)"
# "2 u" is a product unless words follow, as in "if x = 2 u can stop".
_PRODUCT = (
    rf"{_ATOM}(?: {_LETTER}(?= ?[-+*/^=<>,.;]|$)| [b-hj-qstv-z]\b(?!['’])"
    r"| [a-z]{1,2}(?:(?=\^)|[²³]))?"
)
_OPERATOR = r"(?:[<>!=]?=|[-+*/^<>×·÷≤≥≠≈±−])"
_BARE = re.compile(rf"(?<![^\s(]){_ATOM}(?:(?: {_OPERATOR} |{_OPERATOR}){_PRODUCT})*")
_RELATION = re.compile(r"[=^<>≤≥≠≈]")
# Not "/" or "-", which also join the letters of "b/c" and "a-z".
_ARITHMETIC = re.compile(rf"[+*×·÷±−²³√]|\b{_LETTER}_\w|\w['′]*\(|\bd[a-z]/d[a-z]\b")
_VARIABLE = re.compile(rf"(?<![A-Za-z]){_LETTER}(?![A-Za-z])|[a-z][A-Z]|[a-z][\^²³]|d./d")
_PROSE = re.compile(r"\b(?!sin|cos|tan|log|ln|exp|sqrt|d[a-z]\b)(?:[A-Za-z]{2}|[iI]\b)|\d\w* . a$")


def closing_of(display: re.Match[str]) -> str:
    return rf"\end{{{display[1]}}}" if display[1] else display[0].replace("[", "]")


def find_delimited(text: str) -> Iterator[tuple[int, int]]:
    """Formulas between dollar signs or TeX's brackets, which are included."""
    position = 0
    while match := _DELIMITED.search(text, position):
        start, position = match.span()
        if inside := match["tight"] or match["loose"]:
            if not _is_formula(inside, is_tight=bool(match["tight"])):
                continue
            position += len(inside) + 1
        elif _BETWEEN_PRICES.fullmatch(match["display"] or ""):
            continue
        yield start, position


def find_bare(text: str) -> Iterator[tuple[int, int]]:
    """Formulas of letters and numbers, such as "v = u + at", "2u + r" and "f(u)"."""
    for match in _BARE.finditer(text) if _RELATION.search(text) or _ARITHMETIC.search(text) else ():
        is_expression = _ARITHMETIC.search(match[0]) and not _PROSE.search(match[0])
        if (_RELATION.search(match[0]) or is_expression) and _VARIABLE.search(match[0]):
            start, end = match.span()
            if re.fullmatch(r"\([^()]*\)?", match[0]):  # The brackets are the sentence's own.
                start += 1
            spare = text.count(")", start, end) - text.count("(", start, end)
            yield start, start + len(text[start:end].removesuffix(")" * spare))


def _is_formula(inside: str, *, is_tight: bool) -> bool:
    has_sign, words = bool(_SIGN.search(inside)), len(_WORD.findall(inside))
    if is_tight:
        return "\\" in inside or words <= (6 if has_sign else 0 if _PRICE.match(inside) else 3)
    return has_sign and not _PRICE.match(inside) and (words < 2 or "\\" in inside)
