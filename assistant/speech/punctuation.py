"""Spoken punctuation, such as "comma" and "open bracket", and digits that are said one by one.

A mark's name stays a word wherever it reads as one: "the trial period", "a comma is missing".
"""

import re
from collections.abc import Iterable

from assistant.speech.joining import joined
from assistant.speech.layout import DETERMINER, capitalised
from assistant.text.words.digits import digit_run

_OPEN, _CLOSE = "(?:open(?:ed)?|left)", "(?:closed?|end|right)"
_BRACKET, _QUOTE = "(?:brackets?|parenthes[ie]s|parens?)", "(?:quot(?:e|ation) marks?|quotes?)"
_NAMES = {
    ",": "comma",
    ".": "full ?stop|period",
    "?": "question mark",
    "!": "exclamation (?:mark|point)",
    ";": "semi ?colon",
    ":": "colon",
    "(": f"{_OPEN} {_BRACKET}",
    ")": f"{_CLOSE} {_BRACKET}",
    "“": f"open(?:ed)? {_QUOTE}|quote(?! unquote)(?=.*\\b(?:un|end |closed? )quote\\b)",
    "”": f"(?:closed?|end) {_QUOTE}|(?<!quote.)(?<!quote..)un ?quote",
}
_ANY_NAME = "|".join(f"({name})" for name in _NAMES.values())
_NAME = re.compile(
    # Whisper may put a hyphen or a comma inside a name.
    rf"(?<![\w'’])(?:{_ANY_NAME})(?![\w'’])".replace(" ", "(?:,? |-)"),
    re.IGNORECASE,
)
_OPENS_BRACKET, _CLOSES_BRACKET = (re.compile(_NAMES[mark], re.IGNORECASE) for mark in "()")
_GUESSED = " ,.;:!?…-"  # Whisper punctuates a name as it would any word, and those marks go.
_STOPS = ".?!"

_ADJECTIVE = (
    r"big|huge|large|small|little|major|single|double|extra|missing|stray|real|serious|giant"
    r"|first|second|third|last|final|same|wrong|right|complete|sudden|oxford|serial|inverted"
)
_AFTER_DETERMINER = re.compile(
    rf"\b(?:{DETERMINER}|word|insert|without)(?: (?:{_ADJECTIVE}))* $", re.IGNORECASE
)
# These may also end a clause, as in "I like that comma but".
_AFTER_POINTER = re.compile(r"\b(?:this|that|her|one|some|no|which) $", re.IGNORECASE)
_BEFORE_VERB = re.compile(r" (?:of(?! course)|is|was|has|should|goes|here|there|after|before)\b")
_COMPOUND = re.compile(
    r"comma[ -](?:separated|delimited|splice|key)"
    r"|colon[ -](?:cancer|surgery|screening|polyp|cleanse|key)",
    re.IGNORECASE,
)
_AFTER_TIME = re.compile(
    r"\b(?:(?:during|throughout|within|over) (?:the|an?|this|that|\w+['’]s)(?: \w+){0,2}"
    r"|(?:in|for|of|from|after|before|per) (?:this|that|her|one)|per"
    rf"|(?:{DETERMINER}|this|that)(?: [\w-]+){{0,2}}? (?:trial|notice|grace|time|rest|probation"
    r"|review|holiday|exam|lunch|rental|warranty|payment|transition|recovery|retention|tax|peak"
    r"|festive|busy|quiet|brief|short|long|whole|entire|next|previous|current|given|fixed|free"
    r"|difficult|early|late|modern|christmas|tudor|\w+[ -](?:day|week|month|year|hour|off)"
    r"|bill\w+|wait\w+|report\w+|account\w+|\w{3,}(?:ian|ary|ic|ial|val|cal|ual|ded))) $",
    re.IGNORECASE,
)
_STARTS_SENTENCE = re.compile(
    r"\W*$|[,.;:!?…]| (?:[A-Z]|(?:i|we|you|he|she|it|they|the|this|that|there|please|thanks?"
    r"|let|see|do|did|can|could|would|what|how|why|my|our|new)\b)"
)
_TOKEN = re.compile(r"[\w'’]+(?:[.:,]\d+)*|\S")


def with_punctuation(text: str, terms: Iterable[str] = ()) -> str:
    """`text` with the marks that it names. The glossary's `terms` keep their capitals."""
    written, reached = "", 0
    for match in _NAME.finditer(text):
        if not _is_word(match):
            mark = list(_NAMES)[(match.lastindex or 1) - 1]
            written = _with_words(written, text[reached : match.start()], terms, mark)
            written += f" {mark}" if mark in "(“" and written[-1:] not in "(“" else mark
            reached = match.end()
    return _with_words(written, text[reached:], terms, "") if reached else text


def with_digits(text: str) -> str:
    """Writes "oh seven double four" as 0744. Counting, with its commas, stays as it is."""
    tokens = list(_TOKEN.finditer(text))
    words = [token[0].lower() for token in tokens]
    written, reached, index = "", 0, 0
    while index < len(words):
        digits, stop = digit_run(words, index) or ("", index + 1)
        said = set(words[index:stop])
        is_spoken = "," not in said and any(map(str.isalpha, said))
        if digits and (is_spoken or said & {"double", "triple", "treble", "oh"}):
            written += text[reached : tokens[index].start()] + digits
            reached = tokens[stop - 1].end()
        index = stop
    return written + text[reached:]


def _is_word(name: re.Match[str]) -> bool:
    before, after = name.string[: name.start()], name.string[name.end() :]
    if _AFTER_DETERMINER.search(before) or _COMPOUND.match(name[0] + after):
        return True
    if name[0].lower() == "period":
        # The other names are rare as words, and this one is common.
        ends = _STARTS_SENTENCE.match(after) or _NAME.match(after.lstrip())
        return bool(_AFTER_TIME.search(before)) or not ends
    if _CLOSES_BRACKET.fullmatch(name[0]) and _OPENS_BRACKET.search(before):
        return False
    return bool(_AFTER_POINTER.search(before) and _BEFORE_VERB.match(after))


def _with_words(written: str, words: str, terms: Iterable[str], next_mark: str) -> str:
    """`written`, which is empty or ends with a spoken mark, and the `words` that follow it."""
    last = written[-1:]
    has_ended = written.rstrip(")”").endswith(tuple(_STOPS))
    if last in (")", "”") and not has_ended and (stop := re.match(r" *[.?!](?! *[a-z])", words)):
        is_followed = next_mark not in ("", "(", "“") and not words.strip(_GUESSED)
        if not is_followed:
            written, has_ended = written + stop[0].strip(), True
    words = words.lstrip(_GUESSED)
    if next_mark:
        words = words.rstrip(" ,-" if next_mark in "(“" else _GUESSED)
    if not (written and words):
        return written + words
    if has_ended:
        return f"{written} {capitalised(words)}"
    if last == "“":
        return written + words
    return written + joined("and " if last == "(" else "and", words, terms)
