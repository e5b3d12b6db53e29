"""The whole result, with the commands that act on it. The window and the popup each have one."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPalette
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QStackedLayout, QVBoxLayout, QWidget

from assistant.workers.client import Worker
from ui.buttons import Button, Look
from ui.commands import ReviewActions
from ui.names import is_formal
from ui.notes import Problem
from ui.review.messages import in_place_of_result, problem_of, status_of
from ui.review.result_editor import ResultEditor
from ui.review.rewriting import Phase, Rewriting
from ui.review.sentence import Sentence, Status
from ui.review.sentence_jobs import SentenceJobs
from ui.review.sentence_panel import SentencePanel
from ui.widgets import Rule, plain_label
from ui.writing.editor import Editor
from ui.writing.spans import Span

_STEPS = 1000  # the bar counts in 32 bits, which the bytes of a download overflow


class ResultView(QWidget):
    """Its owner places `panel` and `doubtful_button`, and answers Copy and Replace."""

    changed = Signal()

    def __init__(self, original: Editor, actions: ReviewActions, worker: Worker) -> None:
        super().__init__()
        self.idle_message = "", ""  # a title and a body, for when there is nothing else to show
        self.other_problem = ""
        self._actions = actions
        self._original = original
        self.editor = ResultEditor(original)
        self.rewriting = Rewriting(original, self.editor, worker)
        self.sentence_jobs = SentenceJobs(self.rewriting, worker)
        self.panel = SentencePanel(actions)
        self.doubtful_button = Button(actions.next_doubtful, "", "triangle-alert", Look.WARNING)
        self.problem = Problem()
        self.title = plain_label(1.25, bold=True)
        self.body = plain_label(1.05)
        self.buttons = QHBoxLayout()
        self.download_button = Button(actions.download, "Download", look=Look.PRIMARY)
        self.decline_button = Button(actions.decline, "Not Now")
        self.status = plain_label(0.95)
        self.progress = QProgressBar(textVisible=False)
        self.stop_button = Button(actions.stop, "Stop", look=Look.QUIET)
        self.marks_button = Button(actions.marks, icon="eye", look=Look.QUIET)
        self._pages = QStackedLayout()
        self._arrange()
        self._connect()

    def refresh(self) -> None:
        rewriting, focused = self.rewriting, self.window().focusWidget()
        review, phase, waiting = rewriting.review, rewriting.phase, rewriting.waiting
        message = in_place_of_result(rewriting) or (None if review else self.idle_message)
        shown = review.sentence if review and not message else None
        if message:
            self.title.setText(message[0])
            self.body.setText(message[1])
        self._pages.setCurrentIndex(int(message is not None))
        span = Span(waiting.selectionStart(), waiting.selectionEnd()) if waiting else None
        self.editor.present(review, span, marks_changes=self._actions.marks.isChecked())
        if review and shown:
            self.panel.present(shown, with_style=not is_formal(review.options.style))
        self.panel.setVisible(shown is not None)
        self.sentence_jobs.follow_open_sentence()
        self.panel.waiting.setVisible(self.sentence_jobs.is_finding_more)
        for button in (self.download_button, self.decline_button):
            button.setVisible(phase is Phase.ASKING)
        self.problem.tell(
            problem_of(None if rewriting.is_set_aside else rewriting.outcome) or self.other_problem
        )
        self._show_progress()
        self._enable(shown, has_result=message is None)

        # Qt hands the keyboard to an arbitrary neighbour when the focused widget is hidden.
        if focused and focused is not self.window().focusWidget():
            if shown and self.panel.isAncestorOf(focused):
                self.panel.take_focus()
            else:
                (self._original if message else self.editor).setFocus()
        self.changed.emit()

    def open_sentence(self, index: int | None) -> None:
        if review := self.rewriting.review:
            review.show(index)
            self._show_current()

    def cycle(self, direction: int) -> None:
        """Use the open sentence's next candidate, or its previous one."""
        if (shown := self._current()) and shown.candidates:
            self._pick(((shown.pick or 0) + direction) % len(shown.candidates))

    def _show_progress(self) -> None:
        progress = self.rewriting.progress
        self.status.setText(status_of(self.rewriting))
        self.progress.setVisible(progress is not None)
        self.stop_button.setVisible(progress is not None)
        if progress:
            share = min(progress.done / progress.total, 1) if progress.total else 0
            # An empty bar would look stuck for as long as the first sentence takes.
            self.progress.setRange(0, _STEPS if share else 0)
            self.progress.setValue(round(share * _STEPS))

    def _enable(self, shown: Sentence | None, *, has_result: bool) -> None:
        actions, review = self._actions, self.rewriting.review if has_result else None
        doubtful = review.counts[Status.DOUBTFUL] if review else 0
        is_done = review is not None and self.rewriting.phase is Phase.IDLE
        has_sentences = bool(review and review.sentences)
        for group, is_enabled in (
            ((actions.copy,), is_done),
            ((actions.replace,), bool(is_done and review and review.changed)),
            ((actions.stop,), self.rewriting.phase is not Phase.IDLE),
            ((actions.next_doubtful,), doubtful > 0),
            ((actions.next, actions.previous, actions.keep), has_sentences),
            ((actions.changes, actions.edit), has_sentences),
            ((actions.approve,), shown is not None and shown.status is Status.DOUBTFUL),
            ((actions.more,), self.sentence_jobs.may_find_more),
        ):
            for action in group:
                action.setEnabled(is_enabled)
        offered = len(shown.candidates) if shown else review.options.candidates if review else 0
        for index, action in enumerate(actions.picks):
            action.setVisible(index < offered)
        self.doubtful_button.setText(f"{doubtful:,} to check")
        self.doubtful_button.setAccessibleDescription(self.doubtful_button.text())
        self.doubtful_button.setVisible(doubtful > 0)
        self.marks_button.setVisible(has_result)
        self.marks_button.restyle(Look.QUIET, "eye" if actions.marks.isChecked() else "eye-off")

    def _connect(self) -> None:
        actions, rewriting = self._actions, self.rewriting
        for signal, slot in (
            (actions.stop.triggered, rewriting.cancel),
            (actions.download.triggered, rewriting.install),
            (actions.decline.triggered, rewriting.cancel),
            (actions.next.triggered, partial(self._step, 1, False)),
            (actions.previous.triggered, partial(self._step, -1, False)),
            (actions.next_doubtful.triggered, partial(self._step, 1, True)),
            (actions.close.triggered, partial(self.open_sentence, None)),
            (actions.keep.triggered, self._keep),
            (actions.approve.triggered, self._approve),
            (actions.changes.triggered, self._focus_changes),
            (actions.edit.triggered, self._edit),
            (actions.more.triggered, self.sentence_jobs.find_more),
            (actions.marks.toggled, self.refresh),
            (self.panel.picked, self._pick),
            (self.panel.changes.toggled, self._toggle),
            (self.editor.clicked, self._open_at),
            (self.editor.caret_moved, self._open_at),
            (self._original.clicked, self._follow_original),
            (rewriting.changed, self.refresh),
            (rewriting.finished, self._finish),
        ):
            signal.connect(slot)
        for index, action in enumerate(actions.picks):
            action.triggered.connect(partial(self._pick, index))

    def _finish(self, only: int | None) -> None:
        review = self.rewriting.review
        if review and only is not None and only < len(review.sentences):
            self.open_sentence(only)
        news = f"Rewritten. {status_of(self.rewriting)}"
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, news))

    def _open_at(self, position: int) -> None:
        if (review := self.rewriting.review) and not self.editor.textCursor().hasSelection():
            found = review.in_result(position, position)
            if review.current not in found and (found or review.current is None):
                review.show(found[0] if found else None)
                self.refresh()
                QTimer.singleShot(0, self, self.editor.ensureCursorVisible)

    def _follow_original(self, position: int) -> None:
        """A click in the original is to edit it, so it only turns a panel that is open."""
        review = self.rewriting.review
        if review and review.sentence and (found := review.in_original(position, position)):
            review.show(found[0])
            self.refresh()

    def _step(self, direction: int, doubtful_only: bool) -> None:
        if review := self.rewriting.review:
            review.step(direction, doubtful_only=doubtful_only)
            self._show_current()

    def _show_current(self) -> None:
        self.refresh()
        if (review := self.rewriting.review) and (shown := review.sentence):
            news = f"{shown.text} {self.panel.reason.text()}"
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, news))
            QTimer.singleShot(0, self, self._reveal)  # once the panel has taken its room

    def _reveal(self) -> None:
        if (review := self.rewriting.review) and review.current is not None:
            self.editor.reveal(review.result_span(review.current))

    def _current(self) -> Sentence | None:
        """A command for one sentence opens the first change, if none is open."""
        if (review := self.rewriting.review) and review.current is None:
            self._step(1, False)
        return review.sentence if review else None

    def _pick(self, index: int) -> None:
        if (shown := self._current()) and index < len(shown.candidates):
            self.rewriting.decide(shown.picked(index))

    def _keep(self) -> None:
        if shown := self._current():
            self.rewriting.decide(shown.worded(shown.source))

    def _approve(self) -> None:
        if shown := self._current():
            self.rewriting.decide(shown.approved())

    def _toggle(self, change: int) -> None:
        if shown := self._current():
            self.rewriting.decide(shown.toggled(change))

    def _focus_changes(self) -> None:
        if self._current() and self.panel.changes.count():
            self.panel.changes.setFocus()

    def _edit(self) -> None:
        review = self.rewriting.review
        if self._current() and review and review.current is not None:
            end = review.result_span(review.current).end
            self.editor.select(Span(end, end))
            self.editor.setFocus()

    def _arrange(self) -> None:
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        for label in (self.body, self.status):
            label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        self.body.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedSize(90, 6)

        self.buttons.setSpacing(8)
        self.buttons.addWidget(self.download_button)
        self.buttons.addWidget(self.decline_button)
        self.buttons.addStretch(1)
        page = QWidget()
        message = QVBoxLayout(page)
        message.setContentsMargins(24, 22, 24, 0)
        message.setSpacing(12)
        message.addWidget(self.title)
        message.addWidget(self.body)
        message.addSpacing(4)
        message.addLayout(self.buttons)
        message.addStretch(1)
        self._pages.addWidget(self.editor)
        self._pages.addWidget(page)

        problem = QVBoxLayout()
        problem.setContentsMargins(24, 0, 16, 0)
        problem.addWidget(self.problem)
        footer = QHBoxLayout()
        footer.setContentsMargins(24, 0, 16, 0)
        footer.setSpacing(6)
        footer.addStrut(self.marks_button.sizeHint().height())
        footer.addWidget(self.status, 1)
        for widget in (self.progress, self.stop_button, self.marks_button):
            footer.addWidget(widget)
        # A late click on Stop must land on nothing else.
        policy = self.marks_button.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.marks_button.setSizePolicy(policy)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(self._pages, 1)
        layout.addLayout(problem)
        layout.addWidget(Rule())
        layout.addLayout(footer)
