"""What the window and the command line both say about training."""

from datetime import datetime

from assistant.training.learning.reports import Verdict

RESUMES = "It resumes a run that was cut short."
_DEVICES = {"cpu": "the CPU", "cuda": "the NVIDIA GPU", "mps": "the Apple GPU"}


def device_in_words(device: str) -> str:
    return _DEVICES.get(device.partition(":")[0], device)


def outcome_of(verdict: Verdict, name: str) -> str:
    if verdict.version is None:
        return f"The new adapter was discarded, so {name} is unchanged"
    return f"Version {verdict.version} of {name} was kept and put to use"


def date_of(time: str) -> str:
    """From ISO 8601, in this computer's time zone."""
    try:
        return datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M")
    except (ValueError, OverflowError, OSError):
        return time  # An imported year may be out of range.
