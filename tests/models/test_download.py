import errno
import os
import socket
import threading
import time
from email.utils import formatdate

import pytest

from assistant.errors import ModelError, StorageError
from assistant.models import disk
from assistant.models.download import fetch
from assistant.work import finish
from tests.models.world import CONTENT, SOURCE, WEIGHTS, dead_endpoint, row, spoil

SIZE = row("quick").size


def assert_whole(store):
    for name, content in CONTENT["quick"].items():
        assert (store.folder(SOURCE) / name).read_bytes() == content


def cancel_part_way(world):
    world.faults = ["stall"]
    work = world.store().install([SOURCE])
    next(progress for progress in work if progress.done > 100_000)
    work.close()
    return next((world.root / "quick" / "partial").iterdir())


def test_plan_says_what_where_and_how_large(world):
    store = world.store()
    plan = store.plan([SOURCE, SOURCE])
    assert plan.download_bytes == plan.disk_bytes == SIZE
    for fact in ("tiny/quick", "300 kB", world.hub.host, "Apache-2.0", str(world.root)):
        assert fact in plan.description
    assert not world.requests
    assert not world.root.exists()


def test_download_tells_the_hub_nothing_about_the_user(world, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "not-a-token")
    assert_whole(world.installed(SOURCE))
    assert world.headers["User-Agent"] == "inkshift"
    assert "Authorization" not in world.headers


def test_cut_connection_resumes(world):
    world.faults = ["cut", "cut", 503]
    finish(world.store().install([SOURCE]))
    assert world.offsets() == [0, 100_000, 200_000, 200_000]
    assert_whole(world.store())


def test_cancelled_download_resumes_in_a_later_run(world):
    cancel_part_way(world)
    store = world.store()
    assert store.status("quick").source == "incomplete"
    assert store.plan([SOURCE]).download_bytes == len(CONTENT["quick"][WEIGHTS]) - 100_000
    finish(store.install([SOURCE]))
    assert world.offsets() == [0, 100_000]
    assert_whole(store)
    assert not (world.root / "quick" / "partial").exists()


def test_stalled_download_goes_on_reporting_and_then_retries(world):
    world.faults = ["stall"]
    events = list(world.store(read_timeout=1).install([SOURCE]))
    assert len(events) >= 3
    assert [event.done for event in events] == sorted(event.done for event in events)
    assert world.offsets() == [0, 100_000]


def test_spoilt_beginning_is_fetched_again(world):
    spoil(cancel_part_way(world))
    finish(world.store().install([SOURCE]))
    assert world.offsets() == [0, 100_000, 0]
    assert_whole(world.store())


@pytest.mark.parametrize("fault", ["ignore range", 416])
def test_server_that_cannot_resume(world, fault):
    world.faults = ["cut", fault]
    assert_whole(world.installed(SOURCE))


@pytest.mark.parametrize(
    ("faults", "words", "tries"),
    [
        (["wrong"], "wrong checksum", 1),
        (["long"], "wrong checksum", 1),
        ([404], "status 404", 1),
        ([500] * 9, "status 500", 4),
    ],
)
def test_bad_answers_leave_nothing_usable(world, faults, words, tries):
    world.faults = list(faults)
    store = world.store()
    with pytest.raises(ModelError, match=words):
        finish(store.install([SOURCE]))
    assert len(world.offsets()) == tries
    with pytest.raises(ModelError, match="models download quick"):
        store.folder(SOURCE)
    world.faults.clear()
    assert_whole(world.installed(SOURCE))


def test_offline_is_one_line_with_the_remedy(world):
    with dead_endpoint() as endpoint, pytest.raises(ModelError, match="cannot be reached") as error:
        finish(world.store(endpoint=endpoint).install([SOURCE]))
    assert "\n" not in str(error.value)
    assert "models import" in str(error.value)


def test_name_look_up_that_hangs_fails_soon(world, monkeypatch):
    def hang(*_, **__):
        world.ending.wait(30)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", hang)
    started = time.monotonic()
    with pytest.raises(ModelError, match="timed out"):
        finish(world.store(connect_timeout=0.5).install([SOURCE]))
    assert time.monotonic() - started < 10


def test_offline_mode_makes_no_request(world):
    with pytest.raises(ModelError, match="HF_HUB_OFFLINE"):
        finish(world.store(offline=True).install([SOURCE]))
    assert not world.requests


def test_free_space_is_checked_first(world, monkeypatch):
    monkeypatch.setattr(disk, "free_space", lambda _: SIZE - 1)
    with pytest.raises(StorageError, match="not enough disk space"):
        finish(world.store().install([SOURCE]))
    assert not world.requests


def test_disk_that_fills_meanwhile(world, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(StorageError, match="No space left"):
            finish(world.store().install([SOURCE]))
    assert_whole(world.installed(SOURCE))


def test_models_folder_that_is_a_file(world):
    world.root.write_text("in the way")
    with pytest.raises(StorageError, match="INKSHIFT_MODELS"):
        finish(world.store().install([SOURCE]))


def test_users_cache_is_reused_even_offline(world):
    snapshot = world.fill_cache("quick")
    store = world.store(offline=True)
    plan = store.plan([SOURCE])
    assert plan
    assert plan.download_bytes == plan.disk_bytes == 0
    store.preflight(plan)
    finish(store.install([SOURCE]))
    assert_whole(store)
    finish(store.remove("quick"))
    assert (snapshot / WEIGHTS).read_bytes() == CONTENT["quick"][WEIGHTS]


def test_cache_on_another_disk_is_copied(world, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EXDEV, os.strerror(errno.EXDEV))

    world.fill_cache("quick")
    monkeypatch.setattr(os, "link", refuse)
    store = world.store(offline=True)
    finish(store.install([SOURCE]))
    assert_whole(store)


def test_damage_shared_with_the_cache_is_planned_as_a_download(world):
    world.fill_cache("quick")
    store = world.installed(SOURCE)
    spoil(store.folder(SOURCE) / WEIGHTS)
    assert store.plan([SOURCE]).download_bytes == len(CONTENT["quick"][WEIGHTS])
    finish(store.install([SOURCE]))
    assert world.requests == [("quick", WEIGHTS, 0)]
    assert_whole(store)


def test_second_installer_waits_and_fetches_nothing_twice(world):
    first, second = world.store().install([SOURCE]), world.store().install([SOURCE])
    next(first)
    assert next(second).activity.startswith("Waiting")
    thread = threading.Thread(target=finish, args=(first,))
    thread.start()
    finish(second)
    thread.join()
    assert world.offsets() == [0]


@pytest.mark.parametrize(
    "fault",
    [
        (429, {"Retry-After": 1}),
        (503, {"Retry-After": 1}),
        (429, {"RateLimit": '"resolvers";r=0;t=1'}),
    ],
)
def test_busy_hub_is_given_the_time_that_it_asks_for(world, fault):
    world.faults = [fault]
    work = world.store().install([SOURCE])
    times = [time.monotonic() for progress in work if "is limiting" in progress.activity]
    assert time.monotonic() - times[0] > 0.9
    assert world.offsets() == [0, 0]
    assert_whole(world.store())


def test_busy_hub_that_names_no_time_gets_longer_and_longer_pauses(world):
    world.faults = [429] * 5
    assert_whole(world.installed(SOURCE))


@pytest.mark.parametrize(
    ("fault", "when", "tries"),
    [
        (lambda: 429, "later", 6),
        (lambda: (429, {"Retry-After": 3600}), "in 60 minutes", 1),
        (lambda: (429, {"Retry-After": formatdate(time.time() + 7200)}), "in 120 minutes", 1),
    ],
)
def test_hub_that_stays_busy_is_not_called_offline(world, fault, when, tries):
    world.faults = [fault()] * 9
    with pytest.raises(ModelError, match=f"limiting downloads.*download` {when}, or"):
        finish(world.store().install([SOURCE]))
    assert len(world.offsets()) == tries


def test_small_file_waits_for_a_busy_hub_too(world):
    world.faults = [(429, {"Retry-After": 0})]
    url = f"{world.hub.endpoint}/tiny/quick/resolve/main/{WEIGHTS}"
    assert fetch(world.hub, url, "tiny/quick", SIZE) == CONTENT["quick"][WEIGHTS]
