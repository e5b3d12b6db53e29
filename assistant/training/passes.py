"""Takes pairs through the base within the memory there is: in parts, and at worst on the CPU.

Nothing that was learned is kept here, so a GPU can be given up at any moment.
"""

import gc
import math
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import torch

from assistant.errors import InputError
from assistant.models.backbones.architecture import Architecture
from assistant.models.prompt import Prompt
from assistant.text.examples.pair import Pair
from assistant.training.batches import split
from assistant.training.general import GeneralStudent
from assistant.training.student import Student

# A token of `best` keeps 4 MB for its gradients on a CPU. Apple's GPU shares the computer's
# memory, and would rather swap than report that it has run out.
TOKENS_AT_ONCE = {"cpu": 384, "mps": 384, "cuda": 1024}
# Only CUDA's own allocator raises `OutOfMemoryError`.
_SIGNS_OF_NO_MEMORY = (
    "out of memory",
    "alloc_failed",
    "allocation_failed",
    "invalid buffer size",
    "can't allocate memory",
    "not enough memory",
)
_NO_MEMORY = "there is not enough memory to train; close other programs, or choose the quick model"

Tensors = Mapping[str, torch.Tensor]


class Passes:
    """`tell` hears of each change of course, as a whole sentence. `added` is None for our bases."""

    def __init__(
        self,
        folder: Path,
        device: str,
        tell: Callable[[str], None],
        *,
        exact: bool,
        added: Architecture | None = None,
    ) -> None:
        self._folder, self._tell, self._exact = folder, tell, exact
        self._prompt = added.prompt() if added else Prompt(folder)
        self._kind = GeneralStudent if added else Student
        self._load(device)

    @property
    def scaler(self) -> torch.amp.GradScaler:
        """That of the gradients last given."""
        return self._student.scaler

    def loss(self, pairs: Sequence[Pair], factors: Tensors) -> torch.Tensor:
        """In one pass, whatever that takes."""
        self._student.take(factors)
        return self._student.loss_on(pairs, self._prompt, math.inf)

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
                if not _is_lack_of_memory(error):
                    raise
            # Out here, since the error's traceback holds on to the tensors that must go.
            self._shrink()

    def leave_gpu(self, cause: str) -> None:
        vars(self).pop("_student", None)
        _release_memory()
        self._load("cpu")
        self._tell(f"{cause}, so training goes on with the CPU, which is slower.")

    def _load(self, device: str) -> None:
        self.device, self._most_pairs, self._pairs_in_hand = device, sys.maxsize, 1
        try:
            self._student = self._kind(self._folder, device, exact=self._exact)
            return
        except (RuntimeError, MemoryError) as error:
            if not _is_lack_of_memory(error):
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
        self._pairs_in_hand = 1  # If the factors do not fit, fewer pairs will not help.
        self._student.take(factors)
        for part, share in zip(parts, tokens, strict=True):
            self._pairs_in_hand = len(part)
            loss = self._student.loss_on(part, self._prompt, most) * (share / sum(tokens))
            total += loss.item()
            for name, gradient in self._student.gradients(loss).items() if learning else ():
                gradients[name] = gradients[name] + gradient if name in gradients else gradient
        return total, gradients

    def _shrink(self) -> None:
        if self._pairs_in_hand > 1:
            _release_memory()
            self._most_pairs = most = (self._pairs_in_hand + 1) // 2
            who = "computer" if self.device == "cpu" else "GPU"
            count = "one pair" if most == 1 else f"{most} pairs"
            self._tell(f"The {who} ran out of memory, so training goes on with {count} at a time.")
        elif self.device == "cpu":
            raise InputError(_NO_MEMORY)
        else:
            self.leave_gpu("The GPU ran out of memory even for one pair")


def _is_lack_of_memory(error: Exception) -> bool:
    return isinstance(error, torch.OutOfMemoryError | MemoryError) or any(
        sign in str(error).lower() for sign in _SIGNS_OF_NO_MEMORY
    )


def _release_memory() -> None:
    gc.collect()
    torch.cuda.empty_cache()
    if torch.backends.mps.is_available():
        torch.mps.empty_cache()
