"""The programs on the test's X server. Each evaluates the lines of Python on its input."""

import hashlib
import json
import random
import sys
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, QSocketNotifier, Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtWidgets import QApplication, QPlainTextEdit


def obey(names):
    def answer():
        if not (line := sys.stdin.readline()):
            notifier.setEnabled(False)
            QApplication.exit()
        else:
            try:
                result = eval(json.loads(line), names)
            except Exception as error:
                result = {"error": repr(error)}
            print(json.dumps(result, default=repr), flush=True)

    notifier = QSocketNotifier(0, QSocketNotifier.Type.Read, QApplication.instance())
    notifier.activated.connect(answer)


class Notepad(QPlainTextEdit):
    def __init__(self):
        super().__init__()
        self.clipboard = QApplication.clipboard()
        self.clipboard.dataChanged.connect(self._hear_change)
        self.begin("")

    def begin(self, text, *, paste_seconds=0, copy_seconds=0, eager=False, read_only=False):
        """An `eager` one reads whatever comes on the clipboard, as a clipboard manager does."""
        self.keys, self.seen, self.eager = [], [], eager
        self.on_copy = None  # takes the place of the usual copy
        self.delays = {
            QKeySequence.StandardKey.Paste: paste_seconds,
            QKeySequence.StandardKey.Copy: copy_seconds,
        }
        self.setReadOnly(read_only)
        self.setPlainText(text)
        self.selectAll()

    def copy_picture(self):
        """Large enough to be sent in pieces, and among other formats."""
        pixels = random.Random(0).randbytes(240 * 240 * 4)
        data = QMimeData()
        for kind in ("png", "bmp"):
            file = QBuffer()
            QImage(pixels, 240, 240, QImage.Format.Format_ARGB32).save(file, kind)
            data.setData(f"image/{kind}", file.data())
        data.setText("old café")
        data.setHtml("<b>old</b>")
        data.setData("application/x-notepad", b"\0\xffown")
        self.clipboard.setMimeData(data)

    def copy_late(self, seconds):
        """As a browser does, which answers at once and copies in another process."""
        self.on_copy = lambda: QTimer.singleShot(round(1000 * seconds), self.copy)

    def copy_lines(self):
        """As a code editor does, whether or not the line is selected."""
        self.on_copy = lambda: self.clipboard.setText(f"{self.toPlainText()}\n")

    def contents(self):
        data = self.clipboard.mimeData()
        forms = [form for form in data.formats() if "/" in form and "x-qt-image" not in form]
        return {form: hashlib.sha256(data.data(form).data()).hexdigest() for form in forms}

    def keyPressEvent(self, event):
        if event.key() not in (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt):
            self.keys.append(QKeySequence(event.keyCombination()).toString())
        time.sleep(sum(seconds for keys, seconds in self.delays.items() if event.matches(keys)))
        if self.on_copy and event.matches(QKeySequence.StandardKey.Copy):
            self.on_copy()
        elif self.keys[-1:] == ["Ctrl+Shift+V"]:
            self.paste()
        else:
            super().keyPressEvent(event)

    def _hear_change(self):
        if self.eager:
            self.seen.append(self.clipboard.text())


def notepad():
    pad = Notepad()
    pad.resize(420, 240)
    pad.show()
    obey({"pad": pad, "clipboard": pad.clipboard})
    QApplication.exec()
    pad.clipboard.clear()


def inkshift(folder, popup=False):
    """The real program, with no models and a fake microphone."""
    from tests.workers.dictation import fakes
    from tests.workers.fake_engine import FakeEngine
    from ui.anywhere import clipboard_transfer as transfer
    from ui.application import run
    from ui.dictation.controls import SpeechServices
    from ui.scoring.live import LiveScores
    from ui.window import Window

    def begin():
        (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, Window))
        integration = window.anywhere.integration
        names = {
            "window": window,
            "integration": integration,
            "actions": integration.shortcut_actions,
        }
        names |= {
            "popup": integration.shortcut_actions.popup,
            "note": integration.shortcut_actions.note,
        }
        obey(
            {**globals(), **names, "transfer": transfer, "preferences": window.dialogs._preferences}
        )

    LiveScores.rescore = lambda live: None
    original = Window.begin
    Window.begin = lambda window, file: (original(window, file), QTimer.singleShot(0, begin))
    speech = SpeechServices(partial(fakes.recording, folder), partial(fakes.recogniser, folder))
    sys.exit(run(None, partial(FakeEngine, folder), speech, popup=bool(popup)))


if __name__ == "__main__":
    application = QApplication(["program"])
    if sys.argv[1] == "notepad":
        notepad()
    else:
        inkshift(Path(sys.argv[2]), *sys.argv[3:])
