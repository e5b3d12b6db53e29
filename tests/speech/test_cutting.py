"""Forced cuts, with a stand-in for Whisper that knows which words each stretch of sound holds."""

import random
from contextlib import contextmanager
from itertools import combinations_with_replacement, pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.speech import stream
from assistant.speech.alignment import run_starts
from assistant.speech.sound import RATE
from assistant.speech.stream import LONGEST, LONGEST_LIVE, Dictation
from assistant.speech.transcriber import Abandoned


class AlwaysSpeech:
    def probability(self, frame):
        return 1.0


class Listener:
    """Each sample is the number of its word. The last word is garbled, and times are rough."""

    def __init__(self, words):
        self.words, self.lengths, self.random = words, [], random.Random(0)
        self.unwanted = bool

    def encode(self, samples):
        if self.unwanted():
            raise Abandoned
        self.lengths.append(len(samples) / RATE)
        return SimpleNamespace(samples=samples, seconds=len(samples) / RATE)

    def read(self, phrase, lead, prompt=""):
        numbers = [int(number) for number in np.unique(phrase.samples) if number]
        words = [self.words[number - 1] for number in numbers]
        if numbers[-1] < len(self.words):
            words[-1] = "garbled"
        self.times = [np.argmax(phrase.samples == number) / RATE for number in numbers]
        return words[words.index(lead[-1]) + 1 :] if lead else words

    def starts(self, phrase, words):
        times = [0] * len(words) + self.times
        return sorted(time + self.random.uniform(-0.2, 0.2) for time in times[-len(words) :])

    @contextmanager
    def unless(self, unwanted):
        self.unwanted = unwanted
        yield
        self.unwanted = bool


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(stream, "Detector", AlwaysSpeech)


def dictate(words, seconds_a_word, block=0.1, **options):
    numbers = np.arange(1, len(words) + 1, dtype=np.float32)
    sound = np.repeat(numbers, int(seconds_a_word * RATE))[:, None]
    listener = Listener(words)
    dictation = Dictation(listener, RATE, 1, **options)
    step = int(block * RATE)
    phrases = [
        p for at in range(0, len(sound), step) for p in dictation.feed(sound[at : at + step])
    ]
    return [*phrases, *dictation.finish()], listener.lengths


@pytest.mark.parametrize("seconds_a_word", [0.2, 0.37, 0.9, 1.7])
def test_every_word_comes_once_and_the_work_stays_bounded(seconds_a_word):
    words = [f"w{number}" for number in range(int(60 / seconds_a_word))]
    phrases, lengths = dictate(words, seconds_a_word)
    assert " ".join(phrases).split() == words
    assert max(lengths) < LONGEST_LIVE + 0.2


@pytest.mark.parametrize("options", [{"live": False}, {"block": 70}, {"stopping": lambda: True}])
def test_a_file_or_a_backlog_is_taken_in_whole_windows(options):
    words = [f"w{number}" for number in range(200)]
    phrases, lengths = dictate(words, 0.3, **options)
    assert " ".join(phrases).split() == words
    assert len(lengths) <= 4
    assert max(lengths) < LONGEST + 0.1


@pytest.mark.parametrize("place", range(14, 24))
def test_a_cut_never_turns_a_new_line_of_products_into_a_command(place):
    words = [f"w{number}" for number in range(30)]
    words[place:place] = ["a", "new", "line", "of"]
    assert " ".join(dictate(words, 0.33)[0]) == " ".join(words)


def test_the_alignment_is_the_best_of_all_that_keep_the_order():
    scores = np.random.default_rng(0).normal(size=(4, 9))

    def total(starts):
        return sum(scores[i, a:b].sum() for i, (a, b) in enumerate(pairwise([*starts, 9])))

    every = ([0, *rest] for rest in combinations_with_replacement(range(10), 3))
    assert total(run_starts(scores)) == pytest.approx(max(map(total, every)))
