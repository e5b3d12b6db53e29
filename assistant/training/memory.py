"""Whether training will fit in memory."""

from assistant.errors import InputError
from assistant.models.disk import format_size
from assistant.models.gpu import FOR_TRAINING, free_memory, least_memory, total_memory
from assistant.models.manifest import BASES
from assistant.training.schedule import cost_of


def memory_notes(base: str, device: str = "cpu", needed: int = 0) -> list[str]:
    """Whole sentences. Raises `InputError` if this computer could never hold it."""
    is_ours = base in BASES
    if is_ours and device != "cpu":
        needed = least_memory(BASES[base].parameters, FOR_TRAINING)
    needed = needed or cost_of(base).memory
    need = f"the {base} model takes about {format_size(needed)} of memory"
    if device != "cpu":
        if (free := free_memory(device)) >= needed:
            return []
        outcome = "it will be slower" if is_ours else "it may use the CPU"
        return [f"Training {need}, and the GPU has {format_size(free)} free, so {outcome}."]
    if (total := total_memory(device)) < needed:
        remedy = "; choose the quick model" if base != "quick" else ""
        raise InputError(f"training {need}, and this computer has {format_size(total)}{remedy}")
    if (free := free_memory(device)) < needed:
        return [
            f"Training {need}, and only {format_size(free)} is free, so close other programs first."
        ]
    return []
