"""The path for a CPU, against openai-whisper with the same weights."""

import gc
import weakref

import numpy as np
import pytest
import torch

from assistant.models import integers
from assistant.speech import network
from assistant.speech.transcriber import Transcriber
from tests.speech.voice import speak, words

SAID = "Please send the report to the office before the end of the week."


@pytest.fixture(scope="module")
def reference(whisper_folder):
    return Transcriber(whisper_folder, "cpu:0")  # To Inkshift, that is another device.


@pytest.fixture(scope="module")
def phrase(reference):
    return reference.encode(speak(SAID)[:, 0])


@pytest.fixture(scope="module")
def expected(reference, phrase):
    with torch.no_grad():
        features = reference._features(phrase)[None]
        return reference._model.model.decoder(tokens(reference)[None], features)[0]


def tokens(transcriber):
    opening = transcriber._tokenizer.sot_sequence_including_notimestamps
    return torch.tensor([*opening, *transcriber._tokens(SAID)])


def logits(transcriber, phrase, sounding=None):
    """From one pass over the first tokens, and one for each of the rest."""
    net, said = transcriber._model._network, tokens(transcriber)
    heard = net.encode(phrase.mel, sounding or phrase.length // 320)
    cache = net.empty_cache(len(said))
    rows = [net.decode(said[:6], heard, cache)]
    rows += [net.decode(said[at : at + 1], heard, cache, at) for at in range(6, len(said))]
    return net.logits(torch.cat(rows))


def divergence(expected, found):
    """Kullback-Leibler, summed over the tokens of the sentence and its end."""
    expected, found = expected[3:].log_softmax(-1), found[3:].log_softmax(-1)
    return float((expected.exp() * (expected - found)).sum())


def test_with_no_savings_it_is_the_same_network(whisper_folder, phrase, expected, monkeypatch):
    monkeypatch.setattr(integers, "is_available", lambda: False)  # as on Apple silicon
    found = logits(Transcriber(whisper_folder), phrase, sounding=1500)
    assert float((found - expected).abs().max()) < 0.005


def test_sampled_silence_stays_near_it_where_none_would_not(
    transcriber, phrase, expected, monkeypatch
):
    sampled = divergence(expected, logits(transcriber, phrase))
    monkeypatch.setattr(network, "kept_steps", lambda n, _: (torch.arange(n), torch.zeros(1, n)))
    cut = divergence(expected, logits(transcriber, phrase))
    assert sampled < 0.6
    assert cut > 3 * sampled


@pytest.mark.parametrize("sounding", [0, 1, 333, 1200, 1440, 1460, 1500])
def test_the_steps_kept_stand_for_all_and_hold_the_sound(sounding):
    steps, bias = network.kept_steps(sounding, 1500)
    assert float(bias.exp().sum()) == pytest.approx(1500)
    assert steps[:sounding].tolist() == list(range(sounding))
    assert steps[-1] == 1499


def test_words_and_their_times_match_with_a_lead_and_a_prompt(transcriber, reference, phrase):
    both = (transcriber, reference)
    ours, theirs = (each.read(phrase, SAID.split()[:3], "Inkshift.") for each in both)
    assert words(" ".join(ours)) == words(" ".join(theirs)) == words(SAID)[3:]
    assert np.allclose(*(each.starts(phrase, SAID.split()) for each in both), atol=0.15)


def test_noise_that_gets_past_the_detector_gives_no_words(transcriber):
    hiss = np.random.default_rng(0).normal(0, 0.1, 32_000).astype(np.float32)
    assert transcriber.read(transcriber.encode(hiss)) == []


def test_the_weights_go_with_their_transcriber(whisper_folder):
    gc.disable()
    try:
        model = weakref.ref(Transcriber(whisper_folder)._model)
        assert model() is None
    finally:
        gc.enable()
