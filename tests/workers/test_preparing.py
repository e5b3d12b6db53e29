from types import SimpleNamespace

import psutil
import pytest

from assistant.userdata.options import Options
from assistant.workers.answers import prepare
from assistant.workers.messages import Prepare
from tests.workers.fake_engine import FakeEngine


@pytest.mark.parametrize(
    ("is_loaded", "battery", "is_written"),
    [
        (True, None, True),
        (True, SimpleNamespace(power_plugged=True), True),
        (True, SimpleNamespace(power_plugged=False), False),
        (False, None, False),
    ],
)
def test_only_on_mains_with_the_model_loaded(tmp_path, monkeypatch, is_loaded, battery, is_written):
    monkeypatch.setattr(psutil, "sensors_battery", lambda: battery)
    if is_loaded:
        (tmp_path / "pid").touch()
    assert not any(prepare(FakeEngine(tmp_path), Prepare("thx", Options(), 0)))
    assert (tmp_path / "written").exists() == is_written
