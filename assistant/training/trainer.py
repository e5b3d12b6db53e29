"""Trains one LoRA adapter on pairs, with peft."""

import hashlib
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from safetensors import safe_open
from safetensors.torch import save

from assistant.candidates.prompt import PROMPT_VERSION, Prompt
from assistant.errors import InputError
from assistant.examples.pair import Pair
from assistant.saving import save_atomically
from assistant.styles.adapter import TARGET_LAYERS, Adapter, Factors
from assistant.training.batches import pack
from assistant.training.frozen import load_frozen

_SCALING = 2  # LoRA's alpha / r
_WARM_UP_SHARE = 0.05
_MEASURED_TOGETHER = 8  # pairs


@dataclass(frozen=True)
class Settings:
    rank: int = 16
    learning_rate: float = 6e-4
    batch_size: int = 8
    epochs: int = 1
    max_steps: int | None = None  # a budget: the run and its schedule end here
    checkpoint_every: int = 10  # steps
    seed: int = 0


@dataclass(frozen=True)
class Step:
    done: int
    total: int
    loss: float
    notice: str = ""  # whole sentences, on what has changed since the last step


class Trainer:
    """Starts from `start`, an adapter of the settings' rank, or else from no change at all.

    With `exact`, the frozen base computes in fp32 throughout, which is slower.
    """

    def __init__(
        self,
        base: str,
        base_folder: Path,
        settings: Settings,
        start: Adapter | None = None,
        *,
        exact: bool = False,
        device: str = "cpu",
    ) -> None:
        _require_fit(start, base, settings.rank)
        self._base, self._prompt = base, Prompt(base_folder)
        self._model = load_frozen(base_folder, exact=exact)
        self.restart(settings, start)

    def restart(self, settings: Settings, start: Adapter | None = None) -> None:
        """Begin another adapter, without loading the base again."""
        _require_fit(start, self._base, settings.rank)
        self._settings = settings
        for name, layer in self._adapted_layers().items():
            self._model.set_submodule(name, layer.base_layer)
        vars(self._model).pop("peft_config", None)
        torch.manual_seed(settings.seed)
        lora = LoraConfig(
            r=settings.rank, lora_alpha=_SCALING * settings.rank, target_modules=list(TARGET_LAYERS)
        )
        inject_adapter_in_model(lora, self._model)
        self._factors = {n: p for n, p in self._model.named_parameters() if p.requires_grad}
        for name, factors in start.layers.items() if start else ():
            layer = self._model.get_submodule(name)
            layer.lora_A["default"].weight.data.copy_(torch.from_numpy(factors.down))
            layer.lora_B["default"].weight.data.copy_(torch.from_numpy(factors.up / _SCALING))
        self._origin = hashlib.sha256(save({n: f.data for n, f in self._factors.items()})).digest()
        self._optimizer = torch.optim.AdamW(self._factors.values(), weight_decay=0)

    def train(self, pairs: Sequence[Pair], checkpoint: Path | None = None) -> Iterator[Step]:
        """Train on prepared pairs, going on from `checkpoint` if it is of this same run."""
        if not pairs:
            raise InputError("there are no pairs to train on")
        batches = self._batches(pairs)
        described = repr((self._base, self._origin, self._settings, batches))
        run = hashlib.sha256(described.encode()).hexdigest()
        first = self._resume(checkpoint, run) if checkpoint and checkpoint.exists() else 0
        warm_up = math.ceil(_WARM_UP_SHARE * len(batches))
        for index in range(first, len(batches)):
            share = min((index + 1) / warm_up, 1 - index / len(batches))
            self._optimizer.param_groups[0]["lr"] = share * self._settings.learning_rate
            loss = self.loss(batches[index])
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self._factors.values(), 1.0)
            self._optimizer.step()
            self._optimizer.zero_grad()
            if checkpoint and (index + 1) % self._settings.checkpoint_every == 0:
                self._save(checkpoint, run, index + 1)
            yield Step(index + 1, len(batches), loss.item())

    def loss(self, pairs: Sequence[Pair]) -> torch.Tensor:
        """Mean cross-entropy of the targets' tokens. The output head runs on those alone."""
        batch = pack(pairs, self._prompt)
        logits = self._model(
            input_ids=batch.tokens,
            position_ids=batch.positions,
            attention_mask=batch.attention_bias,
            logits_to_keep=batch.predicting,
            use_cache=False,
        ).logits
        return torch.nn.functional.cross_entropy(logits[0], batch.labels)

    def mean_loss(self, pairs: Sequence[Pair]) -> float:
        """The same over any number of pairs, with nothing learned from them."""
        total = tokens = 0.0
        with torch.no_grad():
            for start in range(0, len(pairs), _MEASURED_TOGETHER):
                batch = pairs[start : start + _MEASURED_TOGETHER]
                count = sum(len(self._prompt.answer(pair.target)) for pair in batch)
                total += self.loss(batch).item() * count
                tokens += count
        return total / tokens

    def adapter(self) -> Adapter:
        layers = {
            name: Factors(
                layer.lora_A["default"].weight.detach().numpy().copy(),
                layer.lora_B["default"].weight.detach().numpy() * _SCALING,
            )
            for name, layer in self._adapted_layers().items()
        }
        return Adapter(self._base, PROMPT_VERSION, layers)

    def _adapted_layers(self) -> dict[str, LoraLayer]:
        return {
            n: layer for n, layer in self._model.named_modules() if isinstance(layer, LoraLayer)
        }

    def _batches(self, pairs: Sequence[Pair]) -> list[list[Pair]]:
        shuffler, size = random.Random(self._settings.seed), self._settings.batch_size
        order = [
            pair
            for _ in range(self._settings.epochs)
            for pair in shuffler.sample(pairs, len(pairs))
        ]
        starts = range(0, len(order), size)[: self._settings.max_steps]
        return [order[start : start + size] for start in starts]

    def _save(self, checkpoint: Path, run: str, done: int) -> None:
        tensors = {name: factor.data for name, factor in self._factors.items()}
        for name, factor in self._factors.items():
            tensors |= {f"{name}/{k}": v for k, v in self._optimizer.state[factor].items()}
        save_atomically(checkpoint, save(tensors, metadata={"run": run, "done": str(done)}))

    def _resume(self, checkpoint: Path, run: str) -> int:
        with safe_open(checkpoint, framework="pt") as file:
            if file.metadata()["run"] != run:
                return 0
            keys = file.keys()
            for key in keys:
                name, _, moment = key.partition("/")
                if moment:
                    self._optimizer.state[self._factors[name]][moment] = file.get_tensor(
                        key
                    ).clone()
                else:
                    self._factors[name].data.copy_(file.get_tensor(key))
            return int(file.metadata()["done"])


def _require_fit(adapter: Adapter | None, base: str, rank: int) -> None:
    if adapter is None:
        return
    if adapter.base != base:
        raise InputError(f"the adapter to start from was made for {adapter.base}, not {base}")
    if any(len(factors.down) != rank for factors in adapter.layers.values()):
        raise InputError(f"the adapter to start from is not of rank {rank}")
