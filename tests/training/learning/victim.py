"""Saves choices and trains until it is killed."""

import os
import uuid

import torch
from transformers import LlamaForCausalLM  # noqa: F401

import assistant.training.trainer  # noqa: F401
from assistant.styles import pool as styles
from assistant.training.learning import replay
from assistant.training.learning import tuning as module
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore
from tests.training.creation.engines import ScriptedEngine
from tests.training.learning.pirate import keen_peer, tuning

TRAINED = "trained"


def live(home, pool, base, pipe):
    os.environ["INKSHIFT_HOME"] = str(home)
    styles._SHIPPED, module._CHECKPOINT_EVERY = pool, 1
    module.peer_of = keen_peer
    replay.RESOURCES = pool
    torch.set_num_threads(1)
    while True:
        for _ in tuning(ScriptedEngine(base)):
            source = uuid.uuid4().hex
            ChoiceStore().add(Choice("plain", source, "Saved."))
            pipe.send(source)
        pipe.send(TRAINED)
