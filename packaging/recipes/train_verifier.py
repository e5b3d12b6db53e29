"""Trains the verifier's adapter and heads, and calibrates them on held-out sources.

    python packaging/recipes/train_verifier.py DATA BASE WORK

DATA holds the public sets, and BASE the files of the `entailment` model as they are downloaded.
A run that is stopped goes on from the checkpoint in WORK. The six rounds together take about
45 minutes on one core that has bfloat16. With `--start`, only the last two are run.
What is saved lies midway between the fourth round's end and the sixth's, which keeps more of the
earlier lessons.
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, softplus
from verifier_examples import Example, Examples, Group

from assistant.rewriting.scores.verifier_input import FEATURES, KINDS, VerifierInput, verifier_input
from assistant.rewriting.scores.verifier_network import SHIPPED, VerifierNetwork
from assistant.text.words.line import Line

_RATE, _FEATURE_RATE = 7e-4, 4e-3
# Shares of those at the start and the end of each round.
_RATES = ((1.0, 0.45), (0.45, 0.0), (0.6, 0.55), (0.55, 0.0), (0.5, 0.3), (0.3, 0.0))
_WARMED_UP = (0, 2, 4)  # the rounds at which the rate rises; `--start` goes on from the last
_WARM_UP = 25  # steps
_BATCH_TOKENS = 1000
_LONGEST = 130  # tokens
_WORD_WEIGHT, _KIND_WEIGHT, _TWIN_WEIGHT = 0.5, 0.2, 0.5
_CHECKPOINT_EVERY = 25  # steps
_UNCALIBRATED = ((1.0, 1.0), (0.0, 0.0))

Batch = list[tuple[int, Example, VerifierInput]]  # each with the number of its group


def groups_of(examples: Examples, round_: int) -> list[Group]:
    """The second round dwells on what is closest to real use, the next two on misreadings and
    free paraphrases, and the last two on `best`'s own drafts, with some of all else so that it is
    not forgotten."""
    chance = random.Random(round_)

    def part(groups: list[Group], share: float) -> list[Group]:
        return chance.sample(groups, int(share * len(groups)))

    twins, styled = examples.twins("twins"), examples.twins("style_twins")
    groups = examples.drafts()
    others = examples.made_by_rule(320) + examples.styles(35) + examples.grammar(600)
    if round_ == 0:
        return groups + twins + styled + others + examples.swapped_roles(150)
    if round_ == 1:
        return groups + part(twins, 1 / 12) + styled + examples.drafts() + others
    if round_ == 2:
        groups += examples.twins("twins", "misread") + part(twins, 0.1) + part(styled, 0.2)
        groups += examples.causes_and_limits(170) + examples.freest(500) + part(others, 0.3)
        return part(groups, 0.4)
    if round_ > 3:
        own = examples.drafts("graded_drafts") + examples.broken_drafts("graded_drafts")
        faulty = [group for group in own if any(example.fault for example in group)]
        groups += part(examples.paraphrases(), 0.5) + part(twins, 0.1) + part(styled, 0.25)
        sound = [group for group in own if group not in faulty]
        return groups + faulty + part(sound, 0.5) + part(others, 0.4) + examples.freest(150)
    groups += examples.paraphrases() + examples.paraphrases() + examples.twins("thread_twins")
    groups += part(twins, 0.07) + part(styled, 0.2) + part(others, 0.4)
    return groups + examples.causes_and_limits(70) + examples.freest(300)


def batches_of(groups: list[Group], tokenizer: Tokenizer, seed: int) -> list[Batch]:
    """Groups of like length go together, so that little is padding."""
    chance = random.Random(seed)
    encoded = [
        [(number, example, _encoded(example, tokenizer)) for example in group]
        for number, group in enumerate(groups)
    ]
    sized = [(max(len(each.tokens) for *_, each in group), group) for group in encoded]
    batches: list[Batch] = [[]]
    for size, group in sorted(sized, key=lambda item: item[0] + 3 * chance.random()):
        if size <= _LONGEST:
            if size * len(batches[-1]) >= _BATCH_TOKENS:
                batches.append([])
            batches[-1] += group
    chance.shuffle(batches)
    return batches


def _encoded(example: Example, tokenizer: Tokenizer) -> VerifierInput:
    rewrite = None if example.rewrite is None else Line(example.rewrite)
    return verifier_input(tokenizer, Line(example.source), rewrite, example.may_change)


def logits_of(network: VerifierNetwork, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
    """Of the sentences and their words, each from the column for its task, and of the kinds."""
    shape = len(batch), max(len(each.tokens) for *_, each in batch)
    tokens, mask = torch.zeros(shape, dtype=torch.long), torch.zeros(shape)
    features = torch.zeros(*shape, FEATURES)
    for row, (*_, each) in enumerate(batch):
        size = len(each.tokens)
        tokens[row, :size], mask[row, :size] = torch.tensor(each.tokens), 1
        features[row, :size] = torch.from_numpy(each.features)
    with torch.autocast("cpu", torch.bfloat16):
        sentences, words, kinds = network(network.table[tokens], features, mask)
    rows, columns = range(len(batch)), [int(example.rewrite is None) for _, example, _ in batch]
    return sentences[rows, columns], words[rows, :, columns], kinds


def loss_of(network: VerifierNetwork, batch: Batch) -> Tensor:
    sentences, words, kinds = logits_of(network, batch)
    wrong = torch.tensor([bool(example.fault) for _, example, _ in batch])
    loss = binary_cross_entropy_with_logits(sentences, wrong.float(), reduction="sum")

    group = torch.tensor([number for number, *_ in batch])
    twins = (group[:, None] == group) & wrong[:, None] & ~wrong
    loss = loss + _TWIN_WEIGHT * softplus(sentences - sentences[:, None])[twins].sum()

    concerned, weights = torch.zeros_like(words), torch.zeros_like(words)
    for row, (_, example, each) in enumerate(batch):
        marked = example.source_words, example.rewrite_words
        flags = torch.tensor([bool(at and at[1] in marked[at[0]]) for at in each.places]).float()
        if flags.any() or not example.fault:  # Not every fault says where it is.
            concerned[row, : len(flags)] = flags
            weights[row, : len(flags)] = (1 - flags) / 4 + flags * 2 / flags.sum().clamp(min=2)
    word_loss = binary_cross_entropy_with_logits(words, concerned, weights, reduction="sum")

    kind = [KINDS.index(e.fault) if e.fault in KINDS else 0 for _, e, _ in batch]
    kind_loss = cross_entropy(kinds[wrong], torch.tensor(kind)[wrong], reduction="sum")
    return (loss + _WORD_WEIGHT * word_loss + _KIND_WEIGHT * kind_loss) / len(batch)


def calibrate(network: VerifierNetwork, batches: list[Batch]) -> None:
    """Platt scaling, for a rewrite that is as likely to be right as wrong before it is read."""
    network.calibration.data = torch.tensor(_UNCALIBRATED)
    with torch.no_grad():
        logits = torch.cat([logits_of(network, batch)[0] for batch in batches]).numpy()
    examples = [example for batch in batches for _, example, _ in batch]
    wrong = np.array([bool(example.fault) for example in examples])
    for column, task in enumerate(("meaning", "grammar")):
        rows = np.array([(example.rewrite is None) == column for example in examples])
        fitted = LogisticRegression(class_weight="balanced").fit(logits[rows, None], wrong[rows])
        network.calibration.data[:, column] = torch.tensor(
            [fitted.coef_[0, 0], fitted.intercept_[0]]
        )
        threshold = np.quantile(logits[rows & ~wrong], 0.95)
        caught = np.mean(logits[rows & wrong] > threshold)
        print(f"{task}: {caught:.1%} of faults lie above 95% of the sound examples", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "base", "work"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--rounds", type=int, default=len(_RATES), help="pause after this many")
    parser.add_argument("--start", type=Path, help="an adapter that has had the first four rounds")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    tokenizer = Tokenizer.from_file(str(arguments.base / "tokenizer.json"))
    tokenizer.no_padding()
    network = VerifierNetwork(arguments.base)
    if arguments.start:
        network.load(arguments.start)
        network.calibration.data = torch.tensor(_UNCALIBRATED)
    for frozen in network.layers.buffers():
        frozen.data = frozen.data.bfloat16()
    trained = network.trained()
    rest = [each for name, each in trained.items() if not name.startswith(("features", "calib"))]
    optimiser = torch.optim.AdamW(rest, betas=(0.9, 0.98), fused=True)
    optimiser.add_param_group({"params": [network.features.weight]})
    checkpoint, done = (
        arguments.work / "checkpoint.pt",
        (_WARMED_UP[-1] if arguments.start else 0, 0),
    )
    if checkpoint.exists():
        weights, state, done = torch.load(checkpoint)
        network.load_state_dict(weights, strict=False)
        optimiser.load_state_dict(state)

    fourth = arguments.work / "fourth.pt"
    for round_, (first, last) in enumerate(_RATES[: arguments.rounds]):
        if round_ < done[0]:
            continue
        if round_ == _WARMED_UP[-1] and done <= (round_, 0):
            torch.save(trained, fourth)
        examples = Examples(arguments.data, dev=False, seed=round_)
        batches = batches_of(groups_of(examples, round_), tokenizer, round_)
        losses: list[float] = []
        for step, batch in enumerate(batches, 1):
            if (round_, step) <= done:
                continue
            share = first + (last - first) * step / len(batches)
            share *= min(step / _WARM_UP, 1) if round_ in _WARMED_UP else 1
            for part, rate in zip(optimiser.param_groups, (_RATE, _FEATURE_RATE), strict=True):
                part["lr"] = share * rate
            loss = loss_of(network, batch)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(trained.values(), 1)
            optimiser.step()
            network.zero_grad()
            losses.append(loss.item())
            if step % _CHECKPOINT_EVERY == 0 or step == len(batches):
                torch.save((trained, optimiser.state_dict(), (round_, step)), checkpoint)
                mean, minutes = np.mean(losses[-_CHECKPOINT_EVERY:]), time.process_time() / 60
                print(
                    f"round {round_ + 1}, {step}/{len(batches)}: {mean:.3f}, {minutes:.1f} min",
                    flush=True,
                )

    if arguments.rounds < len(_RATES):
        return
    for name, earlier in torch.load(fourth).items():
        trained[name].data.lerp_(earlier.data, 0.5)
    held_out = Examples(arguments.data, dev=True)
    groups = held_out.twins("twins") + held_out.paraphrases() + held_out.grammar(400)
    calibrate(network, batches_of(groups, tokenizer, 0))
    network.save(SHIPPED)


if __name__ == "__main__":
    main()
