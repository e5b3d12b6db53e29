"""A data folder and a shared style that commit 1f54955 wrote, when `best` was SmolLM2-1.7B."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from assistant.cli.main import main
from assistant.models.adapter import load_adapter, save_adapter
from assistant.models.manifest import MODELS, File
from assistant.styles import versions
from assistant.styles.archive import import_style
from assistant.styles.personal import in_use
from assistant.styles.pool import find_style
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.drafts.store import DraftStore
from assistant.userdata.preferences.overriding import overridden
from assistant.userdata.preferences.store import load, save, settings_path, stored_options
from assistant.userdata.upgrade import upgrade
from tests.paths import FIXTURES
from tests.training.creation.engines import ScriptedEngine
from tests.training.creation.made_up import PAIRS, use_tiny_pool

LAYER = "model.layers.0.self_attn.q_proj"


@pytest.fixture(autouse=True)
def stored(tmp_path, monkeypatch):
    monkeypatch.setenv("INKSHIFT_MODELS", str(tmp_path / "models"))
    with ZipFile(FIXTURES / "data_folder_smollm2.zip") as archive:
        archive.extractall(tmp_path)


def options():
    return stored_options(pytest.fail)


def test_all_of_it_goes_on_working_on_medium(home, capsys):
    learned = load_adapter(home / "learned/formal/best/1.safetensors")
    assert main(["styles", "list"]) == 0
    printed = capsys.readouterr()
    assert "(yours, for medium)" in printed.out
    assert "now called medium" in printed.err

    assert (options().model, options().spelling) == ("medium", "uk")
    assert options().glossary.terms == ("Northwind",)
    for name in ("formal", "mine"):
        adapter = in_use(find_style(name), "medium").adapter("medium")
        np.testing.assert_array_equal(adapter.layers[LAYER].up, learned.layers[LAYER].up)
    assert find_style("mine").adapter("medium").base == MODELS["medium"].repository
    assert len(ChoiceStore().all()) == 3
    assert DraftStore(home / "drafts").recover(pytest.fail).text == "not saved yet"


def test_someone_who_then_chooses_best_keeps_it(home):
    upgrade(print)
    settings = load(settings_path(), pytest.fail)
    save(settings_path(), replace(settings, options=replace(options(), model="best")), pytest.fail)
    new = replace(find_style("mine").adapter("medium"), base=MODELS["best"].repository)
    save_adapter(new, home / "styles/mine/best.safetensors")
    upgrade(pytest.fail)
    assert (options().model, find_style("mine").bases) == ("best", ("best", "medium"))
    assert versions.history(find_style("formal"), "best").active is None


def test_with_nothing_learned_in_use_only_an_own_style_takes_medium():
    for name in ("formal", "mine"):
        versions.activate(find_style(name), "best", None)
    upgrade(pytest.fail)
    assert overridden(options()).model == "best"
    assert overridden(options(), style="mine,formal").model == "medium"


@pytest.mark.parametrize("renames", range(3))
def test_an_upgrade_that_fails_midway_is_finished_by_the_next(monkeypatch, renames):
    rename, left, told = Path.rename, iter(range(renames)), []

    def failing(path, target):
        if next(left, None) is None:
            raise PermissionError("in use")
        return rename(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", failing)
        upgrade(told.append)
    assert any("up to date: in use" in message for message in told)
    upgrade(pytest.fail)
    assert (options().model, find_style("mine").bases) == ("medium", ("medium",))
    assert all(versions.history(find_style(name), "medium").active for name in ("formal", "mine"))


def test_a_damaged_history_holds_up_nothing_else(home):
    (home / "learned/formal/best/history.json").write_text("{")
    upgrade(print)
    assert options().model == "medium"
    assert versions.history(find_style("mine"), "medium").active


def test_an_own_style_is_retrained_for_best(home, tmp_path, tiny_base, monkeypatch, capsys):
    use_tiny_pool(tmp_path / "shipped", monkeypatch)
    monkeypatch.setattr("assistant.rewriting.engine.Engine", lambda: ScriptedEngine(tiny_base))
    assert main(["rewrite", "--text", "hi", "--style", "mine", "--model", "best"]) != 0
    command = capsys.readouterr().err.split("`")[1].split()[1:]
    assert command == ["styles", "retrain", "mine", "--model", "best"]
    assert main(command) != 0
    assert "at least 10 different pairs, and there is 1" in capsys.readouterr().err

    old = find_style("mine")
    with old.pairs_file.open("a") as file:
        file.writelines(json.dumps({"source": a, "target": b}) + "\n" for a, b in PAIRS)
    kept = [path for path in old.folder.rglob("*.*") if path.name != "style.json"]
    contents = [path.read_bytes() for path in kept]
    assert main([*command, "--json"]) == 0
    outcome = json.loads(capsys.readouterr().out)
    assert (outcome["trained_on"], outcome["held_back"]) == (11, 2)
    assert outcome["loss_after"] < outcome["loss_before"]
    new = find_style("mine")
    assert (new.bases, new.card) == (("best", "medium"), old.card)
    assert new.adapter("best").base == MODELS["best"].repository
    assert [path.read_bytes() for path in kept] == contents


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("mine", "for medium already"),
        ("formal --model best", "comes with Inkshift"),
        ("theirs --model best", "without its pairs"),
    ],
)
def test_what_cannot_be_retrained_is_refused(tmp_path, capsys, command, cause):
    import_style(tmp_path / "mine.inkstyle", "theirs").pairs_file.unlink(missing_ok=True)
    assert main(["styles", "retrain", *command.split()]) != 0
    assert cause in capsys.readouterr().err


def test_a_shared_style_is_imported_for_medium(tmp_path):
    style = import_style(tmp_path / "mine.inkstyle", "theirs")
    assert style.bases == ("medium",)
    assert style.adapter("medium").layers[LAYER].up.any()


@pytest.mark.parametrize(("config", "name"), [(b"old", "medium"), (b"new", "best")])
@pytest.mark.parametrize("form", ["source", "converted"])
def test_only_the_old_download_is_renamed(tmp_path, monkeypatch, form, config, name):
    files = (File("config.json", 3, hashlib.sha256(b"old").hexdigest()),)
    monkeypatch.setitem(MODELS, "medium", replace(MODELS["medium"], files=files))
    folder = tmp_path / "models" / "best" / form
    folder.mkdir(parents=True)
    (folder / "config.json").write_bytes(config)
    told = []
    upgrade(told.append)
    assert any("--model medium" in message for message in told) == (name == "medium")
    assert [path.name for path in (tmp_path / "models").iterdir()] == [name]
