import os
from contextlib import ExitStack
from functools import partial

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from assistant.userdata.choices.store import ChoiceStore
from assistant.workers.client import Worker
from tests.ui.dialogs import Dialogs
from tests.ui.writer import Writer
from tests.workers.fake_engine import FakeEngine


@pytest.fixture
def store(home):
    return ChoiceStore()


@pytest.fixture
def dialogs(monkeypatch, tmp_path):
    return Dialogs(monkeypatch, tmp_path / "note.txt")


@pytest.fixture
def launch(qtbot, tmp_path, home, dialogs):
    """Opens the real window, with worker processes whose engine has no models."""

    def launch(file=None, *, scoring=False, speech=None):
        engine = partial(FakeEngine, tmp_path)
        writer = Writer(
            qtbot, Worker(engine), Worker(engine) if scoring else None, file=file, speech=speech
        )
        return windows.enter_context(writer)

    with ExitStack() as windows:
        yield launch


@pytest.fixture
def writer(launch):
    return launch()


@pytest.fixture
def scored_writer(launch):
    return launch(scoring=True)
