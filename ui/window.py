"""The main window: lays out the parts and connects them."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QVBoxLayout, QWidget

from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.drafts.store import DraftStore
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from ui.anywhere.controls import AnywhereControls
from ui.anywhere.services import WindowServices
from ui.buttons import Look
from ui.colours import legible
from ui.commands import Commands
from ui.dialogs import Dialogs
from ui.dictation.controls import DictationControls, SpeechServices
from ui.documents.files import Files
from ui.documents.incoming import IncomingFiles
from ui.documents.open_file import OpenFile
from ui.documents.recent import RecentFiles
from ui.documents.recovery import Recovery
from ui.help.controls import HelpControls
from ui.history.controls import HistoryControls
from ui.learning.controls import LearningControls
from ui.notice_bar import NoticeBar
from ui.panes import Panes
from ui.preferences import Preferences
from ui.review.controls import ReviewControls
from ui.review.preparing import Preparing
from ui.scoring.fixes import Fixes
from ui.scoring.gauge import Gauge
from ui.scoring.live import LiveScores
from ui.state import WindowState
from ui.styles.controls import StyleControls
from ui.themes import Themes
from ui.toolbar import Toolbar
from ui.writing.caret import Blinking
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
        self._state = state
        self.commands = commands = Commands(self)
        self.themes = Themes(commands.theme, state)
        self.setPalette(legible(QApplication.palette()))
        self.editor = editor = Editor()
        self.styles = StyleControls(self, editor, worker, preferences, self._options, self._place)
        selection = self.styles.selection
        self.notice = NoticeBar()
        self.find_bar = FindBar(editor, commands)
        self.word_count = WordCount(editor)
        self.files = Files(editor, commands)
        self.review = ReviewControls(editor, commands, worker, choices, preferences, self._options)
        self.recovery = Recovery(editor, self.files, self.review.rewriting, drafts, self._options)
        self.edit_menu = EditMenu(editor, self.review.view.editor, commands)
        self.learning = LearningControls(
            self, self.styles, self.review.recording, worker, choices, state, selection.options
        )
        self.history = HistoryControls(self, self.review, preferences)
        self.live = LiveScores(editor, scoring_worker, self._options)
        self.fixes = Fixes(editor, self.live, commands, self.edit_menu.context_menu, preferences)
        self.gauge = Gauge(self.live, commands.underlines)
        self.dictation = DictationControls(
            self, editor, speech, worker, preferences, selection.options
        )
        self.toolbar = Toolbar(
            editor, commands, selection, self.styles.actions.menu, self.dictation.button
        )
        self.anywhere = AnywhereControls(
            WindowServices(
                self,
                commands,
                worker,
                preferences,
                selection,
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
        self._arrivals = IncomingFiles(
            self.files, self, editor.viewport(), self.review.view.editor.viewport()
        )
        self._recent = RecentFiles(commands.recent, self.files, state)
        self._zoom = Zoom((editor, self.review.view.editor), commands, state)
        self.blinking = Blinking((editor, self.review.view.editor), self)
        self.panes = Panes(
            editor, self.review, (self.find_bar, self.dictation.bar), (self.gauge, self.word_count)
        )
        self.help = HelpControls(
            self, commands, self.panes.result_side, self.review.rewriting, worker, preferences
        )
        self._arrange()
        self._connect(preferences)
        self._follow_file()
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

    def welcome_once(self) -> None:
        self.help.welcome_once(self._state)

    def answer_launch(self, file: Path | None) -> None:
        self.anywhere.show_window()
        if file:
            self._arrivals.receive(file)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationPaletteChange:
            self.setPalette(legible(QApplication.palette()))
        elif event.type() == QEvent.Type.WindowActivate:
            self._follow_preferences()  # The command line may have made or removed a style.
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.find_bar.isVisible():
            self.find_bar.dismiss()
        elif event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif not self.dictation.escape(event):
            self.review.view.open_sentence(None)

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
            self.help.close()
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
            self._state.splitter = self.panes.splitter.saveState().data().hex()
            self._state.save()

    def _arrange(self) -> None:
        self.setCentralWidget(central := QWidget())
        column = QVBoxLayout(central)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        # Below the panes, where one that appears moves no button from under the pointer.
        for widget in (
            self.toolbar,
            self.panes,
            self.notice,
            self.history.offer,
            self.learning.prompt,
        ):
            column.addWidget(widget, int(widget is self.panes))
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addPermanentWidget(self.styles.indicator)
        self.statusBar().addPermanentWidget(self.learning.indicator)
        self.resize(QSize(1080, 700).boundedTo(self.screen().availableSize()))
        self.restoreGeometry(QByteArray.fromHex(self._state.geometry.encode(errors="ignore")))
        splitter = self.panes.splitter
        splitter.restoreState(QByteArray.fromHex(self._state.splitter.encode(errors="ignore")))
        splitter.setHandleWidth(1)
        self.commands.underlines.setChecked(self._state.underlines)

    def _connect(self, preferences: Preferences) -> None:
        for signal, slot in (
            (self.commands.quit.triggered, self.close),
            (self.editor.modificationChanged, self.setWindowModified),
            (self.files.loaded, self._begin_document),
            (self.files.loaded, self.dictation.session.cancel),
            (self.files.audio_opened, self.dictation.session.transcribe),
            (self.review.recording.reworded, self.files.note_reworded),
            (self.files.saved, self._follow_file),
            (self.files.saved, self.notice.withdraw),
            (self.styles.selection.changed, self.dialogs.refresh),
            (self.dialogs.preferences_changed, self._follow_preferences),
            (self.dialogs.preferences_changed, self.live.rescore),
            (self.review.focus_passed, self.toolbar.style_picker.setFocus),
            (self.review.told, self._tell),
            (self.review.changed, self._follow_review),
            (self.history.forgotten, self.styles.selection.relearned),
            (self.history.told, self._tell),
            (self.history.glossary_changed, self.dialogs.refresh),
            (self.history.glossary_changed, self.dialogs.preferences_changed),
            (self.fixes.glossary_changed, self.dialogs.refresh),
            (self.fixes.glossary_changed, self.dialogs.preferences_changed),
            (self.fixes.told, self._tell),
            (self.dictation.told, self._tell),
            (self._zoom.told, self._tell),
            (self.recovery.told, self.notice.about_text),
            (self.styles.told, self._tell),
            (self.styles.selection.noticed, self.notice.about_style),
            (self.styles.selection.changed, self._follow_style),
            (preferences.troubled, self.notice.about_preferences),
        ):
            signal.connect(slot)
        self.files.may_interrupt = self._may_interrupt
        self.files.is_ready_to_save = self.review.is_ready_to_save
        self.notice.about_preferences(preferences.problem)
        self.notice.about_style(self.styles.selection.notice)
        self._follow_style()

    def _options(self) -> Options:
        return replace(self.styles.selection.options(), outline=self.files.file.document.outline)

    def _is_dictating(self) -> bool:
        return self.dictation.session.is_busy

    def _may_interrupt(self) -> bool:
        return self.dictation.may_interrupt() and self.review.may_discard()

    def _place(self) -> int:
        return self.review.place()

    def _follow_preferences(self) -> None:
        self.styles.selection.refresh()  # The style may not have been made for that model.
        self.learning.prompt.follow()
        self.review.rewriting.reconsider(self._options())

    def _follow_review(self) -> None:
        is_next = not self.review.is_up_to_date
        self.toolbar.rewrite_button.restyle(Look.PRIMARY if is_next else Look.PLAIN)

    def _follow_style(self) -> None:
        # The popup's rewrite would wait behind the window's, which follows on its activation.
        if not self.anywhere.is_popup_open:
            self.review.rewriting.reconsider(self._options())
        self.live.allow_informal(self.styles.selection.allows_informal)

    def _begin_document(self) -> None:
        self.review.clear()
        self.live.restart()
        self.notice.withdraw()
        self.statusBar().clearMessage()
        self._follow_file()

    def _follow_file(self) -> None:
        path = self.files.file.path
        self.editor.pastes_markdown = path is None or path.suffix.lower() in (".md", ".markdown")
        # Qt takes one "[*]" for the place of the modified mark, and two for the text itself.
        self.setWindowTitle(f"{self.files.file.name.replace('[*]', '[*][*]')}[*] – Inkshift")
        self.setWindowModified(self.editor.document().isModified())

    def _tell(self, message: str) -> None:
        self.statusBar().showMessage(message, _STATUS_MILLISECONDS)
