"""Small pieces of English that several parts of the window share."""

from assistant.results import Candidate
from assistant.workers.messages import Download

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


def scores(candidate: Candidate, *, with_style: bool) -> str:
    """A line may break between two scores, but not within one."""
    parts = [f"Style {signed(candidate.style)}"] if with_style else []
    parts += (
        f"Formality {signed(candidate.formality)}",
        f"Meaning kept {candidate.preservation:.0%}",
    )
    return " · ".join(part.replace(" ", "\u00a0") for part in parts)


def download_offer(download: Download) -> list[str]:
    """Its paragraphs."""
    return [*map(_paragraph, download.description.splitlines()), _PROMISE]


def _paragraph(line: str) -> str:
    # Indenting marks a list in a terminal, but is lost on lines that wrap.
    return f"• {line.strip()}" if line.startswith(" ") else line
