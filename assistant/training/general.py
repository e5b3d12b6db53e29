"""Training on any causal or encoder-decoder model: a padded row for each pair, and no tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from assistant.models.backbones.network import Network, Place, Tokens, precision
from assistant.models.gpu import free_memory
from assistant.models.prompt import Prompt
from assistant.text.examples.pair import Pair
from assistant.training.factors import SCALING
from assistant.training.lora_model import LoraModel
from assistant.training.schedule import BESIDE_WEIGHTS


@dataclass(frozen=True)
class Rows:
    sequences: list[Tokens]
    predicting: list[Place]  # those whose next token belongs to a target
    labels: torch.Tensor


def rows_of(pairs: Sequence[Pair], prompt: Prompt) -> Rows:
    sequences, predicting, labels = [], [], []
    for row, pair in enumerate(pairs):
        asked, answer = prompt.preamble + prompt.request(pair.source), prompt.answer(pair.target)
        sequences.append((*asked, *answer[:-1]))
        predicting += [(row, len(asked) - 1 + at) for at in range(len(answer))]
        labels += answer
    return Rows(sequences, predicting, torch.tensor(labels))


def _gains_by_bf16(network: Network) -> bool:
    """A CPU that has it trains three times as fast, but keeps a rounded copy of the weights."""
    needed = 2 * network.architecture.parameters + BESIDE_WEIGHTS
    return bool(torch.cpu.get_capabilities().get("avx512_bf16")) and free_memory("cpu") > needed


class GeneralLoraModel(LoraModel):
    def __init__(self, folder: Path, device: str, *, exact: bool) -> None:
        self._device = device
        self._network = Network(folder, device, torch.float32 if exact else precision(device))
        # Only the products are rounded: with its weights in bf16, GPT-2 is hardly faster.
        rounds = device == "cpu" and not exact and _gains_by_bf16(self._network)
        self._half = torch.bfloat16 if rounds else None
        self.scaler = torch.amp.GradScaler("cpu", enabled=False)
        self._rank = 0

    def loss_on(self, pairs: Sequence[Pair], prompt: Prompt, most_tokens: float) -> torch.Tensor:
        """Nothing is recomputed to save memory, since that mode would turn dropout on."""
        rows = rows_of(pairs, prompt)
        with self._autocast():
            logits = self._network.logits(rows.sequences, rows.predicting)
        return torch.nn.functional.cross_entropy(logits, rows.labels.to(self._device)).cpu()

    def _adapt(self, rank: int) -> None:
        self._rank = 0  # Memory may run out midway.
        ranks = dict.fromkeys(self._network.architecture.layers, rank)
        self._factors = self._network.adapt(ranks, SCALING)
        self._rank = rank
