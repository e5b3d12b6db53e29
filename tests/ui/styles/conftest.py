import pytest
from PySide6.QtWidgets import QApplication, QDialog

from assistant.models.adapter import save_adapter
from assistant.models.manifest import BASES
from assistant.styles.card import CARD_FILE, Card, write_card
from assistant.text.examples.pair import Pair
from assistant.userdata.options import Options
from tests.training.creation.made_up import tiny_adapter
from ui.preferences import Preferences


@pytest.fixture(autouse=True)
def _quick_model(home):
    """The default model depends on the computer's memory."""
    Preferences().remember(Options(model="quick"))


@pytest.fixture
def add_style(home):
    """Puts a style of the user's in place, as another program would."""

    def add_style(name, bases=BASES, description="Sounds like me."):
        folder = home / "styles" / name
        folder.mkdir(parents=True)
        card = Card(description, Pair("Hello.", "Ahoy."), (), False, "Typed.", "Private.")
        write_card(card, folder / CARD_FILE, bases)
        for base in bases:
            save_adapter(tiny_adapter(base), folder / f"{base}.safetensors")
        return folder

    return add_style


@pytest.fixture
def open_dialog():
    """Presses the keys, and gives the dialog that then has the keyboard."""

    def open_dialog(writer, keys):
        writer.window.activateWindow()
        writer.wait_until(lambda: QApplication.activeWindow() is writer.window)
        writer.press(keys)
        writer.wait_until(lambda: isinstance(QApplication.activeWindow(), QDialog))
        return QApplication.activeWindow()

    return open_dialog
