import numpy as np
import pytest

from assistant.speech.detector import FRAME
from assistant.speech.phrases import Cutter
from assistant.speech.sound import RATE, Mono


def tone(hertz, rate):
    return np.sin(2 * np.pi * hertz * np.arange(rate) / rate).astype(np.float32)


def converted(samples, rate):
    mono = Mono(rate, samples.shape[1])
    blocks = [mono.feed(block) for block in np.array_split(samples, 37)]
    return np.concatenate([*blocks, mono.feed(samples[:0]), mono.finish()])


@pytest.mark.parametrize("rate", [8000, 16_000, 44_100, 192_000])
def test_blocks_are_resampled_without_seams_or_delay(rate):
    result = converted(tone(440, rate)[:, None], rate)
    assert len(result) == RATE
    assert np.abs(result - tone(440, RATE))[200:-200].max() < 1e-3


def test_high_tones_do_not_fold_down():
    assert np.abs(converted(tone(11_000, 48_000)[:, None], 48_000))[200:-200].max() < 1e-3


@pytest.mark.parametrize(
    ("gains", "peak"), [([1, 1], 1), ([0, 1], 0.5), ([1, -1], 1), ([0, -1, 0, 1], 0.5)]
)
def test_no_channel_cancels_another(gains, peak):
    result = converted(np.outer(tone(440, RATE), gains).astype(np.float32), RATE)
    assert np.abs(result) == pytest.approx(peak * np.abs(tone(440, RATE)), abs=1e-5)


def test_samples_that_are_no_numbers_become_silence():
    samples = np.tile(np.float32([[np.nan, np.inf]]), (1000, 1))
    assert not converted(samples, 44_100).any()


def cut(*runs):
    """The first and last frame of each phrase, for runs of (frames, probability of speech)."""
    cutter = Cutter()
    chances = [chance for count, chance in runs for _ in range(count)]
    phrases = [cutter.add(np.full(FRAME, i, np.float32), p) for i, p in enumerate(chances)]
    return [(each[0], each[-1]) for each in [*phrases, cutter.close()] if each is not None]


def test_phrases_have_margins_and_share_no_sound():
    assert cut((50, 0), (20, 1), (26, 0), (20, 1)) == [(34, 81), (82, 115)]


def test_a_breath_does_not_end_a_phrase_and_a_click_does_not_make_one():
    assert cut((20, 1), (15, 0), (20, 1)) == [(0, 54)]
    assert cut((50, 0), (2, 1), (50, 0)) == []
