"""Names the kinds of text that programs read, which a rewrite would break."""

import csv
import json
import re
from itertools import islice
from pathlib import PurePath

from assistant.errors import InputError
from assistant.text.outline import Outline
from assistant.text.segments.lines import BULLET, is_everyday
from assistant.text.segments.syntax import Syntax, guess_syntax

_TABLE = "a table (CSV or TSV)"
_JSON = "JSON data"
_SUBTITLES = "a subtitle file"
_XML = "XML data"
_CODE = "source code"
_MAIL = "the source of an e-mail"
_SUFFIXES = {
    _TABLE: "csv tsv",
    _JSON: "json jsonl ndjson geojson ipynb",
    _SUBTITLES: "srt vtt ass ssa sbv sub ttml",
    _XML: "xml svg xsl xsd plist rss xlf xliff",
    "a configuration file": "yaml yml toml ini cfg conf env properties",
    "a calendar or contact file": "ics vcf",
    "a bibliography": "bib ris",
    "a mailbox": "mbox",
    "a translation file": "po pot",
    "a patch": "diff patch",
    _CODE: "py pyi js mjs jsx ts tsx vue java kt scala c h cc cpp hpp cs go rs rb php pl lua r m "
    "jl swift dart hs sh bash zsh bat cmd ps1 sql css scss sty cls",
}
_KINDS = {f".{suffix}": kind for kind, names in _SUFFIXES.items() for suffix in names.split()}
_OPENINGS = {
    r"WEBVTT\b|\[Script Info\]|(?:\d+\s+)?[\d:]{5,8}[,.]\d{3}(?: --> |,)\d+:\d": _SUBTITLES,
    r"<\?xml\b": _XML,
    r"BEGIN:V(?:CALENDAR|CARD)": "a calendar or contact file",
    r"@[A-Za-z]+\{[^\s,]+,": "a bibliography",
    r"diff --git |--- \S.*\n\+\+\+ \S": "a patch",
    r"#!/|<\?php": _CODE,
}
_HEADERS = re.compile(r"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+")
_HIDDEN_HEADER = re.compile(
    r"^(?:mime-version|content-type|message-id|received|return-path):", re.IGNORECASE | re.MULTILINE
)
_COMMENT = re.compile(r"#|//|/?\*|--")
_STATEMENT = re.compile(
    r"(?:import [\w.{*\"(]+(?: as \w+| .*from .*)?;?|from [\w.]+ import .*|#include ?[<\"].*"
    r"|(?:def|class|if|elif|for|while|with|except) .*[\w)\]]:|(?:else|try):|return\b.*|@[\w.]+"
    r"|(?:(?:const|let|var) )?[\w.\[\]]+ (?:[-+*:]?=|<-) .+|[\w.]+\(.*|.*(?:\{|[)\]\"'\d];)"
    r"|[\])}]+[;,]?|[\w-]+: .*;|(?:SELECT|FROM|WHERE|INSERT|UPDATE|ORDER BY|GROUP BY) .*)"
)
_SURE_STATEMENT = re.compile(r"(?:import|from|def|SELECT) |.*[{;)]$")
_GLANCE = 20_000  # characters
_ROWS = 30


def refuse_by_name(name: str) -> None:
    """Raise `InputError` if the file's extension is that of data or code."""
    if kind := _KINDS.get(PurePath(name).suffix.lower()):
        raise InputError(
            f"{name} is {kind}, which a rewrite would break; copy its prose into a text file."
        )


def require_prose(text: str, outline: Outline | Syntax | None) -> None:
    """Raise `InputError` if the text is data or code, whatever its file is called."""
    if kind := structured_kind(text, outline):
        remedy = "open it as an .eml file" if kind == _MAIL else "give its prose alone"
        raise InputError(f"The text is {kind}, which a rewrite would break; {remedy}.")


def structured_kind(text: str, outline: Outline | Syntax | None) -> str | None:
    """What a text of no stated syntax is, as in "JSON data", or None if it may be prose."""
    kind = _kind(text) if outline is None else None
    return None if kind in (_CODE, _XML, _TABLE) and _is_markup(text) else kind


def _is_markup(text: str) -> bool:
    """XHTML is XML too, and lines of LaTeX may look like code."""
    return guess_syntax(text) is not Syntax.PLAIN


def _kind(text: str) -> str | None:
    head = re.sub(r"\r\n?", "\n", text[:_GLANCE]).lstrip("\ufeff \t\n")
    for opening, kind in _OPENINGS.items():
        if re.match(opening, head):
            return kind
    lines = [line for line in head.split("\n") if line.strip()]
    if is_mail_source(head):
        return _MAIL
    if _is_json(head, is_cut=len(text) > _GLANCE):
        return _JSON
    if _is_code(lines):
        return _CODE
    rows = lines[:-1] if len(text) > _GLANCE else lines
    return _TABLE if any(_is_table(rows, separator) for separator in ",;\t") else None


def is_mail_source(head: str) -> bool:
    """Whether the text opens with mail headers, one of which mail programs do not show."""
    headers = _HEADERS.match(head)
    return bool(headers and _HIDDEN_HEADER.search(headers[0]) and headers[0].count("\n") > 2)


def _is_json(head: str, *, is_cut: bool) -> bool:
    if not re.match(r'[\[\s]*(?:\{\s*"|\[\s*")', head):
        return False
    try:
        _, end = json.JSONDecoder().raw_decode(head)
    except (ValueError, RecursionError):
        # One with a comment or a stray comma is still no prose.
        return is_cut or head.rstrip().endswith(("}", "]"))
    return head[end:].lstrip()[:1] in ("", "{", "[")


def _is_code(lines: list[str]) -> bool:
    """A message that quotes some code opens with words or a fence, and is not code."""
    lines = [line.strip()[:200] for line in lines]
    lines = [line for line in lines if line.startswith("#include") or not _COMMENT.match(line)]
    if len(lines) < 2 or not (_STATEMENT.fullmatch(lines[0]) or lines[0].startswith('"""')):
        return False
    statements = [line for line in lines if _STATEMENT.fullmatch(line)]
    return len(statements) > 0.5 * len(lines) and any(map(_SURE_STATEMENT.match, statements))


def _is_table(lines: list[str], separator: str) -> bool:
    """Rows of equally many cells. Prose puts a space after its commas, and programs do not."""
    if len(lines) < 2 or separator not in lines[0] or BULLET.match(lines[0]):
        return False
    try:
        first, *rows = islice(csv.reader(lines, delimiter=separator), _ROWS)
    except csv.Error:
        return False
    if len(first) < 2 or not rows or any(len(row) != len(first) for row in rows):
        return False
    if not (first[0] and first[-1]) or first[0].endswith(":"):
        return False
    if separator == "\t":
        return True
    is_heading = all(map(_may_head_column, first))
    is_tight = not any(cell.startswith(" ") for cell in first) and not re.search(
        r"\d,\d{3}\b", lines[0]
    )
    # Some people type no space either, but seldom with as many commas in line after line.
    return is_tight and (is_heading or len(rows) >= (2 if len(first) > 2 else 4))


def _may_head_column(cell: str) -> bool:
    words = cell.split()
    return len(words) < 2 or (len(words) < 4 and not any(map(is_everyday, words)))
