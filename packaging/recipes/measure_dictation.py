"""Counts the sentences of tests/cases/dictation*.jsonl that come out right when spoken.

    python packaging/recipes/measure_dictation.py [--model SIZE] [--test]

Two Piper voices take turns, without random variation. They are downloaded from huggingface.co, and
espeak-ng must be installed. A sentence is right if it equals the written one but for capitals,
for spaces and hyphens between digits, and for a last full stop that was not spoken.
"""

import argparse
import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download

from assistant.models.manifest import for_dictation
from assistant.models.store import ModelStore
from assistant.models.whisper_sizes import SIZES
from assistant.paths import models_folder
from assistant.speech.joining import joined
from assistant.speech.sound import Samples
from assistant.speech.stream import Dictation
from assistant.speech.transcriber import Transcriber
from assistant.work import finish

# isort: split
import onnxruntime  # after assistant.speech, which turns its telemetry off

CASES = Path(__file__).parents[2] / "tests" / "cases"
VOICES = ("ljspeech", "john")


class Voice:
    def __init__(self, name: str) -> None:
        file = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
        model, config = (hf_hub_download("rhasspy/piper-voices", file + e) for e in ("", ".json"))
        settings = json.loads(Path(config).read_bytes())
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(model, options)
        self._ids, self._accent = settings["phoneme_id_map"], settings["espeak"]["voice"]
        self.rate: int = settings["audio"]["sample_rate"]

    def say(self, text: str) -> Samples:
        command = ["espeak-ng", "-q", "--ipa", "-v", self._accent, text]
        sounds = " ".join(subprocess.check_output(command, encoding="utf-8").split())
        ids = [*self._spaced(f"^{sounds}."), *self._ids["$"]]
        inputs = {"input": [ids], "input_lengths": [len(ids)]}
        scales = np.array([0, 1.1, 0], np.float32)  # noise, length, and noise in the lengths
        samples = self._session.run(None, {**inputs, "scales": scales})[0].ravel()
        return np.asarray(np.pad(samples, self.rate // 2)[:, None], np.float32)

    def _spaced(self, sounds: str) -> Iterator[int]:
        for sound in filter(self._ids.__contains__, sounds):
            yield from (*self._ids[sound], *self._ids["_"])


def is_right(text: str, case: dict[str, str]) -> bool:
    plain, written = re.sub(r"(?<=\d)[ -](?=\d)", "", text.lower()), case["written"].lower()
    return plain == written or (plain + "." == written and case["said"][-4:] == written[-5:-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", choices=SIZES, default="auto")
    parser.add_argument(
        "--test", action="store_true", help="the sentences that nothing is tuned on"
    )
    options = parser.parse_args()
    store, needs = ModelStore(models_folder()), for_dictation(options.model)
    finish(store.install(needs))
    transcriber, voices = Transcriber(store.folder(needs[0])), [Voice(name) for name in VOICES]
    path = CASES / ("dictation_test.jsonl" if options.test else "dictation.jsonl")
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    right = 0
    for index, case in enumerate(cases):
        voice, text = voices[index % len(voices)], ""
        dictation = Dictation(transcriber, voice.rate, 1, live=False)
        for phrase in (*dictation.feed(voice.say(case["said"])), *dictation.finish()):
            text += joined(text, phrase)
        right += is_right(text, case)
        print("right" if is_right(text, case) else "WRONG", text, flush=True)
    print(f"{right} of {len(cases)} are right")


if __name__ == "__main__":
    main()
