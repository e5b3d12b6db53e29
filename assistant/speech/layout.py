"""The spoken commands "new line" and "new paragraph"."""

import re

# Whisper punctuates a command as if it were a sentence, and those marks go with it.
_COMMAND = re.compile(
    r" *(?<![\w-])new[ ,-]*(?:(line)|paragraph)(?![\w'’-])(?P<marks>[.,;:!?…]*) *", re.IGNORECASE
)
# Words that make it a thing that is spoken of: "a new line", "our exciting new line".
DETERMINER = (
    r"an?|the|another|each|every|any|my|your|his|its|our|their|whose"
    r"|(?!(?:it|that|let|here|there|what|he|she)['’])\w+['’]s"
)
_PRAISE = r"brand|whole|entire|entirely|completely|totally|exciting|great|bold|big|first|second"
_SPOKEN_OF = re.compile(rf"\b(?:{DETERMINER})(?: (?:{_PRAISE}))*$", re.IGNORECASE)
# These may also end a sentence before a command, as in "look at this new line Thanks".
_POINTED_AT = re.compile(r"\b(?:this|that|her|one|some|no)$", re.IGNORECASE)
_GOES_ON = re.compile(r"(?:of(?! course)|is|was|has|items?|managers?|characters?|breaks?)\b")
_NAME = re.compile(r"New Line [A-Z]")
_LOWER_CASE_WORD = re.compile(r"[a-z][a-z'’]*\b")


def with_layout(text: str) -> str:
    """`text` with its commands turned into line ends."""

    def replaced(match: re.Match[str]) -> str:
        before, after = text[: match.start()], text[match.end() :]
        runs_on = not match["marks"]
        is_words = (
            _SPOKEN_OF.search(before)
            or (runs_on and _GOES_ON.match(after))
            or (runs_on and after[:1].islower() and _POINTED_AT.search(before))
            or (before[-1:].isalpha() and _NAME.match(text[match.start() :].lstrip()))
        )
        return match[0] if is_words else "\n" if match[1] else "\n\n"

    first, *others = _COMMAND.sub(replaced, text).split("\n")
    return "\n".join([first, *map(capitalised, others)])


def capitalised(text: str) -> str:
    """`text` as the start of a line."""
    return text[0].upper() + text[1:] if _LOWER_CASE_WORD.match(text) else text
