from contextlib import closing
from functools import partial

import pytest

from assistant.workers.client import Worker
from tests.models.world import small_world
from tests.ui.settings.engine import engine_without_gpu
from tests.ui.settings.user import User


@pytest.fixture
def world(tmp_path, monkeypatch):
    with small_world(tmp_path, monkeypatch) as world:
        yield world


@pytest.fixture
def user(qtbot, world):
    """Drives the real dialog, worker and engine, with tiny models from a local server."""
    with closing(Worker(partial(engine_without_gpu, world.store()))) as worker:
        user = User(qtbot, worker)
        yield user
        user.dialog.close()
        user.dialog.deleteLater()
