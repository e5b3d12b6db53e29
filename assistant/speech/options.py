"""How to dictate."""

from dataclasses import dataclass

from assistant.errors import InputError
from assistant.models.whisper_sizes import SIZES


@dataclass(frozen=True)
class Microphone:
    """PortAudio's numbers change as devices come and go, and these do not."""

    name: str
    host_api: str


@dataclass(frozen=True)
class SpeechSettings:
    model: str = "auto"
    microphone: Microphone | None = None  # the system's default
    hold_to_talk: bool = False
    rewrite: bool = False

    def __post_init__(self) -> None:
        if self.model not in SIZES:
            raise InputError(f"unknown speech model {self.model!r}; choose from {', '.join(SIZES)}")
