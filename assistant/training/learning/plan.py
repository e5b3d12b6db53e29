"""One run of training on choices, planned and checked. No model is loaded to get this far."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from assistant.errors import InputError
from assistant.styles.pool import Style, find_style, parse_blend
from assistant.styles.versions import unfinished_folder
from assistant.training.learning.data import (
    MOST_CHOICES,
    TrainingData,
    digest,
    keeping_facts,
    training_data,
)
from assistant.training.learning.gate import fact_cases
from assistant.training.learning.replay import own_pairs
from assistant.training.memory import memory_notes
from assistant.training.reports import TuningEstimate
from assistant.training.schedule import EXAMPLES_SHOWN, cost_of
from assistant.userdata.choices.choice import Choice, now
from assistant.userdata.choices.readiness import FEWEST, style_of, usable
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.options import Options
from assistant.userdata.preferences.device import training_device

_STALE = 20  # newer choices, which are worth more than the steps of an unfinished run
CHECKPOINT_FILE = "checkpoint"
CHOICES_FILE = "choices.txt"  # the digests of those that an unfinished run was given


@dataclass(frozen=True)
class TrainingPlan:
    style: Style  # without its learned versions
    options: Options  # for the rewrites that test it
    data: TrainingData
    digests: tuple[str, ...] = field(repr=False)
    estimate: TuningEstimate
    testing_seconds: float
    planned: str = field(default_factory=now)  # Later choices count toward the next run.


def plan_for(options: Options) -> TrainingPlan:
    parse_blend(options.style)
    style, base = find_style(style_of(options.style)), options.model
    style.require_base(base)
    stored = usable(ChoiceStore().all(), style)
    _require_enough(len(stored), style)
    unfinished = _unfinished(unfinished_folder(style, base), stored)
    choices = unfinished or keeping_facts(stored[-MOST_CHOICES:])
    changed = 0 if unfinished else len(stored[-MOST_CHOICES:]) - len(choices)
    _require_enough(len(choices), style, changed)

    device = training_device(options.device)
    notes = memory_notes(base, device)
    if changed:
        notes.append(f"Choices that change a name, number or date are left out: {changed}.")
    data = training_data(choices, own_pairs(style), as_typed=style.card.as_typed)
    cost = cost_of(base)
    testing = (len(fact_cases()) + 2 * EXAMPLES_SHOWN) * cost.rewrite
    seconds = cost.loading + (len(data.training) + len(data.held_back)) * cost.pair + testing
    if device != "cpu":
        notes.append("The time is that of two CPU cores; a GPU should take less.")
    estimate = TuningEstimate(
        style.name, base, len(choices), device, seconds, cost.memory, bool(unfinished), tuple(notes)
    )
    digests = tuple(map(digest, choices))
    return TrainingPlan(style, options.plain(), data, digests, estimate, testing)


def _unfinished(folder: Path, stored: Sequence[Choice]) -> list[Choice]:
    """The choices of a run that was cut short, unless one has since been changed or deleted."""
    if not (folder / CHECKPOINT_FILE).exists():
        return []
    by_digest = {digest(choice): choice for choice in stored}
    with suppress(OSError, ValueError, LookupError):
        choices = [by_digest[each] for each in (folder / CHOICES_FILE).read_text("ascii").split()]
        if len(stored) - stored.index(choices[-1]) <= _STALE:
            return choices
    return []


def _require_enough(count: int, style: Style, changed: int = 0) -> None:
    if count < FEWEST:
        left_out = f" (not counting {changed} that change a name, number or date)" * bool(changed)
        raise InputError(
            f"training needs at least {FEWEST} choices in the {style.name} style, each of another "
            f"sentence, and there {'is' if count == 1 else 'are'} {count}{left_out}; "
            f"make {FEWEST - count} more"
        )
