"""The bar below the editor for find and replace."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QHBoxLayout, QLabel, QLineEdit, QWidget

from ui.commands import Commands
from ui.widgets import button_for
from ui.wording import count
from ui.writing.editor import Editor, selected_text
from ui.writing.finder import Finder

_PAUSE_MILLISECONDS = 200
_LONGEST_SUGGESTED = 100  # characters; a longer selection is not meant as the phrase


class FindBar(QWidget):
    def __init__(self, editor: Editor, commands: Commands) -> None:
        super().__init__()
        self._editor = editor
        self._finder = Finder(editor)
        self._is_new_phrase = False
        self.setAccessibleName("Find and replace")
        self.phrase = _field("Find")
        self.replacement = _field("Replace with")
        self.match_case = _option("Match case")
        self.whole_words = _option("Whole words")
        self.count = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.replace_button = button_for(commands.replace_one)
        self.replace_all_button = button_for(commands.replace_all)
        self._arrange(commands)

        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._catch_up)
        editor.edited.connect(self._recount_later)
        for changed in (self.phrase.textChanged, self.match_case.toggled, self.whole_words.toggled):
            changed.connect(self._search_later)
        for action, slot in (
            (commands.find, partial(self._open, False)),
            (commands.replace, partial(self._open, True)),
            (commands.find_next, partial(self._go, 1)),
            (commands.find_previous, partial(self._go, -1)),
            (commands.replace_one, self._replace),
            (commands.replace_all, self._replace_all),
            (commands.close_find, self.dismiss),
        ):
            action.triggered.connect(slot)
        self.hide()

    def dismiss(self) -> None:
        self._pause.stop()
        self._finder.look_for("")
        self._editor.setFocus()
        self.hide()

    def event(self, event: QEvent) -> bool:
        # Here Escape closes the bar, even while it would otherwise cancel a rewrite.
        is_key = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        if is_key and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.replace_all_button.hasFocus():
            self._replace_all()
        elif self.replacement.hasFocus() or self.replace_button.hasFocus():
            self._replace()
        else:
            self._go(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _open(self, replacing: bool) -> None:
        selected = selected_text(self._editor.textCursor())
        if 0 < len(selected) <= _LONGEST_SUGGESTED and "\n" not in selected:
            self.phrase.setText(selected)
        for widget in (self.replacement, self.replace_button, self.replace_all_button):
            widget.setVisible(replacing)
        self.show()
        self.phrase.setFocus()
        self.phrase.selectAll()
        self._look()
        self._show_count()

    def _search_later(self) -> None:
        self._is_new_phrase = True
        self._pause.start()

    def _recount_later(self) -> None:
        if self.isVisible():
            self._pause.start()

    def _catch_up(self) -> None:
        if self._is_new_phrase:
            self._look()
            # The caret must not jump under someone who has gone back to typing.
            if not self._editor.hasFocus():
                self._finder.go(0)
        self._show_count()

    def _look(self) -> None:
        self._is_new_phrase = False
        case, whole = self.match_case.isChecked(), self.whole_words.isChecked()
        self._finder.look_for(self.phrase.text(), match_case=case, whole=whole)

    def _go(self, steps: int) -> None:
        if not self.phrase.text():
            self._open(False)
            return
        self.show()
        self._look()
        self._finder.go(steps)
        self._show_count()

    def _replace(self) -> None:
        self._look()
        self._finder.replace(self.replacement.text())
        self._show_count()

    def _replace_all(self) -> None:
        self._look()
        replaced = self._finder.replace_all(self.replacement.text())
        self._pause.stop()
        self.count.setText(count(replaced, "replacement"))

    def _show_count(self) -> None:
        total, index = len(self._finder.matches), self._finder.selected
        if index is not None:
            self.count.setText(f"{index + 1:,} of {total:,}")
        elif total:
            self.count.setText(f"{total:,} found")
        else:
            self.count.setText("Not found" if self.phrase.text() else "")

    def _arrange(self, commands: Commands) -> None:
        steps = QHBoxLayout()
        for action, text in ((commands.find_previous, "Previous"), (commands.find_next, "Next")):
            steps.addWidget(button_for(action, text))
        replacing = QHBoxLayout()
        replacing.addWidget(self.replace_button)
        replacing.addWidget(self.replace_all_button)
        options = QHBoxLayout()
        options.addWidget(self.match_case)
        options.addWidget(self.whole_words)
        options.addStretch(1)
        options.addWidget(self.count)

        layout = QGridLayout(self)
        layout.setContentsMargins(24, 8, 8, 6)
        layout.setColumnStretch(0, 1)
        layout.addWidget(self.phrase, 0, 0)
        layout.addWidget(self.replacement, 1, 0)
        layout.addLayout(steps, 0, 1)
        layout.addLayout(replacing, 1, 1)
        layout.addLayout(options, 2, 0)
        layout.addWidget(
            button_for(commands.close_find, "Close"), 2, 1, Qt.AlignmentFlag.AlignRight
        )
        QWidget.setTabOrder(self.phrase, self.replacement)


def _field(name: str) -> QLineEdit:
    field = QLineEdit(placeholderText=name)
    field.setAccessibleName(name)
    return field


def _option(name: str) -> QCheckBox:
    option = QCheckBox(name)
    option.setAccessibleName(name)
    option.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return option
