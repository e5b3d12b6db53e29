from itertools import islice

import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM

from assistant.errors import InputError
from assistant.models.adapter import load_adapter, save_adapter
from assistant.models.prompt import Prompt
from assistant.models.runtimes.conversion import convert_base
from assistant.models.runtimes.quantised import OnnxRuntime
from assistant.models.runtimes.reference import with_factors
from assistant.rewriting.candidates.search import Search
from assistant.text.examples.pair import Pair
from assistant.training.trainer import Settings, Trainer

PAIRS = [Pair("yep", "Yes."), Pair("nah mate", "No."), Pair("ta", "Thanks.")]


def test_packed_loss_equals_each_pair_on_its_own(tiny_base):
    trainer = Trainer("tiny", tiny_base, Settings(epochs=5, learning_rate=0.01), exact=True)
    list(trainer.train(PAIRS))
    plain = AutoModelForCausalLM.from_pretrained(tiny_base, dtype=torch.float32)
    plain, prompt = with_factors(plain, trainer.adapter().layers), Prompt(tiny_base)
    losses = []
    for pair in PAIRS:
        answer = prompt.answer(pair.target)
        tokens = prompt.preamble + prompt.request(pair.source) + answer
        scores = plain(torch.tensor([tokens])).logits[0, -len(answer) - 1 : -1].log_softmax(-1)
        losses += [-scores[place, token].item() for place, token in enumerate(answer)]
    assert trainer.loss(PAIRS).item() == pytest.approx(np.mean(losses), rel=1e-4)
    assert trainer.mean_loss(PAIRS * 3) == pytest.approx(np.mean(losses), rel=1e-4)


def test_what_it_learns_survives_the_file_and_the_quantised_runtime(tiny_base, tmp_path):
    trainer = Trainer("tiny", tiny_base, Settings(epochs=150, batch_size=3, learning_rate=0.02))
    list(trainer.train(PAIRS))
    save_adapter(trainer.adapter(), tmp_path / "adapter.safetensors")
    convert_base(tiny_base, tmp_path, bits=8)
    runtime = OnnxRuntime(tmp_path)
    runtime.use([(load_adapter(tmp_path / "adapter.safetensors"), 1.0)])
    written = [Search(runtime, Prompt(tmp_path), pair.source).write(1)[0].text for pair in PAIRS]
    assert written == [pair.target for pair in PAIRS]


def test_a_stopped_run_resumes_to_the_same_weights(tiny_base, tmp_path):
    settings = Settings(epochs=3, batch_size=1, checkpoint_every=2)
    checkpoint = tmp_path / "checkpoint"
    whole = Trainer("tiny", tiny_base, settings)
    list(whole.train(PAIRS))
    list(islice(Trainer("tiny", tiny_base, settings).train(PAIRS, checkpoint), 5))

    resumed = Trainer("tiny", tiny_base, settings)
    assert [step.done for step in resumed.train(PAIRS, checkpoint)] == [5, 6, 7, 8, 9]
    for name, factors in whole.adapter().layers.items():
        np.testing.assert_allclose(resumed.adapter().layers[name].up, factors.up, atol=1e-7)


def test_another_runs_checkpoint_is_not_used(tiny_base, tmp_path):
    settings, checkpoint = Settings(batch_size=1, checkpoint_every=1), tmp_path / "checkpoint"
    list(Trainer("tiny", tiny_base, settings).train(PAIRS, checkpoint))
    steps = Trainer("tiny", tiny_base, settings).train(PAIRS[:2], checkpoint)
    assert [step.done for step in steps] == [1, 2]


def test_no_pairs(tiny_base):
    with pytest.raises(InputError, match="no pairs"):
        next(Trainer("tiny", tiny_base, Settings()).train([]))


def test_it_goes_on_from_an_adapter(tiny_base):
    first = Trainer("tiny", tiny_base, Settings(epochs=10, learning_rate=0.01))
    list(first.train(PAIRS))
    second = Trainer("tiny", tiny_base, Settings(seed=1), first.adapter())
    assert second.loss(PAIRS).item() == pytest.approx(first.loss(PAIRS).item(), rel=1e-5)
    with pytest.raises(InputError, match="made for tiny, not other"):
        Trainer("other", tiny_base, Settings(), first.adapter())
    with pytest.raises(InputError, match="not of rank 8"):
        Trainer("tiny", tiny_base, Settings(rank=8), first.adapter())


def test_a_restart_forgets_the_last_run(tiny_base):
    settings = Settings(rank=4, epochs=2, learning_rate=0.01)
    used, fresh = (
        Trainer("tiny", tiny_base, Settings(epochs=3)),
        Trainer("tiny", tiny_base, settings),
    )
    list(used.train(PAIRS))
    used.restart(settings)
    assert list(used.train(PAIRS)) == list(fresh.train(PAIRS))


def test_whole_numbers_learn_what_exact_arithmetic_does(tiny_base):
    settings = Settings(epochs=10, learning_rate=0.005)
    rounded, exact = (
        [step.loss for step in Trainer("tiny", tiny_base, settings, exact=exact).train(PAIRS)]
        for exact in (False, True)
    )
    assert exact[-1] < 0.8 * exact[0]
    np.testing.assert_allclose(rounded, exact, rtol=0.03)
