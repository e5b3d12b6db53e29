"""The torch runtime for any causal or encoder-decoder model.

Where a model is seen to take a tree-shaped mask, each token is computed once. With any other, each
branch is computed from its root at every step, which asks nothing of the architecture.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import DynamicCache

from assistant.models.adapter import Factors
from assistant.models.backbones.network import Network, Place, Tokens, precision
from assistant.models.runtimes.runtime import Logits, Runtime
from assistant.models.runtimes.tree import ROOT


class GeneralRuntime(Runtime):
    """For an encoder-decoder, the logits are zero until a branch has had its first end token."""

    def __init__(self, folder: Path, device: str) -> None:
        self._network = Network(folder, device, precision(device))
        self.architecture = architecture = self._network.architecture
        super().__init__(architecture.layers)
        self._tokens: list[int] = []  # by slot
        self._cache = DynamicCache()
        self._encoded: dict[tuple[Tokens, ...], Any] = {}
        # Our mask takes the place of a sliding window's, so it is right only within the window.
        self._most_slots = min(architecture.window, architecture.positions)
        self.takes_tree = False
        if not architecture.encoder_decoder:
            self._try_tree()

    def _apply(self, layers: Mapping[str, Factors]) -> None:
        self._encoded.clear()
        weights = self._network.adapt({name: len(f.down) for name, f in layers.items()}, scaling=1)
        for name, factors in layers.items():
            for side, matrix in (("A", factors.down), ("B", factors.up)):
                weights[f"{name}.lora_{side}.default.weight"].data.copy_(torch.from_numpy(matrix))

    @torch.inference_mode()
    def _forward(self, tokens: Sequence[int], slots: range, last: int) -> Logits:
        self._tokens[slots.start :] = tokens
        if not slots.start:
            self._cache = DynamicCache()
        if (surplus := self._cache.get_seq_length() - slots.start) > 0:
            self._cache.crop(-surplus)
        as_tree = self.takes_tree and slots.stop <= self._most_slots
        logits = self._as_tree(last) if as_tree else self._by_branch(slots[-last:])
        return np.asarray(logits.float().cpu())

    def _as_tree(self, last: int) -> torch.Tensor:
        """The cache may lag, if the tree was for a while too large for it."""
        slots = range(self._cache.get_seq_length(), len(self.tree))
        model, device = self._network.model, self._network.device
        bias = torch.from_numpy(self.tree.attention_bias(slots))
        logits: torch.Tensor = model(
            input_ids=torch.tensor([self._tokens[slots.start :]], device=device),
            position_ids=torch.from_numpy(self.tree.positions(slots))[None].to(device),
            attention_mask=bias[None, None].to(device, model.dtype),
            cache=self._cache,
            use_cache=True,
            logits_to_keep=last,
        ).logits
        return logits[0, -last:]

    def _by_branch(self, slots: range) -> torch.Tensor:
        network = self._network
        branches: list[Tokens] = []
        places: dict[int, Place] = {}  # by slot
        # From the last, so that one pass down a branch also serves the slots above its tip.
        for slot, bias in zip(slots[::-1], self.tree.attention_bias(slots)[::-1], strict=True):
            if slot in places:
                continue
            path = np.flatnonzero(bias == 0).tolist()
            branch = tuple(self._tokens[each] for each in path)
            first = network.source_length(branch) - 1 if self.architecture.encoder_decoder else 0
            if first >= 0:
                places |= {path[at]: (len(branches), at) for at in range(first, len(path))}
                branches.append(branch)
        width = len(network.model.get_output_embeddings().weight)
        logits = torch.zeros(len(slots), width, device=network.device)
        if known := [slot for slot in slots if slot in places]:
            found = network.logits(branches, [places[slot] for slot in known], self._encoded)
            logits[[slot - slots.start for slot in known]] = found
        return logits

    def _try_tree(self) -> None:
        """A model may refuse the mask, or take it and still count positions by slot."""

        def trial() -> Logits:
            self.cut(0)
            self.feed(range(10, 24), self.tree.chain(ROOT, 14), last=1)
            logits = self.feed([30, 31, 32, 33], [1, 14, 5, 15])
            return np.asarray(logits - logits.mean(axis=1, keepdims=True))

        expected = trial()
        rounding = 1e-4 if self._network.model.dtype == torch.float32 else 0.03
        self.takes_tree = True
        try:
            error = np.linalg.norm(trial() - expected) / np.linalg.norm(expected)
            self.takes_tree = bool(error < rounding)
        except Exception:  # Each architecture refuses in its own way.
            self.takes_tree = False
        self._cache = DynamicCache()
        self.cut(0)
