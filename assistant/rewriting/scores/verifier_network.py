"""The verifier in torch, to train and to export: DeBERTa-v3, LoRA on its upper layers, and heads.

The attention is written out because transformers projects all 512 relative positions in every
pass, which costs several times as much as a short sentence does. Here they are projected once, by
the base's own weights, and only the distances that occur are read.
"""

import math
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import load_file, save
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification
from transformers.models.deberta_v2.modeling_deberta_v2 import make_log_bucket_position

from assistant.models.adapter import quantise_rows
from assistant.paths import RESOURCES
from assistant.rewriting.scores.verifier_input import FEATURES, KINDS

SHIPPED = RESOURCES / "scorers" / "verifier" / "adapter.safetensors"
_FROZEN_LAYERS = 4
_RANK = 24
_HEAD_WIDTH = 128
_SCALES = ".scales"  # ends the name under which an int8 matrix's row scales are stored
_IGNORED = -1e4  # a logit that softmax turns to zero


class _Adapted(nn.Module):
    """A frozen linear layer with LoRA's two factors beside it, if `rank` is above zero."""

    def __init__(self, layers: list[nn.Linear], rank: int) -> None:
        super().__init__()
        self.weight = nn.Buffer(torch.cat([each.weight.detach() for each in layers]))
        self.bias = nn.Buffer(torch.cat([each.bias.detach() for each in layers]))
        self.factors = nn.Sequential()
        if rank:
            outputs, inputs = self.weight.shape
            up = nn.Linear(rank, outputs, bias=False)
            nn.init.zeros_(up.weight)
            self.factors.extend([nn.Linear(inputs, rank, bias=False), up])

    def forward(self, states: Tensor) -> Tensor:
        output = nn.functional.linear(states, self.weight, self.bias)
        return output + self.factors(states) if self.factors else output

    def merge(self) -> None:
        if self.factors:
            down, up = self.factors.parameters()
            self.weight.add_((up @ down).detach())
            self.factors = nn.Sequential()


class _Layer(nn.Module):
    def __init__(self, base: Any, positions: Tensor, rank: int) -> None:
        super().__init__()
        own = base.attention.self
        self.heads = own.num_attention_heads
        self.attend = _Adapted([own.query_proj, own.key_proj, own.value_proj], rank)
        self.mix = _Adapted([base.attention.output.dense], rank)
        self.widen = _Adapted([base.intermediate.dense], rank)
        self.narrow = _Adapted([base.output.dense], rank)
        self.first_norm, self.second_norm = base.attention.output.LayerNorm, base.output.LayerNorm
        self.position_queries, self.position_keys = (
            nn.Buffer(project(positions).unflatten(1, (self.heads, -1)).permute(1, 2, 0).clone())
            for project in (own.query_proj, own.key_proj)
        )

    def forward(self, states: Tensor, padding: Tensor, used: Tensor, distances: Tensor) -> Tensor:
        """`used` are the positions in use, and `distances` indexes them for each two tokens."""
        projected = self.attend(states).unflatten(2, (3, self.heads, -1))
        queries, keys, values = projected.permute(2, 0, 3, 1, 4)
        index = distances.expand(*queries.shape[:2], -1, -1)
        to_position = (queries @ self.position_keys.index_select(2, used)).gather(3, index)
        from_position = (keys @ self.position_queries.index_select(2, used)).gather(3, index.mT)
        scores = (queries @ keys.mT + to_position + from_position.mT) / math.sqrt(3 * keys.shape[3])
        attended = (scores + padding[:, None, None].to(scores.dtype)).softmax(3) @ values
        states = self.first_norm(states + self.mix(attended.transpose(1, 2).flatten(2)))
        widened = nn.functional.gelu(self.widen(states))
        output: Tensor = self.second_norm(states + self.narrow(widened))
        return output


class VerifierNetwork(nn.Module):
    """Each logit is for a fault: in column 0 a changed meaning, in column 1 bad grammar."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        base = AutoModelForSequenceClassification.from_pretrained(folder, local_files_only=True)
        base.requires_grad_(False)
        config, embeddings = base.config, base.deberta.embeddings
        self.table, self.norm = embeddings.word_embeddings.weight, embeddings.LayerNorm
        self.pooler = base.pooler.dense
        reach, self._middle = config.max_position_embeddings, config.position_buckets
        buckets = make_log_bucket_position(torch.arange(-reach, reach), self._middle, reach)
        self.buckets = nn.Buffer(buckets.long().clamp(-self._middle, self._middle - 1))
        positions = base.deberta.encoder.get_rel_embedding()
        self.layers = nn.ModuleList(
            _Layer(layer, positions, _RANK * (depth >= _FROZEN_LAYERS))
            for depth, layer in enumerate(base.deberta.encoder.layer)
        )
        width = config.hidden_size
        self.features = nn.Linear(FEATURES, width, bias=False)
        nn.init.zeros_(self.features.weight)
        self.word_head = nn.Sequential(
            nn.Linear(width, _HEAD_WIDTH), nn.GELU(), nn.Linear(_HEAD_WIDTH, 2 + len(KINDS))
        )
        self.sentence_head = nn.Linear(width, 2)
        # A sentence's logit is the head's plus a share of its worst words', and is then calibrated.
        self.word_share = nn.Parameter(torch.full((2,), 0.5))
        self.calibration = nn.Parameter(torch.tensor([[1.0, 1.0], [0.0, 0.0]]))

    def forward(
        self, embedded: Tensor, features: Tensor, mask: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The logits of each sentence, of each of its tokens, and of the kinds of change."""
        places = torch.arange(embedded.shape[1])
        buckets = self.buckets[places[:, None] - places + len(self.buckets) // 2]
        reach = torch.sym_min(embedded.shape[1], self._middle)
        used = torch.arange(2 * reach) + self._middle - reach
        padding = (1 - mask) * _IGNORED
        states = self.norm(embedded)
        for depth, layer in enumerate(self.layers):
            if depth == _FROZEN_LAYERS:
                states = states + self.features(features)
            states = layer(states, padding, used, buckets + reach)
        per_token = self.word_head(states).float()
        words = per_token[..., :2] + padding[..., None]
        kinds = (words[..., :1].detach().softmax(1) * per_token[..., 2:]).sum(1)
        sentence = self.sentence_head(nn.functional.gelu(self.pooler(states[:, 0]))).float()
        sentence = sentence + self.word_share * words.logsumexp(1)
        return sentence * self.calibration[0] + self.calibration[1], words, kinds

    def trained(self) -> dict[str, nn.Parameter]:
        return {name: each for name, each in self.named_parameters() if each.requires_grad}

    def save(self, file: Path) -> None:
        """What was trained, with LoRA's factors as int8."""
        stored = {}
        for name, parameter in self.trained().items():
            stored[name] = parameter.detach().numpy()
            if ".factors." in name:
                stored[name], stored[name + _SCALES] = quantise_rows(stored[name])
        file.write_bytes(save(stored))

    def load(self, file: Path) -> None:
        stored = load_file(file)
        for name, parameter in self.trained().items():
            scales = np.reshape(stored[name + _SCALES], (-1, 1)) if ".factors." in name else 1
            parameter.data = torch.from_numpy((stored[name] * scales).astype(np.float32))

    def merge(self) -> None:
        """Adds the factors into the base's weights, so that they cost nothing to run."""
        for module in list(self.modules()):
            if isinstance(module, _Adapted):
                module.merge()
