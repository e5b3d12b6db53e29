"""The one place where the window is wired to the workers and the user's data."""

import gc
import signal
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from assistant.paths import RESOURCES, data_folder, make_private_folder
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.drafts.store import DraftStore
from assistant.userdata.upgrade import upgrade
from assistant.workers.client import Worker
from assistant.workers.messages import EngineFactory
from assistant.workers.server import real_engine
from ui.dictation.controls import REAL_SPEECH, SpeechServices
from ui.documents.open_file import OpenFile
from ui.instance import Instance
from ui.preferences import Preferences
from ui.state import WindowState
from ui.window import Window
from ui.wording import sentence

_REST_SECONDS = 15 * 60  # after which the rewriting models are unloaded, until the next typing


def build_window(
    worker: Worker, scoring_worker: Worker, speech: SpeechServices = REAL_SPEECH
) -> Window:
    """Scoring has a process of its own, so that a long rewrite does not hold up the underlines."""
    state = WindowState(data_folder() / "window.json")
    news: list[str] = []
    upgrade(news.append)  # before anything reads the settings or the styles
    preferences = Preferences()
    window = Window(worker, scoring_worker, ChoiceStore(), DraftStore(), preferences, state, speech)
    if news:
        window.notice.about_preferences(
            " ".join(sentence(each) for each in (*news, preferences.problem) if each)
        )
    return window


def run(
    file: OpenFile | Path | None,
    make_engine: EngineFactory = real_engine,
    speech: SpeechServices = REAL_SPEECH,
    *,
    popup: bool = False,
) -> int:
    """A bare path is a recording. For a `popup`, the window keeps out of the way."""
    application = QApplication.instance() or QApplication(["inkshift"])
    QApplication.setApplicationName("Inkshift")
    QApplication.setDesktopFileName("inkshift")  # Wayland takes the icon from that entry.
    QApplication.setWindowIcon(QIcon(str(RESOURCES / "icons" / "inkshift.svg")))
    # Python's own handler for Ctrl+C cannot run while Qt waits for events.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    with suppress(OSError):  # Whatever then fails to save says so.
        make_private_folder(data_folder())
    with closing(Instance(data_folder())) as instance:
        path = file.path if isinstance(file, OpenFile) else file
        if not instance.claim_or_hand_over(path, popup=popup):
            return 0
        with (
            closing(Worker(make_engine, rest_seconds=_REST_SECONDS)) as worker,
            closing(Worker(make_engine)) as scoring_worker,
        ):
            window = build_window(worker, scoring_worker, speech)
            instance.called.connect(window.answer_launch)
            instance.popup_asked.connect(window.anywhere.pop_up)
            if not popup:
                window.show()
                window.welcome_once()  # once the panes have their widths
            QTimer.singleShot(0, window, partial(window.begin, file))
            if popup:
                QTimer.singleShot(0, window, window.anywhere.begin_with_popup)
            # A full collection would otherwise walk all of Qt's classes while the user types.
            gc.freeze()
            return application.exec()
