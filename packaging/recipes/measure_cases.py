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
    passed = silent = needless = 0
    for case, result in zip(cases, read_rows(options.results), strict=True):
        lost, left = faults(case, result["output"])
        warned = bool(result["warnings"])
        if lost or left:
            silent += bool(lost) and not warned
            if options.show:
                print(f"{case['text']!r}\n  {result['output']!r}\n  lost {lost}, left {left}")
        else:
            passed += 1
            needless += warned
    counts = {"pass": passed, "silent loss": silent, "warned though right": needless}
    for name, count in counts.items():
        print(f"{name}: {count} of {len(cases)} ({count / len(cases):.1%})")


if __name__ == "__main__":
    main()
