import pytest

from tests.training.creation.made_up import use_tiny_pool


@pytest.fixture
def pool(tmp_path, monkeypatch):
    use_tiny_pool(tmp_path / "shipped", monkeypatch)
    monkeypatch.setattr(
        "assistant.training.learning.replay.RESOURCES", tmp_path
    )  # no pairs to replay
    return tmp_path / "shipped"
