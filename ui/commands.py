"""Everything the user can ask for, with its keys and its place in the menus."""

import sys

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow

from assistant.options import MAX_CANDIDATES

_Key = QKeySequence.StandardKey


class Commands:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self.new = self._action("&New", _Key.New)
        self.open = self._action("&Open…", _Key.Open)
        self.save = self._action("&Save", _Key.Save)
        self.save_as = self._action("Save &As…", "Ctrl+Shift+S")
        self.quit = self._action("&Quit", "Ctrl+Q")

        self.undo = self._action("&Undo", _Key.Undo, repeats=True)
        self.redo = self._action("&Redo", _Key.Redo, repeats=True)
        self.cut = self._action("Cu&t", _Key.Cut)
        self.copy = self._action("&Copy", _Key.Copy)
        self.paste = self._action("&Paste", _Key.Paste)
        self.select_all = self._action("Select &All", _Key.SelectAll)

        # Qt calls the main key Return, and the keypad's Enter.
        self.rewrite = self._action("&Rewrite", "Ctrl+Return", "Ctrl+Enter")
        self.cancel = self._action("&Cancel", "Esc")
        self.previous = self._action("&Previous Suggestion", "Shift+F8", "Alt+Up", repeats=True)
        self.next = self._action("&Next Suggestion", "F8", "Alt+Down", repeats=True)
        self.skip = self._action("&Skip", "Ctrl+J")
        self.switch_focus = self._action("Switch &Between Text and Candidates", "F6")
        # On macOS, Option with a digit types a character.
        modifiers = ("Ctrl",) if sys.platform == "darwin" else ("Ctrl", "Alt")
        self.apply = [
            self._action(f"Apply Candidate {rank}", *(f"{held}+{rank % 10}" for held in modifiers))
            for rank in range(1, MAX_CANDIDATES + 1)
        ]

        self.download = self._action("Download")
        self.sample = self._action("Try a Sample")
        self.about = self._action("&About Inkshift")
        self._fill_menus()

    def _action(
        self, text: str, *keys: str | QKeySequence.StandardKey, repeats: bool = False
    ) -> QAction:
        action = QAction(text, self._window, autoRepeat=repeats)
        shortcuts: list[QKeySequence] = []
        for key in keys:
            shortcuts += (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        action.setShortcuts(shortcuts)
        return action

    def _fill_menus(self) -> None:
        menus = {
            "&File": [[self.new, self.open], [self.save, self.save_as], [self.quit]],
            "&Edit": [[self.undo, self.redo], [self.cut, self.copy, self.paste, self.select_all]],
            "&Review": [
                [self.rewrite, self.cancel],
                [self.previous, self.next, self.skip, self.switch_focus],
                self.apply,
            ],
            "&Help": [[self.about]],
        }
        for title, groups in menus.items():
            menu = self._window.menuBar().addMenu(title)
            for group in groups:
                menu.addSeparator()
                menu.addActions(group)
