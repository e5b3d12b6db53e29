from functools import partial

import pytest

from tests.ui.dictation.speaker import Speaker
from tests.workers.dictation import fakes
from ui.dictation.controls import SpeechServices


@pytest.fixture
def writer(launch, tmp_path):
    makers = (fakes.recording, fakes.recogniser)
    return launch(speech=SpeechServices(*(partial(make, tmp_path) for make in makers)))


@pytest.fixture
def speaker(writer, tmp_path):
    speaker = Speaker(writer, tmp_path)
    speaker.connect(fakes.SPEAKERS, fakes.BUILT_IN)
    return speaker
