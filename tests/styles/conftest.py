import pytest

from assistant.styles import pool
from tests.styles.tiny_pool import fill


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    """The folder of a release that ships two tiny styles."""
    folder = tmp_path / "shipped"
    for name in ("formal", "clean-dictation"):
        fill(folder / name)
    monkeypatch.setattr(pool, "_SHIPPED", folder)
    return folder
