"""Checks what a new style is to be made from, and estimates the work. It loads no model."""

from dataclasses import dataclass, field, replace

from assistant.errors import InputError
from assistant.styles.installing import require_free
from assistant.styles.pool import Style, find_style
from assistant.text.examples.pairs import read_pairs
from assistant.training.creation.habits import habits_of
from assistant.training.creation.selection import Selection, select
from assistant.training.creation.spec import MAX_DESCRIPTION, StyleSpec
from assistant.training.creation.timeline import expected_seconds
from assistant.training.memory import memory_notes
from assistant.training.reports import CreationEstimate
from assistant.training.schedule import held_back_count, schedule
from assistant.userdata.options import Options
from assistant.userdata.preferences.device import training_device

_FACTS_NOTE = (
    "Many pairs change a name, number or date. No rewrite may do that, "
    "so this style may often leave a sentence as it is."
)


@dataclass(frozen=True)
class CreationPlan:
    name: str
    description: str = field(repr=False)
    selection: Selection
    options: Options  # for the rewrites made along the way; its model is the style's base
    estimate: CreationEstimate
    device: str  # for training, as torch names it
    existing: Style | None = None  # which gains the adapter, in place of a new style being made


def plan_creation(spec: StyleSpec, options: Options) -> CreationPlan:
    existing = _retrainable(spec.name, options.model) if spec.retrains else None
    name = existing.name if existing else require_free(spec.name)
    if existing:
        pairs = read_pairs(existing.pairs_file)
        spec = replace(spec, pairs=tuple((pair.source, pair.target) for pair in pairs))
    description = " ".join(spec.description.split())
    if len(description) > MAX_DESCRIPTION:
        raise InputError(f"a style's description can have at most {MAX_DESCRIPTION} characters")
    selection, base = select(spec), options.model
    device = training_device(options.device)
    notes = [*selection.notes, *_step_notes(len(selection), base), *memory_notes(base, device)]
    if device != "cpu":
        notes.append("The time is that of two CPU cores; a GPU should take less.")
    if selection.pairs and habits_of(selection.pairs).changes_facts:
        notes.append(_FACTS_NOTE)
    stages = expected_seconds(len(selection), base, from_samples=not selection.pairs)
    estimate = CreationEstimate(len(selection), sum(stages.values()), tuple(notes))
    return CreationPlan(name, description, selection, options.plain(), estimate, device, existing)


def _retrainable(name: str, base: str) -> Style:
    style = find_style(name)
    if style.shipped:
        raise InputError(f"{style.name} comes with Inkshift; only your own styles are retrained")
    if base in style.bases:
        raise InputError(f"{style.name} has been trained for {base} already; choose another model")
    if not style.can_retrain(base):
        raise InputError(f"{style.name} was shared without its pairs, so it cannot be retrained")
    return style


def _step_notes(examples: int, base: str) -> list[str]:
    pairs = examples - held_back_count(examples)
    plan = schedule(pairs, base)
    seen = plan.steps * plan.batch_size
    return [f"Training stops after {seen:,} pairs, picked at random."] if seen < pairs else []
