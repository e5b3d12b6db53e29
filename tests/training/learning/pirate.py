"""A writer with one habit."""

from dataclasses import replace

from assistant.models.manifest import BASES
from assistant.training.learning.plan import plan_for
from assistant.training.learning.tuning import tune
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.options import Options
from tests.training.creation.made_up import PAIRS

OPTIONS = Options(model="quick", runtime="torch", device="cpu", candidates=1)
CHOICES = tuple(Choice("formal", source, target) for source, target in PAIRS)


def choose():
    ChoiceStore().add(*CHOICES)


def tuning(engine):
    return tune(engine, plan_for(OPTIONS))


def keen_peer(base):
    """A row with a high learning rate, since a random base has everything to learn."""
    quick = BASES["quick"]
    return replace(quick, rates=replace(quick.rates, choices=1e-2))
