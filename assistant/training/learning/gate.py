"""Decides whether a newly trained adapter may take the place of the one in use."""

import json
import math
import re
from dataclasses import dataclass
from functools import cache

from assistant.paths import RESOURCES
from assistant.results import Result

_LEAST_GAIN = 0.02  # of the loss; the trainer's 8-bit products alone move it by half of this


@dataclass(frozen=True)
class FactCase:
    text: str
    keep: tuple[str, ...]  # patterns, which do not depend on the checks that a style may relax

    def passes(self, result: Result) -> bool:
        """Not if every rewrite failed the checks, though the text then keeps its facts."""
        return all(warning.kind not in ("kept", "minimal") for warning in result.warnings) and all(
            re.search(pattern, result.output, re.IGNORECASE) for pattern in self.keep
        )


@cache
def fact_cases() -> tuple[FactCase, ...]:
    rows = map(json.loads, (RESOURCES / "fact_checks.jsonl").read_bytes().splitlines())
    return tuple(FactCase(row["text"], tuple(row["keep"])) for row in rows)


def reason_to_discard(
    loss_before: float, loss_after: float, facts_before: int, facts_after: int
) -> str:
    """The reason to discard the new adapter, or "" if it is to be kept."""
    if not math.isfinite(loss_after) or loss_after > (1 - _LEAST_GAIN) * loss_before:
        return "It did no better on the choices that were held back."
    if facts_after < facts_before:
        return "It kept the facts of fewer of the built-in sentences."
    return ""
