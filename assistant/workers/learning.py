"""Answers the requests about training on the user's choices, inside the worker process."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from assistant.training.learning.plan import plan_for
from assistant.workers.learning_messages import CheckTraining, LearningRequest, Train
from assistant.workers.messages import Download, Reply

if TYPE_CHECKING:
    from assistant.workers.engine_protocol import EngineFactory


def answer(engine: "EngineFactory", request: LearningRequest) -> Iterator[Reply]:
    training_plan = plan_for(request.options)
    yield training_plan.estimate
    match request:
        case CheckTraining():
            if plan := engine().plan_tuning(training_plan):
                yield Download(plan.description, plan.download_bytes)
        case Train(download=download):
            if download:
                yield from engine().install_for_tuning(training_plan)
            yield from engine().tune(training_plan)
