"""Answers the requests about training on the user's choices, inside the worker process."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from assistant.learning.course import course_for
from assistant.worker.learning_messages import CheckTraining, LearningRequest, Train
from assistant.worker.messages import Download, Reply

if TYPE_CHECKING:
    from assistant.worker.server import EngineFactory


def answer(engine: "EngineFactory", request: LearningRequest) -> Iterator[Reply]:
    course = course_for(request.options)
    yield course.forecast
    match request:
        case CheckTraining():
            if plan := engine().plan_tuning(course):
                yield Download(plan.description, plan.download_bytes)
        case Train(download=download):
            if download:
                yield from engine().install_for_tuning(course)
            yield from engine().tune(course)
