import os
from functools import partial

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from assistant.choices.store import ChoiceStore
from assistant.worker.client import Worker
from tests.ui.writer import Writer
from tests.worker.fake_engine import FakeEngine


@pytest.fixture
def store(home):
    return ChoiceStore()


@pytest.fixture
def writer(qtbot, tmp_path, home):
    """Drives the real window and worker process, with an engine that has no models."""
    with Writer(qtbot, Worker(partial(FakeEngine, tmp_path))) as writer:
        yield writer
