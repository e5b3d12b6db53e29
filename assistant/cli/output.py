"""What the commands print for people. Results go to stdout, and all else to stderr."""

import sys
from collections.abc import Sequence

from assistant.training.reports import HeldBackExample


def tell(*lines: str) -> None:
    print(*lines, sep="\n", file=sys.stderr)


def warn(message: str) -> None:
    tell(f"warning: {message}")


def format_table(rows: Sequence[Sequence[str]], gap: str = "  ") -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(gap.join(map(str.ljust, row, widths)).rstrip() for row in rows)


def format_examples(trials: Sequence[HeldBackExample]) -> str:
    lines = []
    for trial in trials:
        lines += ["", f"  text:    {trial.source}"]
        if trial.after is None:
            lines += [f"  mix:     {trial.before}"]
        else:
            lines += [f"  before:  {trial.before}", f"  after:   {trial.after}"]
        lines += [f"  yours:   {trial.target}"]
    return "\n".join(lines) + "\n"
