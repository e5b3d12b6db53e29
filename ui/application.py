"""The one place where the window is wired to the worker and the user's data."""

import signal
from contextlib import closing

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from assistant.choices.store import ChoiceStore
from assistant.paths import RESOURCES, data_folder
from assistant.styles.pool import style_names
from assistant.worker.client import Worker
from assistant.worker.server import real_engine
from ui.preferences import Preferences
from ui.textfile import TextFile
from ui.window import Window


def build_window(worker: Worker) -> Window:
    preferences = Preferences(data_folder() / "window.ini")
    return Window(worker, ChoiceStore(), preferences, style_names())


def run(file: TextFile | None) -> int:
    application = QApplication(["inkshift"])
    application.setApplicationName("Inkshift")
    application.setWindowIcon(QIcon(str(RESOURCES / "icons" / "inkshift.svg")))
    # Python's own handler for Ctrl+C cannot run while Qt waits for events.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with closing(Worker(real_engine)) as worker:
        window = build_window(worker)
        if file:
            window.files.load(file)
        window.show()
        return application.exec()
