"""Progress through the stages of making a style, with the time left."""

import time
from collections.abc import Callable
from enum import StrEnum

from assistant.training.reports import TimedProgress
from assistant.training.schedule import EXAMPLES_SHOWN, cost_of, held_back_count, schedule

_STUDYING = 8  # seconds: the profile, the pool's keys and the merge
_FORWARD_SHARE = 0.5  # of the cost of training on a pair


class Stage(StrEnum):
    """In the order in which they come."""

    PARAPHRASING = "Putting the samples into neutral English"
    STUDYING = "Finding similar styles"
    PREVIEWING = "Trying the mix"
    LOADING = "Loading the model for training"
    TRAINING = "Training"
    COMPARING = "Trying the new style"


def expected_seconds(examples: int, base: str, *, from_samples: bool) -> dict[Stage, float]:
    cost, held_back = cost_of(base), held_back_count(examples)
    plan = schedule(examples - held_back, base)
    trials = min(held_back, EXAMPLES_SHOWN) * cost.rewrite
    measuring = held_back * cost.pair * _FORWARD_SHARE
    return {
        Stage.PARAPHRASING: examples * cost.rewrite if from_samples else 0,
        Stage.STUDYING: _STUDYING,
        Stage.PREVIEWING: trials,
        Stage.LOADING: cost.loading + measuring,
        Stage.TRAINING: plan.steps * plan.batch_size * cost.pair,
        Stage.COMPARING: trials + measuring,
    }


class Timeline:
    """Estimates the time left: the present stage from its speed so far, the rest as expected."""

    def __init__(
        self, expected: dict[Stage, float], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.expected = expected
        self._clock = clock
        self._started: dict[Stage, float] = {}

    def at(self, stage: Stage, done: int = 0, total: int = 0) -> TimedProgress:
        now = self._clock()
        spent = now - self._started.setdefault(stage, now)
        left = spent / done * (total - done) if done else max(self.expected[stage] - spent, 0)
        stages = list(Stage)
        later = sum(self.expected[each] for each in stages[stages.index(stage) + 1 :])
        return TimedProgress(stage.value, done, total, left + later)
