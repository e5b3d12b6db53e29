"""Undo, the clipboard and the editor's context menu."""

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QMenu

from ui.commands import Commands
from ui.writing.editor import Editor


class EditMenu(QObject):
    def __init__(self, editor: Editor, commands: Commands) -> None:
        super().__init__(editor)
        self._editor = editor
        for action, slot, available in (
            (commands.undo, editor.undo, editor.undoAvailable),
            (commands.redo, editor.redo, editor.redoAvailable),
            (commands.cut, editor.cut, editor.copyAvailable),
            (commands.copy, editor.copy, editor.copyAvailable),
            (commands.paste, editor.paste, None),
            (commands.select_all, editor.selectAll, None),
        ):
            action.triggered.connect(slot)
            if available:
                action.setEnabled(False)
                available.connect(action.setEnabled)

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

    def _pop_up(self, point: QPoint) -> None:
        # "Rewrite Sentence" is to mean the one that was clicked.
        if not self._editor.textCursor().hasSelection() and self._editor.viewport().underMouse():
            self._editor.setTextCursor(self._editor.cursorForPosition(point))
        self.context_menu.popup(self._editor.viewport().mapToGlobal(point))
