"""The first page of New Style: its name, and the examples to learn from."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from assistant.errors import InputError
from assistant.styles.installing import require_free
from assistant.training.creation.spec import MIN_EXAMPLES, StyleSpec
from assistant.userdata.drafts.new_style import StyleDraft
from assistant.workers.client import Worker
from assistant.workers.style_messages import Examples, ReadExamples
from ui.names import offer_bases
from ui.notes import hint
from ui.styles.creation.pairs_table import PairsTable
from ui.styles.dialog_parts import button_row, push_button, spaced_grid
from ui.styles.style_job import StyleJob
from ui.wording import count

_ABOUT_PAIRS = (
    f"Give {MIN_EXAMPLES} or more sentences, each beside its rewrite. Type them, paste two columns "
    "from a spreadsheet, or import a file."
)
_ABOUT_SAMPLES = (
    f"Paste or import {MIN_EXAMPLES} or more sentences written in the style. Inkshift puts each "
    "into neutral English, and learns the way back."
)


class Form(QWidget):
    edited = Signal()
    troubled = Signal(str)

    def __init__(self, make_worker: Callable[[], Worker]) -> None:
        super().__init__()
        self.name = QLineEdit(placeholderText="My voice")
        self.description = QLineEdit(placeholderText="Optional; it goes on the style's card")
        self.model = QComboBox()
        offer_bases(self.model)
        self.model.setToolTip("The style is trained for this model. Quick trains sooner.")
        self.table = PairsTable()
        self.samples = QPlainTextEdit(tabChangesFocus=True)
        self.samples.setAccessibleName("Samples")
        self.kinds = QTabWidget()
        self.kinds.setAccessibleName("Kind of examples")
        self.kinds.tabBar().setAccessibleName("Kind of examples")
        self.kinds.addTab(_page(_ABOUT_PAIRS, self.table), "&Pairs")
        self.kinds.addTab(_page(_ABOUT_SAMPLES, self.samples), "&Samples of Writing")
        self.tally = hint("")
        self.import_button = push_button("&Import…")
        self.reading = StyleJob(make_worker, self)
        self._arrange()

        self.import_button.clicked.connect(self._import)
        self.reading.replied.connect(self._add)
        self.reading.ended.connect(self.troubled)
        self.table.refused.connect(self.troubled)
        for signal in (self.table.edited, self.kinds.currentChanged, self.reading.ended):
            signal.connect(self._count)
        for signal in (
            self.name.textChanged,
            self.description.textChanged,
            self.model.activated,
            self.table.edited,
            self.samples.textChanged,
            self.kinds.currentChanged,
        ):
            signal.connect(self.edited)
        self._count()

    @property
    def has_examples(self) -> bool:
        return self._is_filled(0) or self._is_filled(1)

    @property
    def has_hidden_examples(self) -> bool:
        """In the tab that is not showing, which no spec takes."""
        return self._is_filled(1 - self.kinds.currentIndex())

    def spec(self) -> StyleSpec:
        """From the tab that is showing. Raises `InputError`, with the keyboard at the fault."""
        self.table.finish_editing()
        if self.reading.is_running:
            raise InputError("the file is still being read; continue when its examples have come")
        try:
            name = require_free(self.name.text())
        except InputError:
            self.name.setFocus()
            raise
        description = self.description.text().strip()
        if self._as_samples():
            return StyleSpec(name, description, samples=(self.samples.toPlainText(),))
        rows = self.table.rows()
        for index, row in enumerate(rows):
            if any(row) and not all(row):
                self.table.setCurrentCell(index, row.index(""))
                self.table.setFocus()
                raise InputError(
                    f"row {index + 1} has only one side; fill in the other, or empty it"
                )
        return StyleSpec(name, description, pairs=tuple(filter(any, rows)))

    def draft(self) -> StyleDraft:
        """All that is in the form, finished or not."""
        return StyleDraft(
            self.name.text(),
            self.description.text(),
            self.model.currentData() or "",
            tuple(filter(any, self.table.rows())),
            self.samples.toPlainText(),
            self._as_samples(),
        )

    def restore(self, draft: StyleDraft) -> None:
        self.name.setText(draft.name)
        self.description.setText(draft.description)
        self.model.setCurrentIndex(max(self.model.findData(draft.model), 0))
        self.table.append(draft.pairs)
        self.samples.setPlainText(draft.samples)
        self.kinds.setCurrentIndex(int(draft.uses_samples))

    def empty(self) -> None:
        """Takes away what the spec took, and shows any examples that are left."""
        self.name.clear()
        self.description.clear()
        if self._as_samples():
            self.samples.clear()
        else:
            self.table.empty()
        if self.has_hidden_examples:
            self.kinds.setCurrentIndex(1 - self.kinds.currentIndex())

    def _arrange(self) -> None:
        grid = spaced_grid(10, 8)
        for title, control, row, column, span in (
            ("&Name", self.name, 0, 0, 1),
            ("&Model", self.model, 0, 2, 1),
            ("&Description", self.description, 1, 0, 3),
        ):
            label = QLabel(title)
            label.setBuddy(control)
            control.setAccessibleName(title.replace("&", ""))
            grid.addWidget(label, row, column)
            grid.addWidget(control, row, column + 1, 1, span)
        grid.setColumnStretch(1, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(10)
        layout.addLayout(grid)
        layout.addWidget(self.kinds, 1)
        layout.addLayout(button_row(self.import_button, left=self.tally))

    def _as_samples(self) -> bool:
        return self.kinds.currentIndex() == 1

    def _is_filled(self, tab: int) -> bool:
        return bool(self.samples.toPlainText().strip()) if tab else any(map(any, self.table.rows()))

    def _count(self) -> None:
        whole = sum(map(all, self.table.rows()))
        tally = count(whole, "pair") + (f" of at least {MIN_EXAMPLES}" * (whole < MIN_EXAMPLES))
        if self.reading.is_running:
            self.tally.setText("Reading the file…")
        else:
            self.tally.setText("" if self._as_samples() else tally)

    def _import(self) -> None:
        # They bring the sentence splitter, which the dialog should not wait for when it opens.
        from assistant.text.examples import pairs, samples

        kind, reader = ("Writing", samples) if self._as_samples() else ("Pairs", pairs)
        kinds = f"{kind} ({' '.join(f'*{suffix}' for suffix in reader.SUFFIXES)});;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, f"Import {kind}", "", kinds)
        if name:
            self.reading.start(ReadExamples(Path(name), self._as_samples()))
            self._count()

    def _add(self, reply: object) -> None:
        if isinstance(reply, Examples) and reply.pairs:
            self.table.finish_editing()
            self.table.append(reply.pairs)
        elif isinstance(reply, Examples):
            # With blank lines between them, none is read as the end of the one before.
            lead = "" if self.samples.document().isEmpty() else "\n"
            self.samples.appendPlainText(lead + "\n\n".join(reply.samples))


def _page(about: str, field: QWidget) -> QWidget:
    page = QWidget()
    layout = QVBoxLayout(page)
    layout.addWidget(hint(about))
    layout.addWidget(field, 1)
    return page
