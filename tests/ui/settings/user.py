"""Uses the Preferences dialog from the keyboard."""

from tests.ui.typist import Typist
from ui.preferences import Preferences
from ui.settings.dialog import PreferencesDialog


class User(Typist):
    def __init__(self, qtbot, worker):
        super().__init__(qtbot)
        self.preferences = Preferences()
        self.dialog = PreferencesDialog(self.preferences, worker)
        self.dialog.show()
        self.activate(self.dialog)

    def activate(self, window):
        window.activateWindow()
        self.wait_until(window.isActiveWindow)

    def open(self, page):
        while self.dialog.pages.currentWidget() is not page:
            self.press("Ctrl+Tab")

    def reach(self, widget):
        for _ in range(20):
            if widget.hasFocus():
                return
            self.press("Tab")
        raise AssertionError(f"Tab does not reach {widget.accessibleName()}")

    def wait_until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)
