"""With fakes only."""

import importlib
import sys

import pytest
from PySide6.QtCore import QObject

from assistant import work
from assistant.userdata.preferences.anywhere import AnywhereSettings, Shortcut
from tests.ui.anywhere import fake_systems
from tests.ui.anywhere.fake_systems import EDITOR, OURS, WATCHER
from ui.anywhere import clipboard_transfer as couriers
from ui.anywhere.desktops.desktop import Target
from ui.anywhere.steps import Refused, finish

SHORTCUT = Shortcut.parse(AnywhereSettings().rewrite_keys)
both = pytest.mark.parametrize("system", ["Windows", "MacOS"], indirect=True)


@pytest.fixture
def system(request, monkeypatch, qapp):
    system = getattr(fake_systems, request.param)()
    for name, module in system.modules.items():
        monkeypatch.setitem(sys.modules, name, module)
    name = f"ui.anywhere.desktops.{request.param.lower()}"
    module = importlib.import_module(name)
    monkeypatch.setattr(module, "_ANSWER_SECONDS", 0, raising=False)
    monkeypatch.setattr(couriers, "_QUIET_SECONDS", 0.01)
    system.desktop = getattr(module, request.param)()
    parent = QObject()
    system.transfer = couriers.ClipboardTransfer(system.desktop, parent)
    system.copy(system.picture)
    system.selected = "thx"
    yield system
    system.transfer.close()
    system.desktop.close()
    del sys.modules[name], sys.modules[f"{name}_clipboard"]


@both
def test_a_shortcut_is_registered_heard_and_freed(system):
    heard = []
    system.desktop.bind(SHORTCUT, lambda: heard.append(True))
    system.press(system.DEFAULT_KEYS)
    system.desktop.unbind()
    assert (heard, system.hot_keys) == ([True], {})


@both
def test_a_selection_is_replaced_and_the_picture_comes_back(system, qtbot):
    system.front = OURS
    with qtbot.waitSignal(system.transfer.returned):
        finish(system.transfer.replace(Target(EDITOR), "thx", "Thank you, Zoë."))
    assert (system.selected, system.board) == ("Thank you, Zoë.", system.picture)


@both
def test_the_clipboard_waits_for_a_slow_target(system, qtbot):
    system.is_busy = True
    finish(system.transfer.paste(Target(EDITOR), "Thank you."))
    qtbot.wait(100)
    with qtbot.waitSignal(system.transfer.returned):
        system.catch_up()
    assert (system.selected, system.board) == ("Thank you.", system.picture)


@both
def test_what_the_user_copies_before_the_return_stays(system, qtbot):
    finish(system.transfer.paste(Target(EDITOR), "Thank you."))
    newer = {system.TEXT: system.encode("newer")}
    with qtbot.waitSignal(system.transfer.returned):
        system.copy(newer)
    assert system.board == newer


@pytest.mark.parametrize("system", ["Windows"], indirect=True)
def test_windows_refuses_a_taken_shortcut_and_gives_an_early_reader_nothing(system, qtbot):
    system.hot_keys[system.DEFAULT_KEYS] = 99
    with pytest.raises(Refused, match="belongs to another program"):
        system.desktop.bind(SHORTCUT, print)
    steps = system.transfer.paste(Target(EDITOR), "Thank you.")
    next(steps)
    assert system.read(WATCHER) == ""
    with qtbot.waitSignal(system.transfer.returned):
        finish(steps)
    assert (system.selected, system.board) == ("Thank you.", system.picture)


@pytest.mark.parametrize("system", ["Windows"], indirect=True)
def test_windows_is_given_its_own_line_ends(system, qtbot):
    with qtbot.waitSignal(system.transfer.returned):
        finish(system.transfer.paste(Target(EDITOR), "Dear Ann,\n\nThank you.\r\nBo"))
    assert system.selected == "Dear Ann,\r\n\r\nThank you.\r\nBo"
    assert system.board == system.picture


@pytest.mark.parametrize("system", ["Windows"], indirect=True)
def test_the_clipboard_comes_back_from_a_manager_that_took_over_several_lines(system, qtbot):
    finish(system.transfer.paste(Target(EDITOR), "Dear Ann,\nThank you."))
    with qtbot.waitSignal(system.transfer.returned):
        system.copy({system.TEXT: system.encode(system.selected)})
    assert system.board == system.picture


@pytest.mark.parametrize("system", ["MacOS"], indirect=True)
def test_macos_names_the_missing_permission_and_loses_nothing(system):
    system.is_allowed = False
    with pytest.raises(Refused, match="Accessibility"):
        finish(system.transfer.paste(Target(EDITOR), "Thank you."))
    assert (system.selected, system.board) == ("thx", system.picture)


def read(system):
    return work.finish(system.transfer.read(Target(EDITOR)))


@both
@pytest.mark.parametrize("user_clicks", [False, True])
def test_a_late_copy_is_undone_unless_it_may_be_the_users(system, qtbot, user_clicks):
    system.selected = ""
    assert read(system) == ""
    system.down += [1] * user_clicks
    qtbot.wait(30)
    late = {system.TEXT: system.encode("thx")}
    system.copy(late)
    qtbot.waitUntil(lambda: not system.transfer._watching.is_busy)
    assert system.board == (late if user_clicks else system.picture)


@both
@pytest.mark.parametrize(("is_empty", "expected"), [("true", ""), ("false", "thx\n")])
def test_a_line_that_vs_code_copies_unselected_is_no_selection(system, is_empty, expected):
    system.selected = "thx\n"
    system.marks = {0xC200: f'{{"isFromEmptySelection":{is_empty}}}'.encode("utf-16-le")}
    assert (read(system), system.board) == (expected, system.picture)


@pytest.mark.parametrize("system", ["Windows"], indirect=True)
def test_a_line_that_visual_studio_copies_unselected_is_no_selection(system):
    system.selected, system.formats["MSDEVLineSelect"] = "thx\r\n", 0xC200
    system.marks = {0xC200: b"\1"}
    assert (read(system), system.board) == ("", system.picture)
