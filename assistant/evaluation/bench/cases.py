"""The sentences that are timed, and the judging of their rewrites."""

import json
import re
from dataclasses import dataclass

from assistant.errors import InputError
from assistant.paths import RESOURCES


@dataclass(frozen=True)
class Case:
    text: str
    reference: str  # one rewrite that passes
    keep: list[str]  # patterns that a rewrite must hold
    drop: list[str]  # and those that it must not

    def passes(self, rewrite: str) -> bool:
        def holds(pattern: str) -> bool:
            return bool(re.search(pattern, rewrite, re.IGNORECASE))

        return all(map(holds, self.keep)) and not any(map(holds, self.drop))


def read_cases(count: int | None = None) -> list[Case]:
    """The first `count`, or all."""
    lines = (RESOURCES / "bench.jsonl").read_text("utf-8").splitlines()
    if count is not None and not 1 <= count <= len(lines):
        raise InputError(f"the number of sentences must be 1 to {len(lines)}, not {count}")
    return [Case(**json.loads(line)) for line in lines[:count]]
