"""Small pieces of English that several parts of the window share."""

from assistant.results import Candidate, Notice
from assistant.workers.messages import Download

LEFT_ALONE = "left alone"  # the kind of notice for text that is not the writer's prose
_NEUTRAL = 0.2  # on either side of zero
_SAME_MEANING, _CLOSE_MEANING = 0.9, 0.6
_NOT_MEANING = ("informal", "grammar", "minimal")  # kinds of warning
_PROMISE = "Your text never leaves this computer."


def sentence(message: str) -> str:
    """The core's messages are written to follow a colon, and the window shows them alone."""
    first_word = message.partition(" ")[0]
    # A path or a file name must keep its case.
    text = message[:1].upper() + message[1:] if first_word.isalpha() else message
    return text if text.endswith((".", "?", "!")) else f"{text}."


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def signed(score: float) -> str:
    return f"{score:+z.2f}".replace("-", "−")


def formality_in_words(score: float) -> str:
    word = "Formal" if score > _NEUTRAL else "Informal" if score < -_NEUTRAL else "Neutral"
    return f"{word} {signed(score)}"


def scores_in_words(candidate: Candidate, *, with_style: bool) -> list[str]:
    """How it sounds, and how well it keeps the meaning. Each is in words, then as a figure."""
    tone = formality_in_words(candidate.formality)
    if with_style:
        fit = "In style" if candidate.style > _NEUTRAL else "Partly in style"
        tone = f"{'Out of style' if candidate.style < -_NEUTRAL else fit} {signed(candidate.style)}"
    kept = candidate.preservation
    meaning = "Close in meaning" if kept >= _CLOSE_MEANING else "Freely reworded"
    # Only a warning asks for a check, since only a warning can say what to look at.
    if any(each.kind not in _NOT_MEANING for each in candidate.warnings):
        meaning = "Check the meaning"
    elif kept >= _SAME_MEANING:
        meaning = "Same meaning"
    return [tone, f"{meaning} {kept:.0%}"]


def warning_in_words(warning: Notice, subject: str) -> str:
    """Most warnings say what a rewrite does. The others say why there is none."""
    is_whole = warning.kind in ("kept", "language", LEFT_ALONE)
    return sentence(warning.message if is_whole else f"{subject} {warning.message}")


def download_offer(download: Download) -> list[str]:
    """Its paragraphs."""
    return [*map(_paragraph, download.description.splitlines()), _PROMISE]


def _paragraph(line: str) -> str:
    # Indenting marks a list in a terminal, but is lost on lines that wrap.
    return f"• {line.strip()}" if line.startswith(" ") else line
