"""The popup and the settings, on a platform that has no shortcuts, as Wayland has none."""

import json
import subprocess
import sys
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtNetwork import QLocalSocket
from PySide6.QtWidgets import QAbstractButton, QApplication

from assistant.cli.main import main
from assistant.userdata.preferences.anywhere import AnywhereSettings
from tests.paths import ROOT
from ui.instance import Instance
from ui.preferences import Preferences
from ui.settings.anywhere import AnywherePage

pytestmark = pytest.mark.usefixtures("offscreen")


@pytest.fixture
def offscreen(qapp):
    if qapp.platformName() != "offscreen":
        pytest.skip("it would take the shortcuts of a real desktop")


@pytest.fixture
def pop_up(launch):
    Preferences().change_anywhere(enabled=True)
    writer = launch()
    writer.window.hide()
    writer.wait_until(lambda: not QApplication.activeWindow())
    actions = writer.window.anywhere.integration.shortcut_actions

    def pop_up(text, *, waits=True):
        QApplication.clipboard().setText(text)
        writer.window.anywhere.pop_up()
        writer.wait_until(actions.popup.original.text)
        writer.wait_until(lambda: not (waits and actions.popup.view.progress.isVisible()))
        return writer, actions.popup

    return pop_up


def result(writer, popup):
    writer.wait_until(popup.isHidden)
    return QApplication.clipboard().text()


def test_the_whole_result_is_shown_worked_on_and_taken_with_its_line_ends(pop_up):
    writer, popup = pop_up("thx.\r\nThis is fine.\r\nsee u. its late.")
    assert popup.view.editor.text() == "Thank you.\nThis is fine.\nSee you. It is late."
    writer.press("F8")
    writer.wait_for_alternatives(popup.view)
    writer.press("3", "Ctrl+Z", "2", "F8", "Ctrl+J", "F8", "F2", "Left")
    writer.type(" at 2")
    assert writer.choices == []
    writer.press("Ctrl+Return")
    expected = "Please note: Thank you.\r\nThis is fine.\r\nsee u. It is late at 2."
    assert result(writer, popup) == expected
    assert [(c.source, c.pick, c.edited) for c in writer.choices] == [
        ("thx.", 1, False),
        ("see u.", None, False),
        ("its late.", 0, True),
    ]


def test_a_doubtful_sentence_opens_by_itself_and_a_pause_records_nothing(pop_up):
    Preferences().pause(True)
    writer, popup = pop_up("thx. its RISKY. see u.")
    assert popup.view.panel.reason.text() == "The rewrite drops a name."
    writer.press("Ctrl+J", "Return")
    assert result(writer, popup) == "Thank you. its RISKY. See you."
    assert writer.choices == []


def test_another_style_redoes_it(pop_up):
    writer, popup = pop_up("thx. see u.")
    popup.picker.setCurrentText("Plain")
    writer.wait_until(popup.copy_button.isEnabled)
    writer.click(popup.copy_button)
    assert result(writer, popup) == "[plain] Thank you. [plain] See you."


def test_a_failure_is_explained_and_the_text_is_left(pop_up):
    writer, popup = pop_up("FAIL")
    assert "damaged" in popup.view.problem.text()
    writer.press("Return", "Escape")
    assert result(writer, popup) == "FAIL"


def test_enter_does_not_take_a_result_that_is_half_done(pop_up, tmp_path):
    writer, popup = pop_up("thx. WAIT.", waits=False)
    writer.wait_until(lambda: "Thank" in popup.view.editor.text())
    writer.press("Return")
    (tmp_path / "go").touch()
    writer.wait_until(popup.copy_button.isEnabled)
    assert (popup.isVisible(), popup.view.editor.text()) == (True, "Thank you. WAIT.")


def test_missing_models_are_offered_and_enter_does_not_agree(pop_up, tmp_path):
    for name in ("missing", "go"):
        (tmp_path / name).touch()
    writer, popup = pop_up("thx")
    writer.press("Return")
    assert "1.2 GB" in popup.view.body.text()
    writer.click(popup.view.download_button)
    writer.wait_until(popup.copy_button.isEnabled)
    writer.press("Return")
    assert result(writer, popup) == "Thank you."


def test_the_page_turns_it_on_explains_and_refuses_a_bad_shortcut(writer):
    writer.press("Ctrl+,")
    dialog = writer.window.dialogs.preferences
    writer.wait_until(dialog.isActiveWindow)
    page = dialog.findChild(AnywherePage)
    dialog.pages.setCurrentWidget(page)
    assert (writer.window.anywhere.integration, page.problem.isVisible()) == (None, False)
    page.enabled.click()
    assert "inkshift popup" in page.problem.text().replace("'", "")

    def record(keys):
        page.rewrite.setFocus()
        with writer.qtbot.waitSignal(page.rewrite.editingFinished):
            writer.press(keys)

    record("Ctrl+Alt+R")
    record("Ctrl+V")
    assert "every program needs it" in page.problem.text()
    assert page.rewrite.keySequence().toString() == "Ctrl+Alt+R"
    writer.qtbot.mouseClick(page.dictate.findChild(QAbstractButton), Qt.MouseButton.LeftButton)
    wanted = AnywhereSettings(True, True, "Ctrl+Alt+R", "")
    writer.wait_until(lambda: Preferences().anywhere() == wanted)


def test_while_it_is_off_the_command_says_so_and_the_window_loads_none_of_it(capsys):
    assert main(["popup"]) == 2
    assert "Preferences > Anywhere" in capsys.readouterr().err
    script = """
import sys
from PySide6.QtCore import QTimer
import ui.application, ui.scoring.live, ui.window
ui.scoring.live.LiveScores.rescore = lambda live: QTimer.singleShot(0, live.parent().window().close)
ui.application.run(None)
print(*sorted(name for name in sys.modules if name.startswith(("ui.anywhere.", "xcffib"))))
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT)
    assert loaded.split() == [b"ui.anywhere.controls", b"ui.anywhere.services"]


def test_a_request_for_the_popup_needs_the_secret_that_only_the_user_can_read(qtbot, home):
    home.mkdir()
    asked = []
    with closing(Instance(home)) as instance:
        assert instance.claim_or_hand_over(None)
        instance.popup_asked.connect(asked.append)
        address = json.loads((home / "window.address").read_text())
        for secret in ("another", address["secret"]):
            socket = QLocalSocket()
            socket.connectToServer(address["socket"])
            with qtbot.waitSignal(socket.disconnected):
                socket.write(json.dumps({"secret": secret, "popup": secret[:7]}).encode() + b"\n")
    assert asked == [address["secret"][:7]]
