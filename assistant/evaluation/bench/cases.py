"""The sentences that are timed, and the judging of their rewrites."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import InputError
from assistant.paths import RESOURCES
from assistant.saving import read_file
from assistant.text.segments.decoding import decode
from assistant.text.segments.document import split


@dataclass(frozen=True)
class Case:
    text: str
    reference: str = ""  # one rewrite that passes
    keep: Sequence[str] = ()  # patterns that a rewrite must hold
    drop: Sequence[str] = ()  # and those that it must not

    def passes(self, rewrite: str) -> bool:
        def holds(pattern: str) -> bool:
            return bool(re.search(pattern, rewrite, re.IGNORECASE))

        return all(map(holds, self.keep)) and not any(map(holds, self.drop))


def read_cases(count: int | None = None, path: Path | None = None) -> list[Case]:
    """The first `count`, or all. A text that is not one segment is left out, since a peer would
    be given it whole."""
    path = path or RESOURCES / "bench.jsonl"
    lines = decode(read_file(path), str(path))[0].removeprefix("\ufeff").split("\n")
    every = (_case(line, f"{path}, line {at}") for at, line in enumerate(lines, 1) if line.strip())
    cases = [case for case in every if len(split(case.text)) == 1]
    if not cases:
        raise InputError(f"{path} has no text of one sentence")
    if count is not None and not 1 <= count <= len(cases):
        raise InputError(f"the number of sentences must be 1 to {len(cases)}, not {count}")
    return cases[:count]


def _case(line: str, place: str) -> Case:
    try:
        row = json.loads(line)
        case = Case(
            row["text"].strip(), row.get("reference", ""), row.get("keep", []), row.get("drop", [])
        )
        if not (isinstance(case.keep, list) and isinstance(case.drop, list)):
            raise TypeError  # A string would be taken letter by letter.
        for pattern in [*case.keep, *case.drop]:
            re.compile(pattern)
    except (ValueError, KeyError, TypeError, AttributeError, re.error) as error:
        raise InputError(f'{place} is not an object with "text" and lists of patterns') from error
    return case
