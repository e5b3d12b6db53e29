from types import SimpleNamespace

import psutil
import pytest

from assistant.userdata.options import Options
from assistant.workers.answers import load, prepare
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


@pytest.mark.parametrize(
    ("file", "available", "loads"),
    [("other", 8e9, True), ("other", 2e9, False), ("missing", 8e9, False), ("pid", 8e9, False)],
)
def test_a_model_is_loaded_unasked_only_if_it_is_there_and_has_room(
    tmp_path, monkeypatch, file, available, loads
):
    options = Options()
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=available))
    (tmp_path / file).touch()
    load(FakeEngine(tmp_path), options)
    assert (tmp_path / "loaded").exists() == loads
