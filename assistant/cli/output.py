"""What the commands that train have in common."""

import sys
from collections.abc import Sequence

from assistant.training.reports import Trial


def shown(trials: Sequence[Trial]) -> str:
    lines = []
    for trial in trials:
        lines += ["", f"  text:    {trial.source}"]
        if trial.after is None:
            lines += [f"  mix:     {trial.before}"]
        else:
            lines += [f"  before:  {trial.before}", f"  after:   {trial.after}"]
        lines += [f"  yours:   {trial.target}"]
    return "\n".join(lines) + "\n"


def tell(*lines: str) -> None:
    print(*lines, sep="\n", file=sys.stderr)
