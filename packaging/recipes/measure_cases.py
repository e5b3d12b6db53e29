"""Judge `inkshift rewrite --jsonl` results against cases with `keep` and `drop` patterns."""

import argparse
import re
from pathlib import Path
from typing import Any

from rows import read_rows


def faults(case: dict[str, Any], output: str) -> tuple[list[str], list[str]]:
    """The `keep` patterns that `output` misses, and the `drop` patterns that it still holds."""
    return (
        [pattern for pattern in case["keep"] if not re.search(pattern, output, re.IGNORECASE)],
        [pattern for pattern in case["drop"] if re.search(pattern, output, re.IGNORECASE)],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("results", type=Path)
    parser.add_argument("--show", action="store_true", help="print each failure")
    options = parser.parse_args()

    cases = read_rows(options.cases)
    passed = silent = needless = whole = still_there = 0
    for case, result in zip(cases, read_rows(options.results), strict=True):
        lost, left = faults(case, result["output"])
        warned = bool(result["warnings"])
        whole += not lost
        still_there += len(left)
        if lost or left:
            silent += bool(lost) and not warned
            if options.show:
                print(f"{case['text']!r}\n  {result['output']!r}\n  lost {lost}, left {left}")
        else:
            passed += 1
            needless += warned
    patterns = sum(len(case["drop"]) for case in cases)
    for name, count, total in (
        ("pass", passed, len(cases)),
        ("silent loss", silent, len(cases)),
        ("warned though right", needless, len(cases)),
        ("every `keep` pattern kept", whole, len(cases)),
        ("`drop` patterns gone", patterns - still_there, patterns),
    ):
        print(f"{name}: {count} of {total} ({count / max(total, 1):.1%})")


if __name__ == "__main__":
    main()
