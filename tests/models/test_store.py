import hashlib
import json
import os
import shutil
import socket

import pytest

from assistant.errors import InputError, ModelError
from assistant.models.manifest import Need
from assistant.work import finish
from tests.models.world import CONVERTED, SOURCE, WEIGHTS, spoil


@pytest.fixture
def no_network(monkeypatch):
    """Call it once the set-up is over. Returns the attempts made from then on."""

    def cut():
        attempts = []

        def refuse(*arguments, **_):
            attempts.append(arguments)
            raise OSError("no network")

        monkeypatch.setattr(socket.socket, "connect", refuse)
        monkeypatch.setattr(socket, "getaddrinfo", refuse)
        return attempts

    return cut


def test_ready_models_need_no_network_and_no_hashing(world, no_network, monkeypatch):
    world.installed(SOURCE, CONVERTED)
    attempts = no_network()
    store = world.store()
    monkeypatch.setattr(hashlib, "sha256", None)
    plan = store.plan([SOURCE, CONVERTED])
    assert not plan
    store.preflight(plan)
    assert list(store.install([SOURCE, CONVERTED])) == []
    assert store.folder(SOURCE) != store.folder(CONVERTED)
    assert not attempts


def test_missing_and_unknown_models(world, no_network):
    attempts = no_network()
    with pytest.raises(ModelError, match="'quick' is missing; run `inkshift models download quick"):
        world.store().folder(CONVERTED)
    with pytest.raises(InputError, match="choose from best, medium, quick"):
        world.store().remove("../elsewhere")
    assert not attempts


def test_touched_file_is_hashed_once_and_accepted(world, monkeypatch):
    store = world.installed(SOURCE)
    os.utime(store.folder(SOURCE) / WEIGHTS, (1, 1))
    store.folder(SOURCE)
    monkeypatch.setattr(hashlib, "sha256", None)
    store.folder(SOURCE)


@pytest.mark.parametrize("harm", [spoil, lambda path: os.truncate(path, 5), os.unlink])
@pytest.mark.parametrize(("need", "name"), [(SOURCE, WEIGHTS), (CONVERTED, "graph/model.onnx")])
def test_damage_is_noticed_and_repaired(world, harm, need, name):
    store = world.installed(need)
    path = store.folder(need) / name
    whole = path.read_bytes()
    harm(path)
    with pytest.raises(ModelError, match="models download quick"):
        store.folder(need)
    finish(store.install([need]))
    assert path.read_bytes() == whole
    assert world.requests == ([] if need.converted else [("quick", WEIGHTS, 0)])


def test_silent_decay_needs_a_full_check_and_is_then_remembered(world):
    store = world.installed(SOURCE)
    spoil(store.folder(SOURCE) / WEIGHTS, keep_time=True)
    assert store.status("quick").source == "ready"
    assert finish(store.verify("quick")).source == "damaged"
    with pytest.raises(ModelError, match="damaged"):
        store.folder(SOURCE)


def test_unsound_records(world):
    store = world.installed(CONVERTED)
    source, converted = store.folder(SOURCE), store.folder(CONVERTED)
    for junk in (b"", b"\xff\x00", b"[]", b'{"files": [1], "config.json": 1}', b'{"files": []}'):
        (source / "hashes.json").write_bytes(junk)
        (converted / "receipt.json").write_bytes(junk)
        status = store.status("quick")
        assert (status.source, status.converted) == ("ready", "damaged")


def test_remove_takes_one_model_only(world):
    store = world.installed(SOURCE, Need("best", False))
    finish(store.remove("quick"))
    assert (store.status("quick").source, store.status("quick").disk_bytes) == ("missing", 0)
    assert store.status("best").source == "ready"


@pytest.mark.parametrize("layout", ["clone", "snapshot", "cache", "blobs"])
def test_import_converts_without_the_network(world, no_network, layout):
    snapshot = world.fill_cache("quick")
    folder = {
        "clone": world.clone("quick", world.folder / "a clone"),
        "snapshot": snapshot,
        "cache": world.hub.cache,
        "blobs": snapshot.parents[1] / "blobs",
    }[layout]
    attempts = no_network()
    store = world.store(cache=None)
    assert finish(store.import_folder(folder)) == ["quick"]
    shutil.rmtree(folder)
    assert not store.plan([SOURCE, CONVERTED])
    assert not attempts


def test_import_of_a_models_folder_keeps_its_conversion(world):
    theirs = world.installed(CONVERTED)
    assert finish(theirs.import_folder(world.root)) == ["quick"]
    pid = (theirs.folder(CONVERTED) / "pid").read_text()
    shutil.rmtree(theirs.folder(SOURCE))
    ours = world.store(world.folder / "ours")
    finish(ours.import_folder(world.root))
    assert (ours.folder(CONVERTED) / "pid").read_text() == pid
    assert ours.status("quick").source == "missing"
    assert not world.requests


def test_import_redoes_a_damaged_conversion(world):
    theirs = world.installed(CONVERTED).folder(CONVERTED) / "graph" / "model.onnx"
    whole = theirs.read_bytes()
    spoil(theirs, keep_time=True)
    ours = world.store(world.folder / "ours")
    finish(ours.import_folder(world.root))
    assert (ours.folder(CONVERTED) / "graph" / "model.onnx").read_bytes() == whole


def test_import_ignores_a_receipt_that_points_outside_its_folder(world):
    converted = world.installed(CONVERTED).folder(CONVERTED)
    receipt = json.loads((converted / "receipt.json").read_text())
    receipt["files"][0]["name"] = "../bits"
    (converted / "receipt.json").write_text(json.dumps(receipt))
    shutil.copy(converted / "bits", converted.parent)
    with pytest.raises(InputError, match="no whole model"):
        finish(world.store(world.folder / "ours").import_folder(converted))


def test_import_names_the_damaged_file_and_takes_the_rest(world):
    spoil(world.clone("best", world.folder / "stick" / "one") / WEIGHTS)
    world.clone("quick", world.folder / "stick" / "two")
    store = world.store()
    with pytest.raises(ModelError, match=f"'best'.* no intact {WEIGHTS}"):
        finish(store.import_folder(world.folder / "stick"))
    assert not store.plan([CONVERTED])
    assert not (world.root / "best" / "source" / WEIGHTS).exists()


def test_import_of_the_wrong_folder(world):
    store = world.store()
    with pytest.raises(InputError, match="not a folder"):
        finish(store.import_folder(world.folder / "nowhere"))
    with pytest.raises(InputError, match="looked for tiny/best"):
        finish(store.import_folder(world.folder))
    (world.clone("quick", world.folder / "clone") / WEIGHTS).write_text("version 1\noid sha256:0")
    with pytest.raises(InputError, match="git lfs pull"):
        finish(store.import_folder(world.folder))
