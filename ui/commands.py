"""Everything the user can ask for, with its keys and its place in the menus."""

import sys

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from assistant.userdata.options import MAX_CANDIDATES
from ui.widgets import command

_Key = QKeySequence.StandardKey
_IS_MAC = sys.platform == "darwin"


class ReviewActions:
    """The commands that act on a result. The window and the popup each have a set."""

    def __init__(self, parent: QObject) -> None:
        self.copy = command(parent, "&Copy Result", "Ctrl+Shift+C")
        self.replace = command(parent, "Rep&lace Text with Result", "Ctrl+Shift+R", "Ctrl+Shift+L")
        self.stop = command(parent, "S&top", "Esc")
        self.next_doubtful = command(parent, "Next Sentence to Chec&k", "F5", repeats=True)
        self.next = command(parent, "&Next Change", "F8", "Alt+Down", repeats=True)
        self.previous = command(parent, "&Previous Change", "Shift+F8", "Alt+Up", repeats=True)
        self.keep = command(parent, "Keep M&y Sentence", "Ctrl+J")
        self.approve = command(parent, "Looks Ri&ght", "Shift+F5")
        self.changes = command(parent, "Take Changes &One by One", "F7")
        self.edit = command(parent, "&Edit the Rewritten Sentence", "F2")
        self.more = command(parent, "&More Rewrites", "F4")
        self.close = command(parent, "Close the Sentence")
        self.picks = [
            command(parent, f"Use Rewrite {rank}", *_digit_keys(rank))
            for rank in range(1, MAX_CANDIDATES + 1)
        ]
        self.marks = command(parent, "Mark C&hanges in the Result", "Ctrl+Shift+K")
        self.marks.setCheckable(True)
        self.marks.setChecked(True)
        self.download = command(parent, "Download")
        self.decline = command(parent, "Not Now")

    def all(self) -> list[QAction]:
        return [each for each in vars(self).values() if isinstance(each, QAction)] + self.picks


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
        self.paste_plainly = self._action("Paste &Without Formatting", "Ctrl+Shift+V")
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
        self.fix_next = self._action("Fi&x Next Underline", "Ctrl+.")
        self.preferences = self._action("Pr&eferences…", "Ctrl+,")

        self.zoom_in = self._action("Zoom &In", "Ctrl++", "Ctrl+=", repeats=True)
        self.zoom_out = self._action("Zoom &Out", "Ctrl+-", repeats=True)
        self.actual_size = self._action("&Actual Size", "Ctrl+0")
        self.underlines = self._action("&Underline Mistakes and Informal Words")
        self.theme = QMenu("&Theme", window)
        self.insights = self._action("In&sights", "Ctrl+Shift+I")
        for toggle in (self.track_changes, self.underlines):
            toggle.setCheckable(True)

        # Qt calls the main key Return, and the keypad's Enter.
        self.rewrite = self._action("&Rewrite", "Ctrl+Return", "Ctrl+Enter")
        self.rewrite_sentence = self._action(
            "Rewrite &Sentence", "Ctrl+Shift+Return", "Ctrl+Shift+Enter"
        )
        self.rewrite_document = self._action("Rewrite &Document", "Ctrl+Shift+D")
        self.switch_focus = self._action("Move &Between Text and Result", "F6")
        self.review = ReviewActions(window)
        self.sample = self._action("Try a Sample")
        self.guide = self._action("&Guide", "F1")
        self.keys = self._action("&Keys")
        self.welcome = self._action("&Welcome")
        self.about = self._action("&About Inkshift")
        self._fill_menus()

    def _action(
        self, text: str, *keys: str | QKeySequence.StandardKey, repeats: bool = False
    ) -> QAction:
        return command(self._window, text, *keys, repeats=repeats)

    def _fill_menus(self) -> None:
        review = self.review
        menus = {
            "&File": [
                [self.new, self.open, self.recent.menuAction()],
                [self.save, self.save_as, self.track_changes],
                [self.quit],
            ],
            "&Edit": [
                [self.undo, self.redo],
                [self.cut, self.copy, self.paste, self.paste_plainly, self.select_all],
                [self.find, self.find_next, self.find_previous, self.replace],
                [self.fix_next],
                [self.preferences],
            ],
            "&View": [
                [self.zoom_in, self.zoom_out, self.actual_size],
                [self.underlines, review.marks, self.insights],
                [self.theme.menuAction()],
            ],
            "&Rewrite": [
                [self.rewrite, self.rewrite_sentence, self.rewrite_document, review.stop],
                [review.copy, review.replace],
                [review.next_doubtful, review.next, review.previous, self.switch_focus],
                [review.keep, review.approve, review.changes, review.edit, review.more],
                review.picks,
            ],
            "&Help": [[self.guide, self.keys, self.welcome], [self.about]],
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
