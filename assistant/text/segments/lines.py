"""Tells what one typed line is: a greeting, a sign-off, a signature, code, or half a sentence."""

import re

from assistant.text.words.lists import dictionary

BULLET = re.compile(
    r"[•◦▪▫‣⁃●○■□☐☑☒✓✔✅➢➤►]\ufe0f?\s*|(?:[-+*·–—→]|->|=>)\s+"
    r"|(?:\(?(?:\d{1,3}|[A-Za-z]|[ivx]{2,4})\)|(?:\d{1,3}|[a-h])\.)\s+|\d{1,2}\)(?=[^\W\d])"
)

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
# Words that make a line a sentence, and that no name, title or address holds.
_SENTENCE_WORD = re.compile(
    r"\b(?:i|im|ive|u|ur|r|you|your|we|they|he|she|it|its|me|my|us|our|them|this|that|thats|is|are|"
    r"was|were|am|be|been|can|cant|could|should|would|do|does|did|dont|have|has|had|got|get|not|no|"
    r"yes|yeah|if|but|so|just|also|what|when|where|why|how|who|pls|plz|please|lol|btw|ok|okay|"
    r"see|let|lets|need|gonna|wanna|gotta|sorry|wait|call|send|tell|ask|ps|there|here|now|soon|"
    r"later|today|tomorrow|tmrw|done|good|great|nice|cool|sure|thanks|thx)\b",
    re.IGNORECASE,
)
_LINKING_WORD = re.compile(r"of|and|for|the|at|in|de|la|van|von|der|da|di|bin|al|x+|o?xo\w*")
_GREETING = re.compile(
    r"(?:hi+|he+y+a?|hiya|hello+|howdy|yo|sup|dear|greetings"
    r"|(?:good )?(?:morning|afternoon|evening)|to whom it may concern)\b(?: there\b)?",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"(?:(?:many |big )?(?:thanks|thank (?:you|u)|thx|thnx|thanx|tnx|ty|tysm|ta|cheers)"
    r"(?: (?:again|a lot|a ton|a bunch|a million|so much|very much|in advance|(?:and|&) regards))?"
    r"|(?:(?:with )?(?:best|kind|kindest|warm|warmest|many) )?(?:regards|rgds|wishes)"
    r"|(?:all the |very )?best|br|warmly|(?:yours )?(?:sincerely|faithfully|truly)|yours"
    r"|respectfully|cordially|(?:lots of |much )?(?:love|luv)|hugs|take care|laters?|bye|cya|ttyl"
    r"|cheerio|toodles|ttfn|tia|(?:talk|speak|chat) (?:soon|later)|"
    r"(?:see|c) (?:you|ya|u)(?: (?:soon|then|later))?)\b",
    re.IGNORECASE,
)
_STREET = (
    r"street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|way|court|ct|place|pl|square|"
    r"terrace|close|crescent|parkway|highway"
)
_CONTACT = re.compile(
    r"(?i:(?:tel|telephone|phone|ph|mob|mobile|cell|fax|office|direct|[tmpfo])\b[.:]*\s*)?"
    r"[+(]*\d[\d\s().-]{5,}(?i:(?:x|ext\.?) ?\d+)?$"
    rf"|(?:(?i:flat|apt\.?|suite|unit) \w+,? )?\d+\w?,? "
    rf"(?:[A-Z0-9][\w.'’-]* ){{1,4}}(?i:{_STREET})\b"
    r"|(?i:p\.? ?o\.? box|flat|apt\.?|suite|unit) \d+\w?,?$"
    r"|(?:[A-Z][\w.'’-]*,? ){0,4}(?:[A-Z]{2},? \d{5}(?:-\d{4})?|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})\b"
)
_MAIL_LAYOUT = re.compile(
    r"(?:From|To|Cc|CC|Bcc|BCC|Date|Sent|Reply-To|Attachments?):\s|On .{6,200} wrote:$"
    r"|Sent from my \w+(?: \w+){0,2}$|-{2,} ?(?:Original|Forwarded) [Mm]essage"
)
_CODE_LINE = re.compile(
    r"(?:\$ [a-z.]|>>> |Traceback \(|File \".*\", line \d|at [\w.$]+\(|#include|def \w+\()"
    r"|.*(?:[)=] ?\{|\w\(.{0,80}\);|\};)$"
)
_CODE_SIGN = re.compile(r"[{}=\\|]|\w[(\[]|\w_\w|\s--?[a-z]|^[$#/<`~]|;$|^(?:for|if|while) .*:$")
_DANGLING = re.compile(
    r"(?:[,(&/–—-]|\b(?:a|an|the|and|or|but|nor|of|to|for|with|from|at|by|in|into|than|as|if|because|"
    r"whether|which|my|your|our|their|its|i|we|they|he|she|is|are|was|were|very|has|been|would|"
    r"could|should|gonna|wanna|gotta|mr\.?|mrs\.?|ms\.?|dr\.?))$",
    re.IGNORECASE,
)
_ENDED = re.compile(r"[.!?:…][\"'”’)*_]*$")
_LONGEST_LABEL = 100  # characters in a greeting, a sign-off or a line of a signature


def is_everyday(word: str) -> bool:
    """Whether the word is one of those that make a line a sentence."""
    return bool(_SENTENCE_WORD.fullmatch(word))


def is_open_ended(line: str) -> bool:
    return not _ENDED.search(line[-8:])


def is_dangling(line: str) -> bool:
    """Whether the line stops where a sentence hardly can."""
    return bool(_DANGLING.search(line[-12:]))


def starts_sentence(line: str) -> bool:
    """Whether the line opens with a capital that no name explains."""
    word = _SENTENCE_WORD.match(line) or re.match(r"(?:The|An?|And|Then)\b", line)
    return bool(word and word[0].istitle() and word[0] not in ("I", "Im", "Ive", "U", "R"))


def is_greeting(line: str) -> bool:
    if len(line) > _LONGEST_LABEL:
        return False
    greeting = _GREETING.match(line)
    return greeting is not None and _is_address_form(line[greeting.end() :], most=4)


def is_sign_off(line: str) -> bool:
    """With or without a name after it."""
    sign_off = _SIGN_OFF.match(line) if len(line) <= _LONGEST_LABEL else None
    if not sign_off:
        return False
    rest = line[sign_off.end() :]
    names = _WORD.findall(rest)
    is_marked = rest.startswith(",") or all(name[0].isupper() for name in names)
    return _is_address_form(rest, most=2) and (is_marked or names in (["all"], ["mate"], ["guys"]))


def is_farewell(line: str, below: str) -> bool:
    """Whether the line is a sign-off in the writer's own words, going by the name below it."""
    is_phrase = line.endswith(",") and len(line.split()) <= 6 and not _GREETING.match(line)
    return is_phrase and is_name(below.title())


def is_name(line: str) -> bool:
    """Whether the line could be a signature that no sign-off announces."""
    words = _WORD.findall(line[:_LONGEST_LABEL])
    is_plain = bool(re.fullmatch(r"[-–—~ ]*(?:[^\W\d_]|[ '’-]|(?<=\b\w)\.)+", line))
    if not (is_plain and _is_address_form(line, most=3) and all(w[0].isupper() for w in words)):
        return False
    return any(word in dictionary() or word.lower() not in dictionary() for word in words)


def is_signature(line: str) -> bool:
    """Whether a line below a sign-off is a name, a title or a way to reach the writer."""
    if len(line) > _LONGEST_LABEL or line.endswith("?"):
        return False
    line = re.sub(r"\(?\b(?:she|he|they)/\w+(?:/\w+)?\)?", "", line, flags=re.IGNORECASE)
    words = [word for word in _WORD.findall(line) if not _LINKING_WORD.fullmatch(word)]
    lower = [word for word in words if word.islower()]
    if len(words) > 1 and not lower and not line.isupper():
        return line[-1] != "!"
    if any(match[0].lower() not in ("r", "u") for match in _SENTENCE_WORD.finditer(line)):
        return False
    return len(lower) <= 3


def is_verbatim(line: str) -> bool:
    """Whether the line is a mail header, a phone number, a postal address or pasted code."""
    if _MAIL_LAYOUT.match(line) or _CODE_LINE.match(line):
        return True
    return bool(_CONTACT.match(line[:_LONGEST_LABEL])) and is_signature(line)


def is_indented_prose(lines: list[str]) -> bool:
    if not lines or any(_CODE_SIGN.search(re.sub(r"\w+://\S+", "", line[:400])) for line in lines):
        return False
    words = " ".join(lines)
    if BULLET.match(words) or is_greeting(lines[0]) or is_sign_off(lines[0]):
        return True
    is_punctuated = bool(re.search(r"[a-z][.!?]+$", words[-20:]))
    everyday = [word for word in _SENTENCE_WORD.findall(words) if not word.isupper() or word == "I"]
    count = len(words.split())
    return count >= 3 and (is_punctuated or len(everyday) >= max(2, count / 10))


def _is_address_form(text: str, most: int) -> bool:
    """Whether `text` is no more than a few names, as in "Dr. Lee and team,"."""
    words = [word for word in _WORD.findall(text) if word != "and"]
    return len(words) <= most and not re.search(r"[\d?]", text) and not _SENTENCE_WORD.search(text)
