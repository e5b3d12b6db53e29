"""Whisper: up to 30 seconds of speech in, words out."""

import json
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch
import whisper
from safetensors import SafetensorError
from whisper.audio import N_SAMPLES_PER_TOKEN
from whisper.tokenizer import get_tokenizer

from assistant.errors import ModelError
from assistant.models.gpu import gpu_failure, release_memory
from assistant.speech.alignment import word_starts
from assistant.speech.conversion import SHAPE_FILE, WEIGHTS_FILE
from assistant.speech.fast import FastWhisper
from assistant.speech.guards import is_invented, without_loops
from assistant.speech.reference import ReferenceWhisper
from assistant.speech.sound import RATE, Samples

T = TypeVar("T")

_PEAK = 0.7  # the level that every phrase is brought to
_TOKENS_A_SECOND = 8  # twice what fast speech needs, so only a loop gets there
_SPARE_TOKENS = 16
_MOST_TOKENS = 190  # Whisper has room for 224, with the words that lead in.
_NOT_SPEECH = -1  # openai-whisper's name for the tokens of symbols such as ♪
_TEMPERATURES = (0.0, 0.4, 0.8)  # The later ones are tried only to break a loop.


class Abandoned(Exception):
    """The caller no longer wants the result."""


@dataclass(frozen=True)
class Encoded:
    """A phrase that can be read many times. The encoder runs at the first."""

    mel: torch.Tensor
    length: int  # samples
    features: dict[str, Any] = field(default_factory=dict)  # by device, since a GPU may fail

    @property
    def seconds(self) -> float:
        return self.length / RATE


class Transcriber:
    """English only. Not thread-safe. If a GPU fails, the CPU takes over for good."""

    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self._folder, self.device, self._notice = folder, device, ""
        self._unwanted: list[Callable[[], bool]] = []
        self._on_any_device(self._load)
        # openai-whisper leaves its vocabulary file for the garbage collector to close.
        with warnings.catch_warnings(action="ignore", category=ResourceWarning):
            self._tokenizer = get_tokenizer(True, language="en", task="transcribe")

    def take_notice(self) -> str:
        """The sentence that tells of a change to the CPU, once."""
        notice, self._notice = self._notice, ""
        return notice

    def encode(self, samples: Samples) -> Encoded:
        centred = samples - samples.mean()
        levelled = centred * (_PEAK / max(float(np.abs(centred).max()), 1e-6))
        mel = whisper.log_mel_spectrogram(whisper.pad_or_trim(levelled), self._model.dims.n_mels)
        return Encoded(mel, len(samples))

    def read(
        self, phrase: Encoded, lead: Sequence[str] = (), prompt: str = "", *, figures: bool = True
    ) -> list[str]:
        """The words after `lead`, which the phrase is known to start with. None if it is noise.

        Without `figures`, numbers are spelled out.
        """
        room = min(_SPARE_TOKENS + int(_TOKENS_A_SECOND * phrase.seconds), _MOST_TOKENS)
        known = " ".join(lead)
        for temperature in _TEMPERATURES:
            options = whisper.DecodingOptions(
                language="en",
                temperature=temperature,
                sample_len=room,
                prompt=self._tokens(prompt),
                # After a start in lower case, Whisper tends to leave out all punctuation.
                prefix=self._tokens(known[:1].upper() + known[1:]),
                without_timestamps=True,
                suppress_tokens=[_NOT_SPEECH, *([] if figures else self._figure_tokens)],
            )
            result = self._on_any_device(partial(self._decode, phrase, options))
            if is_invented(result.text, result.no_speech_prob, result.avg_logprob):
                return []
            if len(result.tokens) < room:
                return str(result.text).split()
        return without_loops(result.text.split())

    def starts(self, phrase: Encoded, words: Sequence[str]) -> list[float]:
        """When each of the phrase's words starts, in seconds, give or take a fifth of one."""
        return self._on_any_device(
            lambda: word_starts(
                partial(self._model.attention, self._features(phrase)),
                self._tokenizer,
                self._heads,
                phrase.seconds,
                words,
            )
        )

    def count_tokens(self, text: str) -> int:
        return len(self._tokens(text))

    @contextmanager
    def unless(self, unwanted: Callable[[], bool]) -> Iterator[None]:
        """Work in this block raises `Abandoned` within one layer of `unwanted` coming true."""
        self._unwanted.append(unwanted)
        try:
            yield
        finally:
            self._unwanted.pop()

    @cached_property
    def _figure_tokens(self) -> list[int]:
        spellings = map(
            self._tokenizer.encoding.decode_single_token_bytes, range(self._tokenizer.eot)
        )
        return [token for token, spelling in enumerate(spellings) if spelling.strip().isdigit()]

    def _load(self) -> None:
        # A method would tie the weights into a cycle, and keep them until a garbage collection.
        path, check = self._folder / WEIGHTS_FILE, partial(_check, self._unwanted)
        self._model: FastWhisper | ReferenceWhisper
        try:
            shape = json.loads((self._folder / SHAPE_FILE).read_bytes())
            dims = whisper.ModelDimensions(**shape["dimensions"])
            if self.device == "cpu":
                self._model = FastWhisper(path, dims, check)
            else:
                self._model = ReferenceWhisper(path, dims, check)
        except (OSError, ValueError, RuntimeError, SafetensorError) as error:
            cause = " ".join(str(error).split())
            raise ModelError(f"cannot load the speech model in {self._folder}: {cause}") from error
        self._heads = shape["alignment_heads"]
        if isinstance(self._model, ReferenceWhisper):
            self._model.move_to(self.device)  # A GPU's failure is no fault of the files.

    def _on_any_device(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except RuntimeError as error:
            if self.device == "cpu" or not (failure := gpu_failure(error)):
                raise
        self.device = "cpu"
        self._notice = f"Speech is recognised on the CPU, which is slower, since {failure}."
        self._load()
        release_memory()
        return work()

    def _features(self, phrase: Encoded) -> Any:
        if self.device not in phrase.features:
            steps = phrase.length // N_SAMPLES_PER_TOKEN
            phrase.features[self.device] = self._model.encode(phrase.mel, steps)
        return phrase.features[self.device]

    def _decode(self, phrase: Encoded, options: whisper.DecodingOptions) -> whisper.DecodingResult:
        features = self._features(phrase)
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(0)
            return self._model.decode(features, options)

    def _tokens(self, text: str) -> list[int]:
        """A user's term is text even if it looks like one of Whisper's own marks."""
        return list(self._tokenizer.encode(f" {text}", disallowed_special=())) if text else []


def _check(unwanted: Sequence[Callable[[], bool]]) -> None:
    if any(is_unwanted() for is_unwanted in unwanted):
        raise Abandoned
