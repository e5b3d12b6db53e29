"""Trains one LoRA adapter on pairs, with peft.

The factors and the optimiser are small, and stay on the CPU. A GPU only finds their gradients.
"""

import hashlib
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import save

from assistant.errors import InputError, StorageError
from assistant.models.adapter import Adapter
from assistant.models.added import is_backbone
from assistant.models.backbones.architecture import Architecture
from assistant.models.manifest import prompt_form
from assistant.models.prompt import Prompt
from assistant.models.runtimes.shape import read_shape
from assistant.text.examples.pair import Pair
from assistant.training.batch_runner import BatchRunner
from assistant.training.checkpoint import Checkpoint, load_checkpoint, save_checkpoint
from assistant.training.factors import as_layers, first_factors
from assistant.training.general import GeneralLoraModel
from assistant.training.lora_model import LoraModel

_WARM_UP_SHARE = 0.05
_OVERFLOWS_BORNE = 3  # in a row, before a GPU's half precision is given up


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
    loss: float  # finite: a step that was left out repeats the last, or has 0
    notice: str = ""  # whole sentences, on what has changed since the last step


class Trainer:
    """Starts from `start`, an adapter of the settings' rank, or else from no change at all.

    `device` is as torch names it. With `exact`, the frozen base computes in fp32 throughout,
    which is slower.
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
        added = Architecture(base_folder) if is_backbone(base) else None
        self._base = base
        self._layers = added.layers if added else read_shape(base_folder).adapted_layers()
        self.restart(settings, start)
        # By topic, so that a change which is overtaken before it is told is never told.
        self._notices: dict[str, str] = {}
        notices = self._notices  # A reference to `self` would keep the base until a collection.
        prompt = added.prompt() if added else Prompt(base_folder, prompt_form(base))
        model_class = GeneralLoraModel if added else LoraModel
        self._runner = BatchRunner(
            partial(model_class, base_folder, exact=exact),
            prompt,
            device,
            lambda told: notices.update(course=told),
        )

    @property
    def device(self) -> str:
        """Where it runs now."""
        return self._runner.device

    def restart(self, settings: Settings, start: Adapter | None = None) -> None:
        """Begin another adapter, without loading the base again."""
        _require_fit(start, self._base, settings.rank)
        self._settings = settings
        self._factors = first_factors(self._layers, settings.rank, settings.seed, start)
        self._origin = hashlib.sha256(save({n: f.data for n, f in self._factors.items()})).digest()
        self._optimizer = torch.optim.AdamW(self._factors.values(), weight_decay=0)
        self._overflows = 0  # in a row
        self._troubles: set[str] = set()  # the topics that have been told

    def train(self, pairs: Sequence[Pair], checkpoint: Path | None = None) -> Iterator[Step]:
        """Train on prepared pairs, going on from `checkpoint` if it is of this same run."""
        if not pairs:
            raise InputError("there are no pairs to train on")
        batches = self._batches(pairs)
        texts = [[(pair.source, pair.target) for pair in batch] for batch in batches]
        described = repr((self._base, self._origin, self._settings, texts))
        run = hashlib.sha256(described.encode()).hexdigest()
        first = self._resume(checkpoint, run) if checkpoint and checkpoint.exists() else 0
        warm_up = math.ceil(_WARM_UP_SHARE * len(batches))
        last_loss = 0.0
        for index in range(first, len(batches)):
            share = min((index + 1) / warm_up, 1 - index / len(batches))
            self._optimizer.param_groups[0]["lr"] = share * self._settings.learning_rate
            loss = self._learn(batches[index])
            self._optimizer.zero_grad()
            if loss is None:
                self._note_overflow()
            else:
                last_loss, self._overflows = loss, 0
            if checkpoint and (index + 1) % self._settings.checkpoint_every == 0:
                self._save(checkpoint, run, index + 1)
            yield Step(index + 1, len(batches), last_loss, self.take_notice())

    def loss(self, pairs: Sequence[Pair]) -> torch.Tensor:
        """Mean cross-entropy of the targets' tokens, in one pass."""
        return self._runner.loss(pairs, self._factors)

    def mean_loss(self, pairs: Sequence[Pair]) -> float:
        """The same over any number of pairs, with nothing learned from them."""
        if not pairs:
            raise InputError("there are no pairs to measure the loss on")
        loss, _ = self._runner.measure(pairs, self._factors, learning=False)
        return loss

    def take_notice(self) -> str:
        """What the next step would tell, for when none will follow."""
        notice = " ".join(self._notices.values())
        self._notices.clear()
        return notice

    def adapter(self) -> Adapter:
        return Adapter(self._base, prompt_form(self._base).version, as_layers(self._factors))

    def _learn(self, pairs: Sequence[Pair]) -> float | None:
        """The loss. None, with nothing changed, if it or a gradient is not finite."""
        while True:
            loss, gradients = self._runner.measure(pairs, self._factors, learning=True)
            if not math.isfinite(loss):
                return None
            for name, factor in self._factors.items():
                factor.grad = gradients[name]
            scaler = self._runner.scaler
            scale = scaler.get_scale()
            scaler.unscale_(self._optimizer)
            scaler.update()
            if torch.nn.utils.clip_grad_norm_(self._factors.values(), 1.0).isfinite():
                self._optimizer.step()
                return loss
            # A run has few steps, so one that was scaled too far is done again, not left out.
            if not 1 <= scaler.get_scale() < scale:
                return None

    def _note_overflow(self) -> None:
        self._overflows += 1
        self._tell_once("overflow", "A step was left out, since its numbers overflowed.")
        if self._overflows >= _OVERFLOWS_BORNE and self.device != "cpu":
            self._runner.leave_gpu("Numbers keep overflowing on the GPU")

    def _tell_once(self, topic: str, notice: str) -> None:
        if topic not in self._troubles:
            self._troubles.add(topic)
            self._notices[topic] = notice

    def _batches(self, pairs: Sequence[Pair]) -> list[list[Pair]]:
        shuffler, size = random.Random(self._settings.seed), self._settings.batch_size
        order = [
            pair
            for _ in range(self._settings.epochs)
            for pair in shuffler.sample(pairs, len(pairs))
        ]
        starts = range(0, len(order), size)[: self._settings.max_steps]
        return [order[start : start + size] for start in starts]

    def _save(self, path: Path, run: str, done: int) -> None:
        tensors = {name: factor.data for name, factor in self._factors.items()}
        for name, factor in self._factors.items():
            tensors |= {f"{name}/{k}": v for k, v in self._optimizer.state[factor].items()}
        try:
            save_checkpoint(Checkpoint(run, done, tensors), path)
        except StorageError as error:
            self._tell_once("saving", f"Training goes on, but its progress is not saved ({error}).")
        else:
            self._troubles.discard("saving")

    def _resume(self, path: Path, run: str) -> int:
        try:
            checkpoint = load_checkpoint(path)
        except StorageError:
            self._notices["resuming"] = "The saved progress is damaged, so training starts afresh."
            return 0
        if checkpoint.run != run:
            return 0
        for key, tensor in checkpoint.tensors.items():
            name, _, moment = key.partition("/")
            if moment:
                self._optimizer.state[self._factors[name]][moment] = tensor.clone()
            else:
                self._factors[name].data.copy_(tensor)
        return checkpoint.done


def _require_fit(adapter: Adapter | None, base: str, rank: int) -> None:
    if adapter is None:
        return
    if adapter.base != base:
        raise InputError(f"the adapter to start from was made for {adapter.base}, not {base}")
    if any(len(factors.down) != rank for factors in adapter.layers.values()):
        raise InputError(f"the adapter to start from is not of rank {rank}")
