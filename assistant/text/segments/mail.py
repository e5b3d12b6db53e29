"""Finds the lines of a message that its writer did not compose: quoted mail and signatures.

The forms are those of Gmail, Outlook, Apple Mail and Thunderbird.
"""

import re
from collections.abc import Sequence

from assistant.text.segments import lines as typed
from assistant.text.segments.left_alone import Reason

_FORWARD = re.compile(
    r"-{2,} ?(?:(?:original|forwarded|reply) message|original appointment|forwarded by "
    r"|ursprüngliche nachricht|weitergeleitete nachricht|message (?:d'origine|transféré)"
    r"|mensaje (?:original|reenviado)).*-$|begin forwarded message:$",
    re.IGNORECASE,
)
_ORIGINAL = re.compile(r"original|reply|ursprüngliche|d'origine", re.IGNORECASE)
_FORWARD_END = re.compile(r"-{2,} ?end (?:of )?forwarded message", re.IGNORECASE)
_RULE = re.compile(r"[_-]{8,}$")
_HEADER = re.compile(r"\**([^\W\d][\w -]{0,14}?) ?:\**(?:\s|$)")
_FROM = ("from", "von", "de", "da", "van", "från", "fra", "od")
_SENT = ("sent", "gesendet", "envoyé", "enviado", "enviado el", "inviato", "verzonden", "skickat")
_TIME = re.compile(r"\b\d{1,2}[:.]\d\d(?!\d)")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b|\d/\d\d?/\d\d")
_ADDRESS = re.compile(r"\w@\w")
_WROTE = re.compile(r"\b(?:wrote|writes|schrieb|a écrit|escribió|ha scritto|schreef|escreveu)\b")
_BRACKETED_ADDRESS = re.compile(r"< ?[^\s<>@]+@\w")
# As in "the landlord wrote" and "I wrote to you", which no mail program says.
_NARRATED = re.compile(r"(?<!\S)(?:I|[a-z]+) wrote\b|\bwrote (?!on )")
_DATED = re.compile(r"(?:On|Am|Le|El|Il|Op|Em|Den) .{0,40}\d|\d")
_DEVICE = re.compile(
    r"Sent (?:from|with|via|using) (?:my |the )?(?:i?[A-Z][\w.-]*|phone|mobile)"
    r"(?: (?:for|on|[A-Z\d][\w.-]*|smartphone|phone|device|app|secure email))*\.?(?: ?<\S+>)?$"
    r"|Get Outlook for \w+(?: ?<\S+>)?$"
)
_NOTICE = re.compile(
    r"intended (?:only |solely )?(?:recipient|for the)|confidentiality not|^disclaimer\b"
    r"|\bthis (?:e-?mail|message|communication)\b.{0,120}\b(?:confidential|privileged)"
    r"|before (?:you )?print(?:ing)? this|\bregistered (?:office|charity|in [A-Z])",
    re.IGNORECASE,
)
_WAY_TO_REACH = re.compile(r"\w@\w|www\.|https?://|\d[\d ().-]{6}| \| ")
_POSTSCRIPT = re.compile(r"(?:p\.? ?){1,2}s\b", re.IGNORECASE)
_LONGEST = 400  # characters of a line that are looked at
_MOST_HEADER_LINES = 12
_MOST_SIGNATURE_LINES = 10
_LONGEST_SIGNATURE_LINE = 100  # characters; a legal notice is known by its words


def find_borrowed(lines: Sequence[str], quoted: Sequence[bool]) -> list[Reason | None]:
    """For each line, why it is left alone. `quoted` marks those that the markup shows to be so."""
    delimiters = {number for number, line in enumerate(lines) if line in ("-- ", "--\xa0")}
    lines = [line.replace("\ufeff", "").strip()[:_LONGEST] for line in lines]
    reasons: list[Reason | None] = [Reason.QUOTED if each else None for each in quoted]
    at = 0
    while at < len(lines):
        end = _quoted_end(lines, quoted, at) if lines[at] and not quoted[at] else at
        reasons[at:end] = [Reason.QUOTED] * (end - at)
        at = max(end, at + 1)

    at = 0
    while at < len(lines):
        start = end = at
        if lines[at] and not reasons[at]:
            start, end = _signature(lines, reasons, at, is_delimiter=at in delimiters)
        reasons[start:end] = [Reason.SIGNATURE] * (end - start)
        at = max(end, at + 1)
    return reasons


def count_headers(lines: Sequence[str]) -> int:
    """How many lines at the top give a sent message's sender, date, recipients and subject."""
    top = (at for at in range(2) if _opens_headers(lines, at))  # A rule may stand above them.
    return next((_headers_end(lines, [False] * len(lines), at) for at in top), 0)


def _quoted_end(lines: Sequence[str], quoted: Sequence[bool], at: int) -> int:
    """The end of the earlier message that line `at` introduces, or `at` if it introduces none."""
    is_forward = bool(_FORWARD.match(lines[at]))
    below = at + 1 if is_forward else _attribution_end(lines, quoted, at)
    if below > at:
        following = _next_filled(lines, below)
        if following < len(lines) and quoted[following]:
            return below
        # Copied from the screen, a quotation has no marks.
        if not (is_forward or _is_program_written(" ".join(lines[at:below]))):
            return at
    elif _RULE.match(lines[at]):
        if not _opens_headers(lines, _next_filled(lines, at + 1)):
            return at
    elif not _opens_headers(lines, at):
        return at
    if not is_forward or _ORIGINAL.search(lines[at]):
        # If the message that is answered has marks, the lines between them are the answers.
        body = _headers_end(lines, quoted, _next_filled(lines, at + 1))
        if (following := _next_filled(lines, body)) < len(lines) and quoted[following]:
            return body
    ends = (n + 1 for n in range(at, len(lines)) if _FORWARD_END.match(lines[n]))
    return next(ends, len(lines))


def _is_program_written(attribution: str) -> bool:
    """Only a mail program gives the year with the minute or with the sender's address."""
    is_exact = _TIME.search(attribution) or _BRACKETED_ADDRESS.search(attribution)
    is_stamped = is_exact and _YEAR.search(attribution) and _WROTE.search(attribution)
    return bool(is_stamped) and not _NARRATED.search(attribution)


def _headers_end(lines: Sequence[str], quoted: Sequence[bool], at: int) -> int:
    while at < len(lines) and not quoted[at] and _header(lines[at]):
        at += 1
    return at


def _attribution_end(lines: Sequence[str], quoted: Sequence[bool], at: int) -> int:
    """Past "On 4 March, Robin wrote:", which a long name wraps over up to three lines."""
    is_dated = bool(_DATED.match(lines[at]))
    for end in range(at + 1, min(at + (3 if is_dated else 1), len(lines)) + 1):
        line = lines[end - 1]
        if not line or quoted[end - 1] or (end > at + 1 and _DATED.match(line)):
            break
        if line.endswith(":"):
            said = " ".join(lines[at:end])
            is_stamped = _BRACKETED_ADDRESS.search(said) or (
                _TIME.search(said) and _YEAR.search(said)
            )
            is_named = _ADDRESS.search(said) or (
                not said[0].islower() and (is_dated or len(said.split()) <= 5)
            )
            return end if is_stamped or (is_named and _WROTE.search(said)) else at
    return at


def _opens_headers(lines: Sequence[str], at: int) -> bool:
    """A memo has such lines too, but gives no time of day."""
    if at >= len(lines) or _header(lines[at]) not in _FROM:
        return False
    headers = {_header(line): line for line in lines[at : at + _MOST_HEADER_LINES]}
    is_sent = any(name in headers for name in _SENT) or _TIME.search(headers.get("date", ""))
    return bool(is_sent) and len(headers.keys() - {""}) >= 3


def _header(line: str) -> str:
    return header[1].lower() if (header := _HEADER.match(line)) else ""


def _next_filled(lines: Sequence[str], at: int) -> int:
    while at < len(lines) and not lines[at]:
        at += 1
    return at


def _signature(
    lines: Sequence[str], reasons: Sequence[Reason | None], at: int, *, is_delimiter: bool
) -> tuple[int, int]:
    """The lines of a signature that starts at line `at`, or below a sign-off there.

    `is_delimiter` is for "-- " with its space, which only a mail program writes.
    """

    def is_free(number: int) -> bool:
        return number < len(lines) and not reasons[number] and not _POSTSCRIPT.match(lines[number])

    def paragraph_end(first: int, longest: int = _LONGEST_SIGNATURE_LINE) -> int:
        numbers = range(first, first + _MOST_SIGNATURE_LINES)
        stops = (n for n in numbers if not (is_free(n) and 0 < len(lines[n]) <= longest))
        return next(stops, numbers.stop)

    line, start = lines[at], _next_filled(lines, at + 1)
    if line == "--":
        # Editors strip the space that marks the standard delimiter, so the lines around decide.
        end = at + 1
        while is_free(end) and (end == at + 1 or lines[end] != "--"):
            end += 1
        filled = [each for each in lines[at + 1 : end] if each]
        is_signed = 0 < len(filled) <= 3 * _MOST_SIGNATURE_LINES and _may_sign(filled[0])
        is_last = end == len(lines) or lines[end] != "--"
        is_short = len(filled) <= _MOST_SIGNATURE_LINES and start == at + 1
        is_announced = is_delimiter or (at > 0 and _may_sign(lines[at - 1]))
        has_details = any(map(_is_detail, filled[:_MOST_SIGNATURE_LINES]))
        is_signed = is_signed or (is_short and is_last and (is_announced or has_details))
        return (at, end) if is_signed else (at, at)
    if _DEVICE.match(line):
        start, end = at, at + 1
    elif is_free(start) and _closes_letter(line, lines[start]):
        end = start + 1
        if is_free(end) and lines[end] and typed.is_signature(lines[end]):
            end = paragraph_end(end)
    elif _is_card(lines[at : at + 4]) and at and not lines[at - 1]:
        start, end = at, paragraph_end(at)
    elif at and is_free(start) and _is_legal_notice(lines[start]) and typed.is_name(line):
        start, end = at, at + 1
    else:
        return at, at
    while is_free(below := _next_filled(lines, end)):
        stop = paragraph_end(below, _LONGEST)
        rest = lines[below:stop]
        is_contact = typed.is_signature(rest[0]) and any(map(_WAY_TO_REACH.search, rest))
        if not (is_contact or _RULE.match(rest[0]) or _NOTICE.search(" ".join(rest))):
            break
        end = stop
    return start, end


def _is_legal_notice(line: str) -> bool:
    """A writer who says that a message is confidential uses only one of the stock phrases."""
    return len(_NOTICE.findall(line)) > 1


def _is_detail(line: str) -> bool:
    """A name in lower case, a title or a way to reach someone."""
    is_label = " " not in line or line.istitle() or _WAY_TO_REACH.search(line)
    return bool(is_label) and typed.is_signature(line)


def _may_sign(line: str) -> bool:
    return typed.is_name(_first_field(line)) or typed.is_sign_off(line)


def _closes_letter(line: str, below: str) -> bool:
    is_closing = typed.is_sign_off(line) or typed.is_farewell(line, below)
    return is_closing and not typed.is_sign_off(below) and typed.is_name(_first_field(below))


def _is_card(lines: Sequence[str]) -> bool:
    """A full name above a title and a way to reach its owner, with no sign-off."""
    name = _first_field(lines[0])
    if len(lines) < 2 or " " not in name or not typed.is_name(name) or typed.is_sign_off(name):
        return False
    is_titled = bool(lines[1]) and typed.is_signature(lines[1]) and not typed.is_greeting(name)
    return is_titled and any(map(_WAY_TO_REACH.search, lines[1:]))


def _first_field(line: str) -> str:
    """The name in "*Dana Example* | Baker" or "Dana Example, PhD"."""
    return re.split(r" [|(]|, (?=[A-Z])", line)[0].strip("*_ ")
