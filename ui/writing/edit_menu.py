"""The clipboard's commands, and the editor's context menu."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QLineEdit, QMenu

from ui.commands import Commands
from ui.writing.editor import Editor


class EditMenu(QObject):
    def __init__(self, editor: Editor, result: Editor, commands: Commands) -> None:
        super().__init__(editor)
        self._editor, self._result, self._commands = editor, result, commands
        for action, method in (
            (commands.cut, "cut"),
            (commands.copy, "copy"),
            (commands.paste, "paste"),
            (commands.select_all, "selectAll"),
        ):
            action.triggered.connect(partial(self._apply, method))
        commands.paste_plainly.triggered.connect(self._paste_plainly)
        for each in (editor, result):
            each.selectionChanged.connect(self._enable)
            each.textChanged.connect(self._enable)
        self._enable()

        self.context_menu = QMenu(editor)
        for group in (
            (commands.rewrite_sentence, commands.rewrite),
            (commands.undo, commands.redo),
            (commands.cut, commands.copy, commands.paste, commands.select_all),
        ):
            self.context_menu.addSeparator()
            self.context_menu.addActions(group)
        editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        editor.customContextMenuRequested.connect(self._pop_up)

    def _enable(self) -> None:
        is_selected = any(each.textCursor().hasSelection() for each in (self._editor, self._result))
        self._commands.cut.setEnabled(is_selected)
        self._commands.copy.setEnabled(is_selected)

    def _paste_plainly(self) -> None:
        focused = self._editor.window().focusWidget()
        self._apply("paste" if isinstance(focused, QLineEdit) else "paste_plainly")

    def _apply(self, method: str, checked: bool = False) -> None:
        """Paste, chosen from the menu while finding, must not land in the document."""
        focused = self._editor.window().focusWidget()
        getattr(focused if isinstance(focused, QLineEdit | Editor) else self._editor, method)()

    def _pop_up(self, point: QPoint) -> None:
        # "Rewrite Sentence" is to mean the one that was clicked.
        if not self._editor.textCursor().hasSelection() and self._editor.viewport().underMouse():
            self._editor.setTextCursor(self._editor.cursorForPosition(point))
        self.context_menu.popup(self._editor.viewport().mapToGlobal(point))
