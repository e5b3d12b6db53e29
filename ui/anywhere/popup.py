"""A rewrite of another program's selection, in the window's own result view."""

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QCursor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from assistant.workers.client import Worker
from ui.anywhere.floating import Floating
from ui.buttons import Button, Look
from ui.commands import ReviewActions
from ui.review.result_view import ResultView
from ui.review.review import Review
from ui.review.sentence import Status
from ui.review.undoing import Undoing
from ui.styles.picker import StylePicker
from ui.styles.selection import StyleSelection
from ui.widgets import Rule, command, keys
from ui.writing.editor import Editor

_SIZE = QSize(860, 320)
_PANEL_HEIGHT, _TALLER = 290, 560  # a sentence's alternatives, and the popup with them
_GAP = QPoint(16, 20)  # from the pointer, so that no button comes up under it


class Popup(Floating):
    """Emits `confirmed` or `dismissed` once for each `open`, and is in sight until `put_away`."""

    confirmed = Signal(str, Review, bool)  # the whole text, and whether it is only to be copied
    dismissed = Signal()

    def __init__(self, worker: Worker, styles: StyleSelection) -> None:
        super().__init__(Qt.WindowType.Dialog)
        self.setWindowTitle("Inkshift")
        self.setAccessibleName("The selection, rewritten")
        self.is_open = False
        self._styles = styles
        self._source = ""
        self._has_grown = False
        self.original = Editor()  # never shown; the other program has the text in sight
        self.original.setParent(self)
        self.original.hide()
        self.commands = commands = ReviewActions(self)
        self.view = ResultView(self.original, commands, worker)
        self.picker = StylePicker(styles)
        self._dismiss_action = command(self, "Cancel", "Esc")
        undo = command(self, "Undo", QKeySequence.StandardKey.Undo, repeats=True)
        redo = command(self, "Redo", QKeySequence.StandardKey.Redo, repeats=True)
        confirm = command(self, "Confirm", "Ctrl+Return", "Ctrl+Enter")
        Undoing(self.original, self.view, undo, redo)
        commands.stop.setShortcuts([])
        for rank, action in enumerate(commands.picks[:9], 1):
            action.setShortcuts([*action.shortcuts(), QKeySequence(str(rank))])
        self.addActions([*commands.all(), self._dismiss_action, undo, redo, confirm])
        self.copy_button = Button(commands.copy, "Copy", "copy")
        self.replace_button = Button(commands.replace, "Replace", "check", Look.PRIMARY)
        self.replace_button.setToolTip(f"Replace the selection ({keys('Return')})")
        self.view.download_button.setText("&Download")
        self._arrange()
        for signal, slot in (
            (self._dismiss_action.triggered, self._dismiss),
            (confirm.triggered, self._confirm),
            (commands.copy.triggered, lambda: self._finish(only_copies=True)),
            (commands.replace.triggered, lambda: self._finish(only_copies=False)),
            (styles.changed, lambda: self.view.rewriting.reconsider(styles.options())),
            (self.view.changed, self._refresh),
            (self.view.rewriting.finished, self._show_doubtful),
            (self.view.rewriting.told, self.view.status.setText),
        ):
            signal.connect(slot)

    def open(self, *, can_replace: bool, message: str = "") -> None:
        """With nothing in it yet."""
        self.put_away()
        if self.windowHandle() and QGuiApplication.focusWindow() is self.windowHandle():
            # Qt has missed that the hidden popup lost the focus, so would not notice it come back.
            self.destroy()
        self.is_open, self._has_grown = True, False
        self.replace_button.setVisible(can_replace)
        self.copy_button.restyle(Look.PLAIN if can_replace else Look.PRIMARY)
        self.view.idle_message = "", message
        self.view.refresh()
        self.move(QCursor.pos() + _GAP)
        self._fit(_SIZE)
        self.show()
        self.raise_()
        self.activateWindow()
        self.setFocus()

    def rewrite(self, text: str) -> None:
        if self.is_open:
            self._source = text
            self.original.load(text)
            # As a selection, so that even quoted lines are rewritten if there is nothing else.
            whole = self.original.cursor_over(0, self.original.document().characterCount())
            self.view.rewriting.start(self._styles.options(), whole)

    def put_away(self) -> None:
        self.is_open = False
        self.hide()
        self.view.rewriting.clear()
        self._source = ""
        self.original.load("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            self._confirm()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.view.cycle(1 if event.key() == Qt.Key.Key_Down else -1)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._dismiss()

    def _refresh(self) -> None:
        if self.replace_button.isHidden():
            self.commands.replace.setEnabled(False)
        if self.original is self.focusWidget():
            self.setFocus()
        if self.view.panel.isVisible() and not self._has_grown:
            self._has_grown = True
            self._fit(self.size().expandedTo(QSize(0, _TALLER)))

    def _show_doubtful(self) -> None:
        """Enter is one key away, so a doubt must be in sight before it is pressed."""
        review = self.view.rewriting.review
        if review and review.current is None and review.counts[Status.DOUBTFUL]:
            self.view.refresh()
            self.commands.next_doubtful.trigger()

    def _confirm(self) -> None:
        if self.commands.copy.isEnabled():
            self._finish(only_copies=self.replace_button.isHidden())

    def _finish(self, *, only_copies: bool) -> None:
        if self.is_open and (review := self.view.rewriting.review):
            self.is_open = False
            text = self.view.editor.text()
            if text == self.original.text():
                text = self._source
            elif "\r\n" in self._source:
                text = text.replace("\n", "\r\n")
            self.confirmed.emit(text, review, only_copies)

    def _dismiss(self) -> None:
        if self.is_open:
            self.is_open = False
            self.dismissed.emit()

    def _fit(self, size: QSize) -> None:
        screen = QGuiApplication.screenAt(QCursor.pos()) or self.screen()
        room = (self.screen() if self.isVisible() else screen).availableGeometry()
        self.resize(size.boundedTo(room.size() * 0.9))
        frame = self.frameGeometry()
        left = min(frame.left(), room.right() - frame.width())
        top = min(frame.top(), room.bottom() - frame.height())
        self.move(max(left, room.left()), max(top, room.top()))

    def _arrange(self) -> None:
        row = QHBoxLayout()
        row.setContentsMargins(24, 8, 16, 8)
        row.setSpacing(8)
        row.addWidget(self.picker)
        row.addWidget(self.view.doubtful_button)
        row.addStretch(1)
        row.addWidget(Button(self._dismiss_action, "Cancel", look=Look.QUIET))
        row.addWidget(self.copy_button)
        row.addWidget(self.replace_button)
        self.view.panel.allow_height(_PANEL_HEIGHT)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(row)
        layout.addWidget(Rule())
        layout.addWidget(self.view, 1)
        layout.addWidget(self.view.panel, 2)
