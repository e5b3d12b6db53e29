"""Files that come from outside: dropped on the window, or handed over by a second launch."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from ui.documents.files import Files

_RETRY_MILLISECONDS = 200


class IncomingFiles(QObject):
    def __init__(self, files: Files, *drop_targets: QWidget) -> None:
        super().__init__(files)
        self._files = files
        self._waiting: list[Path] = []
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._open_next)
        for target in drop_targets:
            target.setAcceptDrops(True)
            target.installEventFilter(self)

    def receive(self, path: Path) -> None:
        """Opens it later, so that its sender does not wait while the user is asked to save."""
        self._waiting.append(path)
        self._timer.start(0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        names = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if not names:
            return False
        # A file manager would delete a file that it took to have been moved.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self.receive(Path(names[0]))
        return True

    def _open_next(self) -> None:
        # An open question is about the present text, which must not change under it.
        if self._waiting and not QApplication.activeModalWidget():
            self._files.open(self._waiting.pop(0))
        if self._waiting:
            self._timer.start(_RETRY_MILLISECONDS)
