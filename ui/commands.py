"""Everything the user can ask for, with its keys and its place in the menus."""

import sys

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from assistant.userdata.options import MAX_CANDIDATES

_Key = QKeySequence.StandardKey
_IS_MAC = sys.platform == "darwin"


class Commands:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self.new = self._action("&New", _Key.New)
        self.open = self._action("&Open…", _Key.Open)
        self.save = self._action("&Save", _Key.Save)
        self.save_as = self._action("Save &As…", "Ctrl+Shift+S")
        self.recent = QMenu("Open &Recent", window)
        self.track_changes = self._action("Save with &Tracked Changes")
        self.track_changes.setStatusTip("Save your edits to a Word file as revisions")
        self.quit = self._action("&Quit", "Ctrl+Q")

        self.undo = self._action("&Undo", _Key.Undo, repeats=True)
        self.redo = self._action("&Redo", _Key.Redo, repeats=True)
        self.cut = self._action("Cu&t", _Key.Cut)
        self.copy = self._action("&Copy", _Key.Copy)
        self.paste = self._action("&Paste", _Key.Paste)
        self.select_all = self._action("Select &All", _Key.SelectAll)
        self.find = self._action("&Find…", "Ctrl+F")
        self.find_next = self._action("Find &Next", "F3", "Ctrl+G", repeats=True)
        self.find_previous = self._action(
            "Find Pre&vious", "Shift+F3", "Ctrl+Shift+G", repeats=True
        )
        # On macOS, Command+H hides the program.
        self.replace = self._action("Find and Rep&lace…", "Ctrl+Alt+F" if _IS_MAC else "Ctrl+H")
        self.replace_one = self._action("Replace")
        self.replace_all = self._action("Replace All")
        self.close_find = self._action("Close Find")
        self.preferences = self._action("Pr&eferences…", "Ctrl+,")

        self.zoom_in = self._action("Zoom &In", "Ctrl++", "Ctrl+=", repeats=True)
        self.zoom_out = self._action("Zoom &Out", "Ctrl+-", repeats=True)
        self.actual_size = self._action("&Actual Size", "Ctrl+0")
        self.underlines = self._action("&Underline Informal Sentences")
        self.insights = self._action("In&sights", "Ctrl+Shift+I")
        for toggle in (self.track_changes, self.underlines):
            toggle.setCheckable(True)

        # Qt calls the main key Return, and the keypad's Enter.
        self.rewrite = self._action("&Rewrite", "Ctrl+Return", "Ctrl+Enter")
        self.rewrite_sentence = self._action(
            "Rewrite &Sentence", "Ctrl+Shift+Return", "Ctrl+Shift+Enter"
        )
        self.rewrite_document = self._action("Rewrite &Document", "Ctrl+Shift+D")
        self.cancel = self._action("&Cancel", "Esc")
        self.previous = self._action("&Previous Suggestion", "Shift+F8", "Alt+Up", repeats=True)
        self.next = self._action("&Next Suggestion", "F8", "Alt+Down", repeats=True)
        self.switch_focus = self._action("Switch &Between Text and Candidates", "F6")
        self.reject = self._action("Re&ject Suggestion", "Ctrl+J")
        self.changes = self._action("Take Changes &One by One", "F7")
        self.edit = self._action("&Edit Before Accepting", "F2")
        self.more = self._action("Ask for &More Rewrites", "F4")
        self.accept_all = self._action("Accept &All Without a Warning", "Ctrl+Shift+L")
        self.accept = [
            self._action(f"Accept Candidate {rank}", *_digit_keys(rank))
            for rank in range(1, MAX_CANDIDATES + 1)
        ]

        self.download = self._action("Download")
        self.decline = self._action("Not Now")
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
            "&File": [
                [self.new, self.open, self.recent.menuAction()],
                [self.save, self.save_as, self.track_changes],
                [self.quit],
            ],
            "&Edit": [
                [self.undo, self.redo],
                [self.cut, self.copy, self.paste, self.select_all],
                [self.find, self.find_next, self.find_previous, self.replace],
                [self.preferences],
            ],
            "&View": [
                [self.zoom_in, self.zoom_out, self.actual_size],
                [self.underlines, self.insights],
            ],
            "&Review": [
                [self.rewrite, self.rewrite_sentence, self.rewrite_document, self.cancel],
                [self.previous, self.next, self.switch_focus],
                [self.reject, self.changes, self.edit, self.more, self.accept_all],
                self.accept,
            ],
            "&Help": [[self.about]],
        }
        for title, groups in menus.items():
            menu = self._window.menuBar().addMenu(title)
            for group in groups:
                menu.addSeparator()
                menu.addActions(group)


def _digit_keys(rank: int) -> list[str]:
    # Ctrl+0 resets the zoom. On macOS, Option with a digit types a character.
    with_control = [f"Ctrl+{rank}"] if rank < 10 else []
    return with_control if _IS_MAC else [*with_control, f"Alt+{rank % 10}"]
