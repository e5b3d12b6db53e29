import pytest

from assistant.userdata.options import Options
from ui.preferences import Preferences


@pytest.fixture(autouse=True)
def _quick_model_on_the_cpu(home):
    """The defaults depend on the computer."""
    Preferences().remember(Options(model="quick", device="cpu"))
