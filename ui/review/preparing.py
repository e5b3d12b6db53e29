"""Has the sentence at the caret rewritten while the writer pauses, in case they ask for it."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from assistant.userdata.options import Options
from assistant.workers.client import Job, Worker
from assistant.workers.messages import Prepare
from ui.review.rewriting import Phase, Rewriting
from ui.writing.editor import Editor
from ui.writing.positions import Positions

_PAUSE_MILLISECONDS = 1200
_LONGEST_TEXT = 50_000  # characters; finding the sentence in more would cost more than it saves


class Preparing(QObject):
    """Begins once a rewrite has loaded the model, and rests while `is_busy`."""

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
        rewriting.changed.connect(self._follow_rewriting)
        editor.edited.connect(self._follow_edit)

    def stop(self) -> None:
        self._pause.stop()
        if self._job:
            self._job.cancel()
        self._job = None

    def _follow_rewriting(self) -> None:
        self._has_begun = self._has_begun or self._rewriting.review is not None

    def _follow_edit(self) -> None:
        self.stop()
        if self._has_begun:
            self._pause.start()

    def _send(self) -> None:
        editor, is_rewriting = self._editor, self._rewriting.phase is not Phase.IDLE
        if is_rewriting or self._is_busy() or editor.document().characterCount() > _LONGEST_TEXT:
            return
        text = editor.text()
        caret = Positions(text).offset_at(editor.textCursor().position())
        self._job = self._worker.submit(Prepare(text, self._options(), caret))
