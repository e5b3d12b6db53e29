import pytest

from tests.models.world import small_world


@pytest.fixture
def world(tmp_path, monkeypatch):
    with small_world(tmp_path, monkeypatch) as world:
        yield world
