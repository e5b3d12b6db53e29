import shutil
from functools import partial

from tests.ui.dictation.speaker import Speaker
from tests.workers.dictation import fakes
from ui.dictation.controls import SpeechServices


def test_rewrite_at_once_takes_the_style_in_use_and_outlives_its_removal(
    launch, add_style, tmp_path
):
    folder, makers = add_style("Judge", ["best"]), (fakes.recording, fakes.recogniser)
    writer = launch(speech=SpeechServices(*(partial(make, tmp_path) for make in makers)))
    speaker = Speaker(writer, tmp_path)
    speaker.connect(fakes.BUILT_IN)
    speaker.prefer(rewrite=True)
    speaker.start()
    writer.window.styles.selection.use_blend({"Judge": 1}, 80)
    speaker.say("See u.")
    speaker.stop()
    assert writer.text == "[Judge:0.8] See you."

    shutil.rmtree(folder)
    speaker.dictate("Thanks u.")
    assert writer.text == "[Judge:0.8] See you. Thanks u."
    assert "kept as spoken" in speaker.problem
