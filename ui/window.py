"""The main window: lays out the parts and connects them."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSplitter, QVBoxLayout, QWidget

from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.drafts.store import DraftStore
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from ui.anywhere.controls import AnywhereControls
from ui.anywhere.services import WindowServices
from ui.colours import legible
from ui.commands import Commands
from ui.dialogs import Dialogs
from ui.dictation.controls import DictationControls, SpeechServices
from ui.documents.arrivals import Arrivals
from ui.documents.files import Files
from ui.documents.open_file import OpenFile
from ui.documents.recent import RecentFiles
from ui.documents.recovery import Recovery
from ui.history.controls import HistoryControls
from ui.learning.controls import LearningControls
from ui.notice_bar import NoticeBar
from ui.preferences import Preferences
from ui.review.controls import ReviewControls
from ui.review.preparing import Preparing
from ui.scoring.gauge import Gauge
from ui.scoring.live import LiveScores
from ui.state import WindowState
from ui.styles.controls import StyleControls
from ui.toolbar import Toolbar
from ui.writing.edit_menu import EditMenu
from ui.writing.editor import Editor
from ui.writing.find_bar import FindBar
from ui.writing.word_count import WordCount
from ui.writing.zoom import Zoom

_STATUS_MILLISECONDS = 6000


class Window(QMainWindow):
    def __init__(
        self,
        worker: Worker,
        scoring_worker: Worker,
        choices: ChoiceStore,
        drafts: DraftStore,
        preferences: Preferences,
        state: WindowState,
        speech: SpeechServices,
    ) -> None:
        super().__init__()
        self.setPalette(legible(QApplication.palette()))
        self._state = state
        self.commands = commands = Commands(self)
        self.editor = editor = Editor()
        self.styles = StyleControls(self, editor, worker, preferences, self._options)
        self.toolbar = Toolbar(commands, self.styles.bar, preferences)
        self.notice = NoticeBar()
        self.find_bar = FindBar(editor, commands)
        self.word_count = WordCount(editor)
        self.edit_menu = EditMenu(editor, commands)
        self.files = Files(editor, commands)
        self.recovery = Recovery(editor, self.files, drafts)
        self.review = ReviewControls(editor, commands, worker, choices, preferences, self._options)
        self.learning = LearningControls(
            self, self.styles, self.review.recording, worker, choices, state, self.toolbar.options
        )
        self.history = HistoryControls(self, self.review, preferences)
        self.live = LiveScores(editor, scoring_worker, commands.underlines, self._options)
        self.gauge = Gauge(self.live)
        self.dictation = DictationControls(
            self, editor, speech, worker, preferences, self.toolbar.options
        )
        self.anywhere = AnywhereControls(
            WindowServices(
                self,
                commands,
                worker,
                preferences,
                self.toolbar.options,
                self.styles.selection,
                self.review.recording,
                self.dictation,
            )
        )
        self.dialogs = Dialogs(
            self,
            commands,
            self.review,
            preferences,
            worker,
            scoring_worker,
            self.dictation.microphones,
            self.anywhere,
        )
        self._preparing = Preparing(
            editor, self.review.rewriting, worker, self._options, self._is_dictating
        )
        self._arrivals = Arrivals(self.files, self, editor.viewport())
        self._recent = RecentFiles(commands.recent, self.files, state)
        self._zoom = Zoom(editor, commands, state)
        self._splitter = QSplitter(childrenCollapsible=False)
        self._arrange()
        self._connect(preferences)
        self._show_name()
        editor.setFocus()

    def begin(self, file: OpenFile | Path | None) -> None:
        """What waits until the window is on screen. A recovered draft comes before `file`."""
        self.recovery.recover()
        if isinstance(file, OpenFile):
            self.files.switch_to(file)
        elif file:
            self.files.open(file)
        self.live.rescore()
        self.anywhere.begin()

    def answer_launch(self, file: Path | None) -> None:
        self.anywhere.show_window()
        if file:
            self._arrivals.receive(file)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationPaletteChange:
            self.setPalette(legible(QApplication.palette()))
        elif event.type() == QEvent.Type.WindowActivate:
            self.toolbar.refresh()  # The command line may have made or removed a style.
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.find_bar.isVisible():
            self.find_bar.dismiss()
        elif not (event.key() == Qt.Key.Key_Escape and self.dictation.escape(event)):
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        # Only the title bar's button leaves it in the tray. Quit and logging out do not.
        if event.spontaneous() and self.anywhere.hide_in_tray():
            event.ignore()
            return
        may_stop = self.styles.may_quit() and self.learning.may_quit()
        event.setAccepted(may_stop and self.files.may_discard())
        if event.isAccepted():
            self.anywhere.close()
            self.dialogs.close()
            self.history.close()
            self.dictation.close()
            self.live.stop()
            self._preparing.stop()
            self.review.clear()
            self.review.recording.wait()
            self.recovery.erase()
            self.styles.close()
            self.learning.close()
            self._state.underlines = self.commands.underlines.isChecked()
            self._state.geometry = self.saveGeometry().data().hex()
            self._state.splitter = self._splitter.saveState().data().hex()
            self._state.save()

    def _arrange(self) -> None:
        self.toolbar.add_button(self.dictation.button)
        bars = self.learning.prompt, self.find_bar, self.dictation.bar
        self._splitter.addWidget(_column(self.notice, self.editor, *bars))
        self._splitter.addWidget(self.review.panel)
        self._splitter.setStretchFactor(0, 1)
        self._splitter.setSizes([560, 450])
        self.setCentralWidget(_column(self.toolbar, self._splitter))
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addPermanentWidget(self.styles.indicator)
        self.statusBar().addPermanentWidget(self.learning.indicator)
        self.statusBar().addPermanentWidget(self.gauge)
        self.statusBar().addPermanentWidget(self.word_count)
        self.resize(QSize(1080, 700).boundedTo(self.screen().availableSize()))
        self.restoreGeometry(QByteArray.fromHex(self._state.geometry.encode(errors="ignore")))
        self._splitter.restoreState(
            QByteArray.fromHex(self._state.splitter.encode(errors="ignore"))
        )
        self.commands.underlines.setChecked(self._state.underlines)

    def _connect(self, preferences: Preferences) -> None:
        for signal, slot in (
            (self.commands.quit.triggered, self.close),
            (self.editor.copyAvailable, self.toolbar.name_target),
            (self.editor.modificationChanged, self.setWindowModified),
            (self.files.loaded, self._begin_document),
            (self.files.loaded, self.dictation.session.cancel),
            (self.files.audio_opened, self.dictation.session.transcribe),
            (self.files.saved, self._show_name),
            (self.files.saved, self.notice.withdraw),
            (self.toolbar.changed, self._reconsider),
            (self.toolbar.changed, self.dialogs.refresh),
            (self.toolbar.changed, self.learning.prompt.follow),
            (self.dialogs.preferences_changed, self.toolbar.refresh),
            (self.dialogs.preferences_changed, self._reconsider),
            (self.dialogs.preferences_changed, self.live.rescore),
            (self.review.focus_passed, self.toolbar.style_picker.setFocus),
            (self.review.told, self._tell),
            (self.history.forgotten, self.styles.selection.relearned),
            (self.history.told, self._tell),
            (self.history.glossary_changed, self.dialogs.refresh),
            (self.history.glossary_changed, self.dialogs.preferences_changed),
            (self.dictation.told, self._tell),
            (self._zoom.told, self._tell),
            (self.recovery.told, self.notice.about_text),
            (self.styles.told, self._tell),
            (self.styles.selection.noticed, self.notice.about_style),
            (self.styles.selection.changed, self._follow_style),
            (preferences.troubled, self.notice.about_preferences),
        ):
            signal.connect(slot)
        self.files.may_interrupt = self.dictation.may_interrupt
        self.notice.about_preferences(preferences.problem)
        self.notice.about_style(self.styles.selection.notice)
        self._follow_style()

    def _options(self) -> Options:
        return replace(self.toolbar.options(), outline=self.files.file.document.outline)

    def _is_dictating(self) -> bool:
        return self.dictation.session.is_busy

    def _reconsider(self) -> None:
        self.review.rewriting.reconsider(self._options())

    def _follow_style(self) -> None:
        self.live.allow_informal(self.styles.selection.allows_informal)

    def _begin_document(self) -> None:
        self.review.clear()
        self.live.restart()
        self.notice.withdraw()
        self.statusBar().clearMessage()
        self._show_name()

    def _show_name(self) -> None:
        # Qt takes one "[*]" for the place of the modified mark, and two for the text itself.
        self.setWindowTitle(f"{self.files.file.name.replace('[*]', '[*][*]')}[*] – Inkshift")
        self.setWindowModified(self.editor.document().isModified())

    def _tell(self, message: str) -> None:
        self.statusBar().showMessage(message, _STATUS_MILLISECONDS)


def _column(*widgets: QWidget) -> QWidget:
    """The second widget takes the height that the others leave."""
    column = QWidget()
    layout = QVBoxLayout(column)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(0)
    for widget in widgets:
        layout.addWidget(widget)
    layout.setStretch(1, 1)
    return column
