"""The real program on a real X server, against other programs, with real key events."""

import json
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from tests.ui.anywhere.screen import DICTATE, REWRITE, TOOLS, Screen, wait_until
from tests.workers.dictation import fakes

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not all(map(shutil.which, TOOLS)), reason=f"needs {TOOLS}"
)

TEXT, FORMAL = "cant make it tmrw", "I cannot make it tomorrow."


class Desk:
    """`pad` is what the user writes in, and `other` is where they copied something."""

    def __init__(self, screen):
        self.screen = screen
        (screen.folder / "devices").write_text(json.dumps([fakes.BUILT_IN]))
        self.app = screen.program("inkshift", screen.folder)
        self.pad, self.other = screen.program("notepad"), screen.program("notepad")
        self.app.wait_for("window.windowHandle().isExposed()")
        for program in (self.pad, self.other):
            program.wait_for("pad.windowHandle().isExposed()")

    def begin(self, text=TEXT, **ways):
        self.copy("clipboard.setText('old')")
        self.pad(f"pad.begin({text!r}, **{ways})")
        self.screen.focus(self.pad)

    def copy(self, how):
        self.other("pad.begin('')")
        self.screen.focus(self.other)
        self.other(how)

    def pop_up(self, keys=REWRITE):
        self.screen.press(keys)
        self.wait_for_result()

    def wait_for_result(self):
        self.app.wait_for("popup.isActiveWindow() and popup.copy_button.isEnabled()")
        # For an instant after a window comes up, Qt and the server may disagree about the focus.
        self.screen.wait_for_focus(self.app("popup.winId()"))

    def wait_for_text(self, text):
        self.pad.wait_for(f"pad.toPlainText() == {text!r}")

    def wait_for_note(self, words):
        self.app.wait_for(f"note.isVisible() and {words!r} in note.label.text()")

    def settle(self):
        self.app.wait_for(
            "not (actions.stepper.is_busy or actions.transfer._pending or popup.isVisible())"
        )

    @property
    def clipboard(self):
        return self.other("clipboard.text()")


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Screen(tmp_path_factory.mktemp("screen")) as screen:
        screen.open()
        yield Desk(screen)


@pytest.fixture
def desk(shared):
    if shared.app.process.poll() is not None:
        shared.app = shared.screen.program("inkshift", shared.screen.folder)
        shared.app.wait_for("window.windowHandle().isExposed()")
    yield shared
    if shared.app.process.poll() is None:
        shared.app("actions.cancel(), actions.transfer.forget()")
    assert "Traceback" not in shared.screen.errors.read_text()


def test_enter_replaces_the_selection_saves_the_pick_and_puts_back_every_format(desk):
    desk.copy("pad.copy_picture()")
    # Until Qt has heard of the copy, it dates its request too early, and the owner refuses it.
    desk.pad.wait_for("'application/x-notepad' in pad.contents()")
    before = desk.pad("pad.contents()")
    assert {"image/png", "image/bmp", "text/html", "application/x-notepad"} <= before.keys()
    desk.pad(f"pad.begin('Hi! {TEXT} Bye'), pad.moveCursor(pad.textCursor().MoveOperation.Start)")
    desk.pad(f"pad.find({TEXT!r})")
    desk.screen.focus(desk.pad)
    desk.pop_up()
    desk.app.wait_for("'drops $420' in popup.view.panel.candidates[2].document.toPlainText()")
    desk.screen.press("Down", "Return")
    desk.wait_for_text(f"Hi! Please note: {FORMAL} Bye")
    desk.settle()
    assert desk.pad("pad.contents()") == before
    assert desk.pad("clipboard.image().width(), pad.hasFocus()") == [240, True]
    choice = desk.screen.choices()[-1]
    assert (choice.source, choice.chosen, choice.pick) == (TEXT, f"Please note: {FORMAL}", 1)


def test_escape_changes_nothing_even_after_a_rewrite_was_picked(desk):
    desk.begin("thx. see u")
    before = desk.screen.choices()
    desk.pop_up()
    desk.screen.press("F8")
    desk.app.wait_for("popup.view.panel.candidates[1].isVisible()")
    desk.screen.press("2")
    desk.app.wait_for("popup.view.editor.text() == 'Please note: Thank you. See you.'")
    desk.screen.press("Escape")
    desk.settle()
    desk.pad.wait_for("pad.hasFocus()")
    assert desk.pad("pad.textCursor().selectedText()") == "thx. see u"
    assert (desk.clipboard, desk.screen.choices()) == ("old", before)


def test_a_slow_target_gets_the_rewrite_though_others_and_itself_read_it_first(desk):
    desk.begin(paste_seconds=1.5, eager=True)
    desk.other("pad.begin('', eager=True)")
    desk.pop_up()
    desk.screen.press("Return")
    desk.pad.wait_for(f"pad.toPlainText() != {TEXT!r}")
    assert desk.pad("pad.toPlainText()") == FORMAL
    assert FORMAL in desk.other("pad.seen")
    desk.settle()
    assert desk.clipboard == "old"


def test_a_slow_copy_is_waited_for_and_what_the_user_copies_meanwhile_stays(desk):
    desk.begin(copy_seconds=1.3)
    desk.pop_up()
    assert desk.clipboard == "old"
    desk.pad("pad.delays.clear()")
    desk.copy("clipboard.setText('newer')")
    desk.screen.focus(desk.app, "popup")
    desk.screen.press("Return")
    desk.wait_for_text(FORMAL)
    desk.settle()
    assert (desk.clipboard, desk.other("pad.toPlainText()")) == ("newer", "")


def test_a_copy_that_comes_too_late_does_not_keep_the_clipboard(desk):
    desk.begin(eager=True)
    desk.pad("pad.copy_late(3)")
    desk.screen.press(REWRITE)
    desk.pad.wait_for(f"{TEXT!r} in pad.seen")
    assert wait_until(lambda: desk.clipboard == "old", seconds=10)


def test_a_line_that_is_copied_without_a_selection_is_not_taken_for_one(desk):
    desk.begin("see u")
    desk.pad("pad.copy_lines(), clipboard.setText('see', clipboard.Mode.Selection)")
    desk.screen.press(REWRITE)
    desk.wait_for_note("No text is selected")
    assert desk.clipboard == "old"
    desk.pad("clipboard.setText('see u', clipboard.Mode.Selection)")
    desk.pop_up()


def test_a_target_that_takes_nothing_leaves_the_text_until_the_user_says(desk):
    desk.begin(read_only=True)
    desk.pop_up()
    desk.app("setattr(transfer, 'OVERDUE_SECONDS', 0.1)")
    desk.screen.press("Return")
    desk.wait_for_note("has not taken the text")
    desk.app("setattr(transfer, 'OVERDUE_SECONDS', 4)")
    assert desk.clipboard == FORMAL
    desk.screen.click(desk.app, "note.remedy_button")
    desk.settle()
    assert (desk.clipboard, desk.pad("pad.hasFocus()")) == ("old", True)


def test_turning_it_off_gives_back_what_an_unread_text_displaced(desk):
    desk.begin(read_only=True)
    desk.pop_up()
    desk.screen.press("Return")
    assert wait_until(lambda: desk.clipboard == FORMAL)
    desk.app.wait_for("actions.transfer._pending.is_sent")
    desk.app("actions.transfer.close()")
    assert desk.clipboard == "old"
    desk.app.process.kill()  # A closed transfer cannot serve the next test.
    desk.app.process.wait()


def test_a_selection_that_changed_is_not_replaced(desk):
    desk.begin()
    desk.pop_up()
    desk.pad("pad.begin('something else')")
    desk.screen.press("Return")
    desk.wait_for_note("selection has changed")
    assert (desk.pad("pad.toPlainText()"), desk.clipboard) == ("something else", "old")
    desk.screen.click(desk.app, "note.remedy_button")
    wait_until(lambda: desk.clipboard == FORMAL)


@pytest.mark.parametrize(
    ("text", "words"), [("", "No text is selected"), ("word " * 5000, "25,000")], ids=["no", "long"]
)
def test_a_selection_that_cannot_be_used_is_explained(desk, text, words):
    desk.begin(text)
    desk.screen.press(REWRITE)
    desk.wait_for_note(words)
    assert (desk.clipboard, desk.pad("pad.hasFocus()")) == ("old", True)


def test_held_keys_and_locks_do_not_reach_the_target(desk):
    desk.begin()
    desk.screen.press("Caps_Lock", "Num_Lock")
    desk.screen.run("xdotool", "keydown", "ctrl", "keydown", "shift", "key", "F8")
    desk.app.wait_for("actions.stepper.is_busy")
    time.sleep(0.2)
    desk.screen.run("xdotool", "keyup", "shift", "keyup", "ctrl")
    desk.wait_for_result()
    desk.screen.run("xdotool", "keydown", "Return", "sleep", 0.9, "keyup", "Return")
    desk.wait_for_text(FORMAL)
    keys = desk.pad("pad.keys")
    desk.screen.press("Caps_Lock", "Num_Lock")
    assert keys == ["CapsLock", "NumLock", "Ctrl+Ins", "Ctrl+Ins", "Ctrl+V"]
    desk.settle()


@pytest.mark.parametrize(
    ("layout", "pasted_with"),
    [("us(dvorak)", "Ctrl+V"), ("de(neo)", "Ctrl+V"), ("ru", "Shift+Ins")],
)
def test_other_layouts(desk, request, layout, pasted_with):
    request.addfinalizer(lambda: desk.screen.run("setxkbmap", "us"))
    desk.begin()
    desk.app("preferences.change_anywhere(dictate_keys='Ctrl+Alt+R')")
    request.addfinalizer(
        lambda: desk.app("preferences.change_anywhere(dictate_keys='Ctrl+Shift+F9')")
    )
    desk.screen.run("setxkbmap", layout)
    desk.pop_up()
    desk.screen.press("Return")
    desk.wait_for_text(FORMAL)
    assert desk.pad("pad.keys[-1]") == pasted_with
    if layout != "ru":
        desk.screen.press("ctrl+alt+r")
        desk.app.wait_for("actions.listening.is_active")


def test_a_terminal_is_sent_no_keys_and_the_rewrite_is_left_on_the_clipboard(desk, request):
    def name(kind):
        desk.screen.run("xdotool", "set_window", "--class", kind, desk.pad("pad.winId()"))

    name("XTerm")
    request.addfinalizer(lambda: name("Notepad"))
    desk.begin()
    desk.pad(f"clipboard.setText({TEXT!r}, clipboard.Mode.Selection)")
    desk.pop_up()
    desk.screen.press("Return")
    desk.wait_for_note("on the clipboard")
    desk.settle()
    assert (desk.clipboard, desk.pad("pad.keys")) == (FORMAL, [])

    desk.begin("")
    dictate(desk, "List files.|\nNow.")
    desk.wait_for_text("List files. Now. ")
    assert desk.pad("pad.keys") == ["Ctrl+Shift+V"]
    desk.settle()


def dictate(desk, words, hold_seconds=0):
    desk.screen.run("xdotool", "keydown", DICTATE, "sleep", hold_seconds, "keyup", DICTATE)
    desk.app.wait_for("actions.listening.bar.state.text() == 'Listening'")
    assert desk.app("actions.listening.session.live is not None")
    folder = desk.screen.folder
    wait_until((folder / "open").exists)
    (folder / "saying").write_text(words)
    (folder / "saying").rename(folder / "said")
    wait_until(lambda: not (folder / "said").exists())
    assert desk.pad("pad.hasFocus()")
    desk.screen.press(DICTATE)


def test_dictation_goes_into_the_focused_program(desk):
    desk.begin("")
    dictate(desk, "Dear Ana,|Thank you.", hold_seconds=0.9)
    desk.wait_for_text("Dear Ana, thank you. ")
    desk.settle()
    assert desk.clipboard == "old"
    assert not (desk.screen.folder / "open").exists()


def test_in_inkshifts_window_the_shortcut_rewrites_there_and_its_dictation_takes_over(desk):
    desk.begin("")
    desk.screen.press(DICTATE)
    desk.app.wait_for("actions.listening.is_active")
    desk.screen.focus(desk.app, "window")
    desk.screen.press("F9")
    desk.app.wait_for("window.dictation.bar.state.text() == 'Listening'")
    assert not desk.app("actions.listening.is_active")
    desk.screen.press(DICTATE)
    desk.app.wait_for("not window.dictation.session.is_busy")
    desk.screen.press("u", REWRITE)
    desk.app.wait_for("window.review.copy_button.isEnabled()")
    desk.app("window.editor.undo()")
    assert not desk.app("popup.isVisible()")


def test_a_shortcut_that_another_program_owns_is_reported_and_off_frees_ours(desk):
    desk.begin()
    desk.app("preferences.change_anywhere(rewrite_keys='Alt+F4')")  # the window manager's
    assert "Alt+F4 belongs to another program" in desk.app("window.anywhere.problem")
    desk.app("preferences.change_anywhere(rewrite_keys='Ctrl+Shift+F8', enabled=False)")
    desk.screen.press(REWRITE)
    desk.pad.wait_for("pad.keys == ['Ctrl+Shift+F8']")
    desk.app("preferences.change_anywhere(enabled=True)")
    assert "belongs" not in desk.app("window.anywhere.problem")


def test_idle_it_never_wakes(desk):
    desk.begin()
    process = psutil.Process(desk.app.process.pid)

    def sleeps():
        before = process.num_ctx_switches()
        desk.screen.press("a", "b")
        time.sleep(0.4)
        return process.num_ctx_switches() == before

    assert wait_until(sleeps, seconds=10)


def test_closing_leaves_it_in_the_tray_and_quit_hands_over_the_clipboard(desk):
    screen, app = desk.screen, desk.app
    assert "no tray" in app("window.anywhere.problem")
    screen.start("trayer", "--edge", "top", "--widthtype", "request")
    app.wait_for("integration.is_in_tray")
    screen.focus(app, "window")
    screen.press("alt+F4")
    app.wait_for("window.isHidden()")
    desk.wait_for_note("goes on running")

    desk.begin()
    assert screen.run(sys.executable, "-m", "assistant", "popup") == ""
    desk.wait_for_result()
    screen.press("Return")
    desk.wait_for_text(FORMAL)
    desk.settle()

    keeper = screen.start(sys.executable, "-m", "tests.ui.anywhere.keeper", stdout=subprocess.PIPE)
    assert keeper.stdout.readline() == "ready\n"
    app("QTimer.singleShot(0, integration.quit.trigger)")
    assert app.process.wait(60) == 0
    assert keeper.stdout.readline() == "old\n"


def test_in_a_wayland_session_the_command_starts_the_popup_and_copies_the_result(shared, request):
    screen = shared.screen
    shared.app.process.terminate()
    shared.app.process.wait()
    shared.begin()
    shared.pad(f"clipboard.setText({TEXT!r}, clipboard.Mode.Selection)")
    screen.environment["XDG_SESSION_TYPE"] = "wayland"
    shared.app = app = screen.program("inkshift", screen.folder, "popup")
    del screen.environment["XDG_SESSION_TYPE"]
    request.addfinalizer(lambda: (app.process.terminate(), app.process.wait()))
    shared.wait_for_result()
    screen.press("Return")
    shared.wait_for_note("on the clipboard")
    assert (shared.clipboard, shared.pad("pad.toPlainText(), pad.keys")) == (FORMAL, [TEXT, []])
    assert "Wayland does not let" in app("window.anywhere.problem")
    assert app("window.isHidden() or window.isMinimized()")
