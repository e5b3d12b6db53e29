"""A writer with one habit."""

from assistant.choices.choice import Choice
from assistant.choices.store import ChoiceStore
from assistant.learning.course import course_for
from assistant.learning.tuning import tune
from assistant.options import Options
from tests.creation.made_up import PAIRS

OPTIONS = Options(model="quick", runtime="torch", device="cpu", candidates=1)
CHOICES = tuple(Choice("formal", source, target) for source, target in PAIRS)


def choose():
    ChoiceStore().add(*CHOICES)


def tuning(engine):
    return tune(engine, course_for(OPTIONS))
