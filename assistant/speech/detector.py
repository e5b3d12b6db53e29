"""Silero's voice detector: how likely it is that each 32 ms of a stream is speech."""

from functools import cache
from importlib.metadata import distribution

import numpy as np

import assistant.models.runtimes.session  # noqa: F401  It turns onnxruntime's telemetry off.
from assistant.speech.sound import RATE, Samples

# isort: split
import onnxruntime

FRAME = 512  # samples

_CONTEXT = 64  # samples of the frame before, which the model also reads
_PEAK = 0.3  # the level that quiet sound is raised to
_MOST_GAIN = 100.0  # 40 dB
_RELEASE = 0.5 ** (FRAME / RATE / 2)  # A peak counts half as much two seconds later.


class Detector:
    def __init__(self) -> None:
        self._session = _session()
        self._state = np.zeros((2, 1, 128), np.float32)
        self._context = np.zeros(_CONTEXT, np.float32)
        self._peak = 0.0

    def probability(self, frame: Samples) -> float:
        """Takes each `FRAME` samples in turn."""
        heard = np.concatenate([self._context, frame])
        self._context = frame[-_CONTEXT:]
        heard -= heard.mean()
        # The model takes a voice from a microphone that is turned down for background.
        self._peak = max(self._peak * _RELEASE, float(np.abs(heard).max()), _PEAK / _MOST_GAIN)
        heard *= _PEAK / self._peak
        inputs = {"input": heard[None], "state": self._state, "sr": np.array(RATE, np.int64)}
        probability, self._state = self._session.run(None, inputs)
        return float(probability.item())


@cache
def _session() -> onnxruntime.InferenceSession:
    # Importing silero_vad would limit torch to one thread, so only its file is used.
    path = distribution("silero-vad").locate_file("silero_vad/data/silero_vad_16k_op15.onnx")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
