"""Choices to train on, and a training that has no model but keeps real versions."""

from assistant.results import Fallback
from assistant.styles.pool import find_style
from assistant.styles.versions import Version, add, erase, history, note_try, unfinished_folder
from assistant.training.learning.plan import CHECKPOINT_FILE, CHOICES_FILE
from assistant.training.reports import HeldBackExample, TimedProgress, TrainingStep, TuningOutcome
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore

ADJUSTED = "The GPU ran out of memory, so training goes on on the CPU."
LOSSES = (1.9, 1.4, 1.5, 0.9, 0.7, 0.65)
TRIAL = HeldBackExample(
    "cant make it <b>tmrw</b>", "I can't come tomorrow.", "I cannot come.", "I can't come."
)


def choose(number, style="formal", first=0):
    ChoiceStore().add(
        *(
            Choice(style, f"cant do room {n} tmrw", f"I can't do room {n} tomorrow.")
            for n in range(first, first + number)
        )
    )


def learn(name="formal", base="quick", choices=12):
    style = find_style(name)
    adapter = unfinished_folder(style, base) / "adapter.safetensors"
    adapter.parent.mkdir(parents=True, exist_ok=True)
    adapter.write_bytes(find_style("formal").adapter_file(base).read_bytes())
    active = history(style, base).active
    version = Version(0, _now(), choices, 1.84, 0.92, active and active.number)
    return add(style, base, version, adapter).number


def tune(training_plan, midway=lambda: None, *, is_better=True):
    estimate = training_plan.estimate
    name, base = estimate.style, estimate.base
    unfinished = unfinished_folder(training_plan.style, base)
    unfinished.mkdir(parents=True, exist_ok=True)
    (unfinished / CHOICES_FILE).write_text("\n".join(training_plan.digests))
    (unfinished / CHECKPOINT_FILE).touch()
    yield TimedProgress("Loading the model for training", 0, 0, 240)
    for step, loss in enumerate(LOSSES, 1):
        yield TrainingStep("Training", step, len(LOSSES), 360 - 45 * step, loss)
        if step == 2:
            yield Fallback(ADJUSTED)
        if step == 4:
            midway()
    if is_better:
        number, after = learn(name, base, estimate.choices), 0.92
        reason = "It does better on your held-back choices."
    else:
        note_try(find_style(name), base, _now())
        number, after, reason = None, 1.9, "It does no better on your held-back choices."
    erase(unfinished)
    yield TuningOutcome(
        name, base, number, reason, estimate.choices - 3, 3, 1.84, after, 11, 12, 12, (TRIAL,)
    )


def _now():
    return Choice("formal", "a", "b").time
