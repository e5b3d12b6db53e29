"""Gets ahead of Rewrite: loads the model as the writer types, and in a pause has the sentence at
the caret rewritten."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic

from PySide6.QtCore import QObject, QTimer

from assistant.userdata.options import Options
from assistant.workers.client import Job, Worker
from assistant.workers.messages import Load, Prepare
from ui.review.rewriting import Phase, Rewriting
from ui.writing.editor import Editor
from ui.writing.positions import Positions

_PAUSE_MILLISECONDS = 1200
_LOAD_MILLISECONDS = 300  # from the first edit; further typing does not put it off
_LOAD_AGAIN_SECONDS = 30  # It costs nothing if the model is loaded, and keeps that from resting.
_LONGEST_TEXT = 50_000  # characters; finding the sentence in more would cost more than it saves


class Preparing(QObject):
    """Rewrites nothing until the user has, and does nothing while `is_busy`."""

    def __init__(
        self,
        editor: Editor,
        rewriting: Rewriting,
        worker: Worker,
        options: Callable[[], Options],
        is_busy: Callable[[], bool],
    ) -> None:
        super().__init__(editor)
        self._editor, self._rewriting, self._worker = editor, rewriting, worker
        self._options, self._is_busy = options, is_busy
        self._has_begun = False
        self._job: Job | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._send)
        self._next_load = monotonic()
        self._load_soon = QTimer(self, singleShot=True, interval=_LOAD_MILLISECONDS)
        self._load_soon.timeout.connect(self._load)
        rewriting.changed.connect(self._follow_rewriting)
        editor.edited.connect(self._follow_edit)

    def stop(self) -> None:
        self._load_soon.stop()
        self._stop_rewriting()

    def _stop_rewriting(self) -> None:
        self._pause.stop()
        if self._job:
            self._job.cancel()
        self._job = None

    def _follow_rewriting(self) -> None:
        self._has_begun = self._has_begun or self._rewriting.review is not None

    def _follow_edit(self) -> None:
        self._stop_rewriting()
        if self._has_begun:
            self._pause.start()
        if monotonic() >= self._next_load and not self._load_soon.isActive():
            self._load_soon.start()

    def _load(self) -> None:
        if self._is_busy():
            self._load_soon.start()
        elif self._editor.mirror.words:
            self._next_load = monotonic() + _LOAD_AGAIN_SECONDS
            # It is never cancelled, or a slow load would be taken for a stuck job and begun anew.
            self._worker.submit(Load(self._options()))

    def _send(self) -> None:
        editor, is_rewriting = self._editor, self._rewriting.phase is not Phase.IDLE
        if is_rewriting or self._is_busy() or editor.document().characterCount() > _LONGEST_TEXT:
            return
        text = editor.text()
        caret = Positions(text).offset_at(editor.textCursor().position())
        options = replace(self._options(), candidates=1)  # as Rewrite will ask
        self._job = self._worker.submit(Prepare(text, options, caret))
