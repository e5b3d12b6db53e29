"""Whisper's network, written for speed on a CPU. It takes the weights of openai-whisper's.

Products are in 8 bits where the processor gains by that, the silence that fills a phrase up to
30 seconds is sampled, and each token writes into a cache of fixed size.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors import safe_open
from torch import Tensor
from whisper import ModelDimensions

from assistant.models import integers

_MARGIN = 50  # steps of 20 ms after the sound, which are all kept
_STRIDE = 16  # steps of silence that one stands for


def kept_steps(sounding: int, total: int) -> tuple[Tensor, Tensor]:
    """The steps that are worked out, and what to add to the attention that each gets.

    Whisper errs if the silence is cut off. A step that gets the attention of all those
    that it stands for leaves the results nearly as they were.
    """
    dense = min(sounding + _MARGIN, total)
    dense += (total - dense) % _STRIDE
    steps = torch.tensor([*range(dense), *range(dense + _STRIDE - 1, total, _STRIDE)])
    return steps, torch.where(steps < dense, 0.0, math.log(_STRIDE))[None]


@dataclass(frozen=True)
class Heard:
    """What the decoder reads of a phrase."""

    keys_and_values: list[Tensor]  # for each layer, (2, 1, heads, steps, head's width)
    bias: Tensor  # added to the attention that each step gets


class Network:
    """`check` is called before each layer of the encoder and each pass of the decoder."""

    def __init__(self, path: Path, dims: ModelDimensions, check: Callable[[], None]) -> None:
        self._dims, self._check = dims, check
        with safe_open(path, framework="pt", backend="pread") as file:
            read: _Read = file.get_tensor
            self._convolutions = [_pair(read, f"encoder.conv{number}") for number in (1, 2)]
            self._step_positions = read("encoder.positional_embedding").float()
            self._encoder = [
                _Block(read, f"encoder.blocks.{at}", dims.n_audio_head)
                for at in range(dims.n_audio_layer)
            ]
            self._encoder_norm = _pair(read, "encoder.ln_post")
            self._embeddings = read("decoder.token_embedding.weight")
            self._token_positions = read("decoder.positional_embedding").float()
            self._decoder = [
                _DecoderBlock(read, f"decoder.blocks.{at}", dims.n_text_head)
                for at in range(dims.n_text_layer)
            ]
            self._decoder_norm = _pair(read, "decoder.ln")
        self.logits = _product(self._embeddings)

    def encode(self, mel: Tensor, sounding: int) -> Heard:
        """`mel` is 30 seconds long, and silent after `sounding` steps."""
        steps, bias = kept_steps(sounding, self._dims.n_audio_ctx)
        # The convolutions give the same for every step of silence, so one is worked out.
        silent = sounding + _MARGIN
        x = mel[:, : 2 * (silent + 2)]
        for stride, (weight, offset) in enumerate(self._convolutions, 1):
            x = F.gelu(F.conv1d(x, weight, offset, stride, padding=1))
        x = x.T[steps.clamp(max=silent)] + self._step_positions[steps]
        for block in self._encoder:
            self._check()
            query, key, value = block.project(x)
            x = block.feed_forward(block.attend(x, query, key, value, bias))
        x = _normalised(x, self._encoder_norm)
        return Heard([block.project_sound(x) for block in self._decoder], bias)

    def empty_cache(self, tokens: int) -> Tensor:
        heads, width = self._dims.n_text_head, self._dims.n_text_state
        return torch.empty(len(self._decoder), 2, 1, heads, tokens, width // heads)

    def decode(
        self,
        tokens: Tensor,
        heard: Heard,
        cache: Tensor,
        start: int = 0,
        scores: list[Tensor] | None = None,
    ) -> Tensor:
        """A row for each token, to give to `logits`. `cache` holds the `start` tokens before them.

        `scores` gets each layer's attention to the sound, before the softmax.
        """
        self._check()
        stop = start + len(tokens)
        x = self._embeddings[tokens] + self._token_positions[start:stop]
        earlier = torch.ones(len(tokens), stop, dtype=torch.bool).tril(start)
        for block, kept, sound in zip(self._decoder, cache, heard.keys_and_values, strict=True):
            projected = block.project(x)
            kept[..., start:stop, :] = projected[1:]
            keys, values = kept[..., :stop, :]
            x = block.attend(x, projected[0], keys, values, earlier)
            x = block.feed_forward(block.attend_to_sound(x, sound, heard.bias, scores))
        return _normalised(x, self._decoder_norm)


_Read = Callable[[str], Tensor]


class _Block:
    """A layer of the encoder. `x` is always (positions, width)."""

    def __init__(self, read: _Read, name: str, heads: int) -> None:
        self._heads = heads
        self._attention_norm = _pair(read, f"{name}.attn_ln")
        self._projection = _Linear(read, *(f"{name}.attn.{p}" for p in ("query", "key", "value")))
        self._attention_out = _Linear(read, f"{name}.attn.out")
        self._mlp_norm = _pair(read, f"{name}.mlp_ln")
        self._up, self._down = _Linear(read, f"{name}.mlp.0"), _Linear(read, f"{name}.mlp.2")

    def project(self, x: Tensor) -> Tensor:
        """Queries, keys and values."""
        return self._by_head(self._projection(_normalised(x, self._attention_norm)), 3)

    def attend(self, x: Tensor, query: Tensor, key: Tensor, value: Tensor, mask: Tensor) -> Tensor:
        return self._attention_out(_attended(query, key, value, mask)).add_(x)

    def feed_forward(self, x: Tensor) -> Tensor:
        return self._down(F.gelu(self._up(_normalised(x, self._mlp_norm)))).add_(x)

    def _by_head(self, x: Tensor, parts: int) -> Tensor:
        return x.view(1, len(x), parts, self._heads, -1).permute(2, 0, 3, 1, 4)


class _DecoderBlock(_Block):
    def __init__(self, read: _Read, name: str, heads: int) -> None:
        super().__init__(read, name, heads)
        self._cross_norm = _pair(read, f"{name}.cross_attn_ln")
        self._query = _Linear(read, f"{name}.cross_attn.query")
        self._sound = _Linear(read, f"{name}.cross_attn.key", f"{name}.cross_attn.value")
        self._cross_out = _Linear(read, f"{name}.cross_attn.out")

    def project_sound(self, features: Tensor) -> Tensor:
        """The keys and values of the encoder's output."""
        return self._by_head(self._sound(features), 2).contiguous()

    def attend_to_sound(
        self, x: Tensor, sound: Tensor, bias: Tensor, scores: list[Tensor] | None
    ) -> Tensor:
        (query,) = self._by_head(self._query(_normalised(x, self._cross_norm)), 1)
        if scores is not None:
            scores.append(query[0] @ sound[0, 0].mT / math.sqrt(query.shape[-1]))
        return self._cross_out(_attended(query, sound[0], sound[1], bias)).add_(x)


class _Linear:
    """The named layers side by side, as one."""

    def __init__(self, read: _Read, *names: str) -> None:
        weights = [read(f"{name}.weight") for name in names]
        self._product = _product(torch.cat(weights))
        biases = [
            torch.zeros(len(weight)) if name.endswith(".key") else read(f"{name}.bias").float()
            for name, weight in zip(names, weights, strict=True)
        ]
        self._bias = torch.cat(biases)

    def __call__(self, x: Tensor) -> Tensor:
        return self._product(x).add_(self._bias)


def _product(weight: Tensor) -> Callable[[Tensor], Tensor]:
    """`x @ weight.T`. Apple silicon has matrix units for fp32, and stays with that."""
    if integers.is_available():
        return integers.IntegerProduct(weight)
    return partial(F.linear, weight=weight.float())


def _pair(read: _Read, name: str) -> tuple[Tensor, Tensor]:
    return read(f"{name}.weight").float(), read(f"{name}.bias").float()


def _normalised(x: Tensor, norm: tuple[Tensor, Tensor]) -> Tensor:
    return F.layer_norm(x, x.shape[-1:], *norm)


def _attended(query: Tensor, key: Tensor, value: Tensor, mask: Tensor) -> Tensor:
    return F.scaled_dot_product_attention(query, key, value, mask)[0].transpose(0, 1).flatten(1)
