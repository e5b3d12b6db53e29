"""The styles on offer, and the adapters that a choice of them stands for."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

from assistant.candidates.prompt import PROMPT_VERSION
from assistant.errors import InputError, ModelError
from assistant.models.manifest import MODELS
from assistant.paths import RESOURCES
from assistant.styles.adapter import Adapter, load_adapter

_SHIPPED = RESOURCES / "styles"
_CARD_FILE = "style.json"
MAX_WEIGHT = 2


@dataclass(frozen=True)
class Style:
    name: str
    description: str
    may_change: tuple[str, ...]  # kinds of check that do not apply to it
    folder: Path

    def adapter_file(self, base: str) -> Path:
        return self.folder / f"{base}.safetensors"

    def adapter(self, base: str) -> Adapter:
        adapter = load_adapter(self.adapter_file(base))
        wanted = MODELS[base].repository
        if (adapter.base, adapter.prompt_version) != (wanted, PROMPT_VERSION):
            raise ModelError(
                f"the style {self.name} was trained for {adapter.base} with prompt "
                f"{adapter.prompt_version}, not for {wanted} with prompt {PROMPT_VERSION}"
            )
        return adapter


def styles() -> dict[str, Style]:
    found = {}
    for path in sorted(_SHIPPED.glob(f"*/{_CARD_FILE}")):
        card, name = json.loads(path.read_text("utf-8")), path.parent.name
        found[name] = Style(name, card["description"], tuple(card["may_change"]), path.parent)
    return found


def style_names() -> list[str]:
    return list(styles())


def parse_blend(choice: str) -> list[tuple[Style, float]]:
    """Read "formal" or "formal:0.7,concise:0.3". A weight left out is 1."""
    known = styles()
    blend = []
    for part in choice.split(","):
        name, colon, weight = (piece.strip() for piece in part.partition(":"))
        if name.lower() not in known:
            raise InputError(f"unknown style {name!r}; choose from {', '.join(known)}")
        blend.append((known[name.lower()], _weight(name, weight) if colon else 1.0))
    return blend


def _weight(name: str, typed: str) -> float:
    try:
        weight = float(typed)
    except ValueError:
        weight = math.nan
    if not 0 < weight <= MAX_WEIGHT:
        raise InputError(
            f"the weight of {name} must be a number above 0 and at most {MAX_WEIGHT}, not {typed!r}"
        )
    return weight
