"""The guided New Style dialog."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QVBoxLayout, QWidget

from assistant.errors import InputError
from assistant.training.creation.spec import StyleSpec
from assistant.training.reports import TimedProgress, in_words
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from ui.names import offer_bases
from ui.notes import Problem
from ui.progress import ProgressRow
from ui.styles.creation.autosave import Autosave
from ui.styles.creation.form import Form
from ui.styles.creation.making import Making, Step
from ui.styles.creation.report import Report
from ui.styles.dialog_parts import (
    SteppedDialog,
    button_row,
    prepare,
    push_button,
    rename,
    scrolling,
    text_label,
)

_FORM_TITLE = "Step 1 of 3: Give some examples"
_TITLES = {
    Step.WRITING: _FORM_TITLE,
    Step.CHECKING: _FORM_TITLE,
    Step.ASKING: "Step 2 of 3: Start the training",
    Step.TRAINING: "Step 3 of 3: Making “{}”",
    Step.DONE: "“{}” is ready",
}


class NewStyleDialog(SteppedDialog):
    """Closing only hides it, so training goes on and the examples stay."""

    picked = Signal(str)

    def __init__(
        self, make_worker: Callable[[], Worker], options: Callable[[], Options], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._options = options
        self._step: Step | None = None
        self.making = making = Making(make_worker, self)
        self.title = text_label("", 1.2, bold=True)
        self.form = Form(make_worker)
        self._autosave = Autosave(self.form)
        self.problem = Problem()
        self._report = Report()
        self.report = scrolling("Report", self._report)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.form)
        self._pages.addWidget(self.report)
        self.cancel = QAction("Cancel", self)
        self.progress = ProgressRow(self.cancel)
        self.time_left = text_label("")
        self.back_button = push_button("&Back")
        self.another_button = push_button("Make &Another")
        self.close_button = push_button("Close")
        self.next_button = push_button("&Continue")

        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(self.title)
        layout.addWidget(self._pages, 1)
        layout.addWidget(self.problem)
        layout.addWidget(self.progress)
        buttons = self.back_button, self.another_button, self.close_button, self.next_button
        layout.addLayout(button_row(*buttons, left=self.time_left))
        self.have_no_default()
        prepare(self, "New Style", 780, 620)

        for signal, slot in (
            (making.changed, self._present),
            (self.form.troubled, self.problem.tell),
            (self.cancel.triggered, making.cancel),
            (self.back_button.clicked, making.cancel),
            (self.another_button.clicked, self._start_afresh),
            (self.close_button.clicked, self.reject),
            (self.next_button.clicked, self._go_on),
            (self.finished, self._put_away),
        ):
            signal.connect(slot)
        self._present()
        self._autosave.start()

    def retrain(self, name: str, base: str) -> None:
        """Unless a style is being trained. Any examples in the form stay as they are."""
        if not self.making.is_training:
            self._put_away()
            options = replace(self._options(), style=Options.style, model=base)
            self.making.check(StyleSpec(name, retrains=True), options)

    def would_lose_examples(self) -> bool:
        """Saves them, and says whether that failed for any that have not become a style."""
        is_saved = self._autosave.save_now()
        is_done = self.making.step is Step.DONE and not self.making.spec.retrains
        return not is_saved and (
            self.form.has_hidden_examples if is_done else self.form.has_examples
        )

    def stop(self) -> None:
        self.form.reading.stop()
        self._put_away()
        self.making.cancel()
        self.close()
        self._autosave.save_now()

    def showEvent(self, event: QShowEvent) -> None:
        offer_bases(self.form.model)
        if not self.form.has_examples:
            self.form.model.setCurrentIndex(self.form.model.findData(self._options().model))
        super().showEvent(event)

    def _go_on(self) -> None:
        making = self.making
        if making.step is Step.ASKING:
            making.train()
        elif making.step is Step.DONE and making.created:
            self.picked.emit(making.created.name)
            self.accept()
        elif making.spec.retrains:
            making.check(making.spec, making.options)
        else:
            try:
                spec = self.form.spec()
            except InputError as error:
                self.problem.tell(str(error))
            else:
                # The style in use may be one that the new style's model cannot run.
                model = self.form.model.currentData()
                making.check(spec, replace(self._options(), style=Options.style, model=model))

    def _put_away(self) -> None:
        if self.making.spec.retrains and not self.making.is_training:
            self.making.spec, self._step = StyleSpec(""), None
            self.making.cancel()
        elif self.making.step is Step.DONE:
            self._start_afresh()
        elif self.making.problem:
            self.making.cancel()  # It has been read, so the status bar need not go on telling it.

    def _start_afresh(self) -> None:
        self.form.empty()
        self.making.cancel()

    def _present(self) -> None:
        making, step = self.making, self.making.step
        self._report.present(making)
        self.progress.present(making.progress)
        if isinstance(making.progress, TimedProgress):
            self.time_left.setText(f"{in_words(making.progress.seconds_left).capitalize()} left")
        elif step is not Step.TRAINING:
            self.time_left.clear()
        if step is not self._step:
            self._step = step
            self._turn_page()

    def _turn_page(self) -> None:
        making, step = self.making, self.making.step
        retrains = making.spec.retrains
        title = "Retraining “{}”" if retrains and step is not Step.DONE else _TITLES[step]
        self.title.setText(title.format(making.spec.name))
        self.problem.tell(making.problem)
        is_form = step in (Step.WRITING, Step.CHECKING) and not retrains
        self._pages.setCurrentWidget(self.form if is_form else self.report)
        self.report.verticalScrollBar().setValue(0)
        self.form.setEnabled(step is Step.WRITING)
        downloads = making.download and making.download.size_bytes
        onward = {
            Step.ASKING: "&Download and Train" if downloads else "&Train",
            Step.DONE: "&Use This Style",
        }.get(step, "&Continue")
        rename(self.next_button, onward)
        self.next_button.setVisible(step is not Step.TRAINING)
        self.next_button.setEnabled(step is not Step.CHECKING)
        self.back_button.setVisible(step in (Step.ASKING, Step.DONE) and not retrains)
        self.another_button.setVisible(step is Step.DONE and not retrains)
        rename(self.close_button, "Keep Writing" if step is Step.TRAINING else "Close")
        if step is Step.WRITING and is_form:
            self.form.name.setFocus()
        else:
            (self.close_button if making.progress else self.next_button).setFocus()
