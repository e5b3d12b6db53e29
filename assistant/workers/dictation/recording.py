"""The inside of the microphone's process. It loads no model, so nothing holds up the sound."""

from collections.abc import Callable, Generator
from functools import cache

from assistant.speech.microphone import Recorder
from assistant.workers.messages import Reply, Request
from assistant.workers.speech_messages import Collect, ListMicrophones, StartRecording


class Recording:
    def __init__(self, make_recorder: Callable[[], Recorder] = Recorder) -> None:
        self._recorder = cache(make_recorder)

    def __call__(self, request: Request) -> Generator[Reply | None, None, None]:
        recorder = self._recorder()
        match request:
            case ListMicrophones():
                yield from recorder.microphones()
            case StartRecording(microphone):
                yield recorder.start(microphone)
            case Collect(is_last=False):
                yield recorder.collect()
            case Collect():
                try:
                    yield recorder.collect_last()
                finally:
                    recorder.close()
