"""The main window: lays out the parts and connects them."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QMessageBox, QSplitter, QVBoxLayout, QWidget

from assistant.choices.store import ChoiceStore
from assistant.options import Options
from assistant.worker.client import Worker
from ui.choosing import Choosing
from ui.commands import Commands
from ui.editor import Editor
from ui.files import Files
from ui.panel import Panel
from ui.preferences import Preferences
from ui.rewriting import Phase, Rewriting
from ui.toolbar import Toolbar

SAMPLE = (
    "cant make it tmrw, tell Priya its $4,200 not $420\n\n"
    "the new numbers look kinda off tbh. can u double check em before friday?\n"
)
_STATUS_MILLISECONDS = 6000


class Window(QMainWindow):
    def __init__(
        self, worker: Worker, store: ChoiceStore, preferences: Preferences, styles: list[str]
    ) -> None:
        super().__init__()
        self._preferences = preferences
        self._privacy = f"Your choices are kept only on this computer, in {store.path}"
        self._save_problem = ""
        self.commands = Commands(self)
        self.toolbar = Toolbar(self.commands.rewrite, styles, preferences.options())
        self.editor = Editor()
        self.panel = Panel(self.commands)
        self.files = Files(self.editor)
        self.rewriting = Rewriting(self.editor, worker)
        self.choosing = Choosing(self.editor, self.rewriting, store)
        self._arrange()
        self._connect_editing()
        self._connect_rewriting()
        self._show_name()
        self._refresh()
        self.editor.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.may_discard())
        if event.isAccepted():
            self.rewriting.clear()

    def _arrange(self) -> None:
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.editor)
        splitter.addWidget(self.panel)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([580, 420])
        central = QWidget()
        layout = QVBoxLayout(central)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.toolbar)
        layout.addWidget(splitter, 1)
        self.setCentralWidget(central)
        self.statusBar().setSizeGripEnabled(False)
        self.resize(QSize(1080, 700).boundedTo(self.screen().availableSize()))

    def _connect_editing(self) -> None:
        commands, editor = self.commands, self.editor
        for action, slot in (
            (commands.new, self.files.new),
            (commands.open, self.files.open),
            (commands.save, self.files.save),
            (commands.save_as, self.files.save_as),
            (commands.quit, self.close),
            (commands.undo, editor.undo),
            (commands.redo, editor.redo),
            (commands.cut, editor.cut),
            (commands.copy, editor.copy),
            (commands.paste, editor.paste),
            (commands.select_all, editor.selectAll),
            (commands.sample, self._try_sample),
            (commands.about, self._about),
        ):
            action.triggered.connect(slot)
        for action, available in (
            (commands.undo, editor.undoAvailable),
            (commands.redo, editor.redoAvailable),
            (commands.cut, editor.copyAvailable),
            (commands.copy, editor.copyAvailable),
        ):
            action.setEnabled(False)
            available.connect(action.setEnabled)
        editor.copyAvailable.connect(self.toolbar.name_target)
        editor.modificationChanged.connect(self.setWindowModified)
        self.files.loaded.connect(self._begin_document)
        self.files.saved.connect(self._show_name)

    def _connect_rewriting(self) -> None:
        commands, choosing = self.commands, self.choosing
        for action, slot in (
            (commands.rewrite, self._rewrite),
            (commands.cancel, self.rewriting.cancel),
            (commands.download, self.rewriting.install),
            (commands.previous, partial(choosing.move, -1)),
            (commands.next, partial(choosing.move, 1)),
            (commands.skip, choosing.skip),
            (commands.switch_focus, self._switch_focus),
        ):
            action.triggered.connect(slot)
        for pick, action in enumerate(commands.apply):
            action.triggered.connect(partial(self._apply, pick))
        self.panel.cards.picked.connect(self._apply)
        self.panel.cards.moved.connect(choosing.move)
        self.toolbar.changed.connect(self._reconsider)
        choosing.dropped.connect(self._tell_dropped)
        choosing.save_failed.connect(self._tell_save_failed)
        for changed in (self.rewriting.changed, choosing.changed, self.editor.textChanged):
            changed.connect(self._refresh)

    def _refresh(self) -> None:
        commands, phase, review = self.commands, self.rewriting.phase, self.rewriting.review
        current = self.choosing.current
        candidates = len(current.result.candidates) if current else 0
        empty = self.editor.document().isEmpty()
        focused = self.focusWidget()

        commands.rewrite.setEnabled(not empty and phase is not Phase.INSTALLING)
        commands.cancel.setEnabled(phase is not Phase.IDLE)
        for action in (commands.previous, commands.next):
            action.setEnabled(review is not None and len(review.pending) > 1)
        commands.skip.setEnabled(current is not None)
        for pick, action in enumerate(commands.apply):
            action.setVisible(pick < candidates)

        if candidates and self._preferences.first_time("choices"):
            self.panel.note.setText(self._privacy)
            self.panel.note.show()
        self.panel.present(self.rewriting, editor_empty=empty, problem=self._save_problem)
        self.editor.highlight(current.span if current else None)
        # Qt hands the keyboard to an arbitrary neighbour when the focused widget is hidden.
        if focused is self.panel:
            self._refocus(from_cards=True)
        elif focused and focused is not self.focusWidget():
            self._refocus(from_cards=self.panel.cards.isAncestorOf(focused))

    def _refocus(self, *, from_cards: bool) -> None:
        if from_cards and self.choosing.current:
            self.panel.cards.focus_card(0)
        elif from_cards and self.rewriting.phase is Phase.REWRITING:
            # An Enter meant for the next card must not land in the text.
            self.panel.setFocus()
        else:
            self.editor.setFocus()

    def _rewrite(self) -> None:
        if not self.editor.text().strip():
            self.statusBar().showMessage("Write something first.", _STATUS_MILLISECONDS)
            return
        self._save_problem = ""
        self.panel.note.hide()
        self.rewriting.start(self.toolbar.options())

    def _reconsider(self, options: Options) -> None:
        self._preferences.remember(options)
        self.rewriting.reconsider(options)

    def _apply(self, pick: int) -> None:
        self._save_problem = ""
        self.choosing.apply(pick)

    def _try_sample(self) -> None:
        self.editor.insertPlainText(SAMPLE)
        self.editor.setFocus()
        self._rewrite()

    def _switch_focus(self) -> None:
        if not self.editor.hasFocus():
            self.editor.setFocus()
        elif self.choosing.current:
            self.panel.cards.focus_card(0)
        elif self.rewriting.phase is Phase.ASKING:
            self.panel.download_button.setFocus()
        elif self.panel.sample_button.isVisible():
            self.panel.sample_button.setFocus()

    def _begin_document(self) -> None:
        self._save_problem = ""
        self.rewriting.clear()
        self.statusBar().clearMessage()
        self._show_name()

    def _show_name(self) -> None:
        self.setWindowTitle(f"{self.files.name}[*] – Inkshift")

    def _tell_dropped(self) -> None:
        message = "You edited a sentence, so its suggestion was dropped."
        self.statusBar().showMessage(message, _STATUS_MILLISECONDS)

    def _tell_save_failed(self, reason: str) -> None:
        self._save_problem = f"The rewrite was applied, but your choice was not kept: {reason}"

    def _about(self) -> None:
        text = (
            "Inkshift changes how you sound, never what you said, and works offline.\n\n"
            f"{self._privacy}\n\nThe command “inkshift choices forget” erases them."
        )
        box = QMessageBox(QMessageBox.Icon.NoIcon, "About Inkshift", text, parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()
