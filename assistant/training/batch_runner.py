"""Takes pairs through the base within the memory there is: in parts, and at worst on the CPU.

Nothing that was learned is kept here, so a GPU can be given up at any moment.
"""

import math
import sys
from collections.abc import Callable, Mapping, Sequence

import torch

from assistant.errors import InputError
from assistant.models.gpu import is_lack_of_memory, release_memory
from assistant.models.prompt import Prompt
from assistant.text.examples.pair import Pair
from assistant.training.batches import split
from assistant.training.lora_model import LoraModel

# A token of `best` keeps 11 MB for its gradients on a CPU, where a longer pass is also slower for
# each token. Apple's GPU shares the computer's memory, and would rather swap than report that it
# has run out.
TOKENS_AT_ONCE = {"cpu": 256, "mps": 256, "cuda": 1024}
_NO_MEMORY = "there is not enough memory to train; close other programs, or choose the quick model"

Tensors = Mapping[str, torch.Tensor]


class BatchRunner:
    """`load_model` takes a device. `on_notice` gets a sentence for each slower way taken."""

    def __init__(
        self,
        load_model: Callable[[str], LoraModel],
        prompt: Prompt,
        device: str,
        on_notice: Callable[[str], None],
    ) -> None:
        self._load_model, self._prompt, self._on_notice = load_model, prompt, on_notice
        self._load(device)

    @property
    def scaler(self) -> torch.amp.GradScaler:
        """That of the gradients last given."""
        return self._model.scaler

    def loss(self, pairs: Sequence[Pair], factors: Tensors) -> torch.Tensor:
        """In one pass, whatever that takes."""
        self._model.set_factors(factors)
        return self._model.loss_on(pairs, self._prompt, math.inf)

    def measure(
        self, pairs: Sequence[Pair], factors: Tensors, *, learning: bool
    ) -> tuple[float, Tensors]:
        """The mean loss of the targets' tokens and, if `learning`, its scaled gradients."""
        while True:
            parts = split(pairs, self._prompt, TOKENS_AT_ONCE[self.device], self._most_pairs)
            try:
                with torch.set_grad_enabled(learning):
                    return self._sum(parts, factors, learning)
            except (RuntimeError, MemoryError) as error:
                if not is_lack_of_memory(error):
                    raise
            # Out here, since the error's traceback holds on to the tensors that must go.
            self._shrink()

    def leave_gpu(self, cause: str) -> None:
        vars(self).pop("_model", None)
        release_memory()
        self._load("cpu")
        self._on_notice(f"{cause}, so training goes on with the CPU, which is slower.")

    def _load(self, device: str) -> None:
        self.device, self._most_pairs, self._current_pairs = device, sys.maxsize, 1
        try:
            self._model = self._load_model(device)
            return
        except (RuntimeError, MemoryError) as error:
            if not is_lack_of_memory(error):
                raise
        if device == "cpu":
            raise InputError(_NO_MEMORY)
        self.leave_gpu("The model does not fit in the GPU's memory")

    def _sum(
        self, parts: Sequence[Sequence[Pair]], factors: Tensors, learning: bool
    ) -> tuple[float, Tensors]:
        """Each part counts by its share of the tokens, so the result is that of one pass."""
        tokens = [sum(len(self._prompt.answer(pair.target)) for pair in part) for part in parts]
        most = TOKENS_AT_ONCE[self.device] if learning else math.inf
        total = 0.0
        gradients: dict[str, torch.Tensor] = {}
        self._current_pairs = 1  # If the factors do not fit, fewer pairs will not help.
        self._model.set_factors(factors)
        for part, share in zip(parts, tokens, strict=True):
            self._current_pairs = len(part)
            loss = self._model.loss_on(part, self._prompt, most) * (share / sum(tokens))
            total += loss.item()
            for name, gradient in self._model.gradients(loss).items() if learning else ():
                gradients[name] = gradients[name] + gradient if name in gradients else gradient
        return total, gradients

    def _shrink(self) -> None:
        if self._current_pairs > 1:
            release_memory()
            self._most_pairs = most = (self._current_pairs + 1) // 2
            who = "computer" if self.device == "cpu" else "GPU"
            count = "one pair" if most == 1 else f"{most} pairs"
            self._on_notice(
                f"The {who} ran out of memory, so training goes on with {count} at a time."
            )
        elif self.device == "cpu":
            raise InputError(_NO_MEMORY)
        else:
            self.leave_gpu("The GPU ran out of memory even for one pair")
