"""The torch runtime: for a GPU, and on the CPU the unquantised reference for the other."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from peft import LoraConfig, PeftModel, get_peft_model, set_peft_model_state_dict
from transformers import AutoModelForCausalLM, PreTrainedModel, StaticCache
from transformers.utils.logging import disable_progress_bar

from assistant.models.adapter import TARGET_LAYERS, Factors
from assistant.models.backbones.network import half_precision
from assistant.models.gpu import FOR_REWRITING, free_memory
from assistant.models.runtimes.loading import load_within
from assistant.models.runtimes.runtime import Logits, Runtime, room_for


def with_factors(model: PreTrainedModel, layers: Mapping[str, Factors]) -> PeftModel:
    """`model` wrapped by peft. Alpha equals the rank, since the scaling is in the factors."""
    ranks = {name: len(factors.down) for name, factors in layers.items()}
    config = LoraConfig(target_modules=list(layers), rank_pattern=ranks, alpha_pattern=ranks)
    wrapped = get_peft_model(model, config)
    weights = {
        f"base_model.model.{name}.lora_{side}.weight": torch.from_numpy(matrix)
        for name, factors in layers.items()
        for side, matrix in (("A", factors.down), ("B", factors.up))
    }
    set_peft_model_state_dict(wrapped, weights)
    return wrapped.eval()


class TorchRuntime(Runtime):
    def __init__(self, folder: Path, device: str) -> None:
        disable_progress_bar()
        self._device = device
        self._dtype = half_precision(device) or torch.float32
        if self._dtype == torch.float32:
            self._model = AutoModelForCausalLM.from_pretrained(
                folder, dtype=self._dtype, local_files_only=True
            )
        else:
            room = free_memory(device) - FOR_REWRITING
            self._model = load_within(folder, device, self._dtype, room)
        self._room = 0
        self._cache: StaticCache | None = None
        super().__init__(
            {
                name: (layer.out_features, layer.in_features)
                for name, layer in self._model.named_modules()
                if name.endswith(TARGET_LAYERS)
            }
        )

    def _apply(self, layers: Mapping[str, Factors]) -> None:
        if isinstance(self._model, PeftModel):
            self._model = self._model.unload()
        if layers:
            self._model = with_factors(self._model, layers)

    @torch.inference_mode()
    def _forward(self, tokens: Sequence[int], slots: range, last: int) -> Logits:
        cache, unused = self._cache_for(slots), self._room - slots.stop
        bias = torch.from_numpy(self.tree.attention_bias(slots))
        bias = torch.nn.functional.pad(bias, (0, unused), value=-torch.inf)
        logits = self._model(
            input_ids=torch.tensor([tokens], device=self._device),
            position_ids=torch.from_numpy(self.tree.positions(slots))[None].to(self._device),
            attention_mask=bias[None, None].to(self._device, self._dtype),
            cache=cache,
            logits_to_keep=last,
        ).logits
        return np.asarray(logits[0].float().cpu())

    def _cache_for(self, slots: range) -> StaticCache:
        """Holding just the slots before these. It is made anew only when its size must change."""
        old, kept = self._cache, slots.start
        if old is not None and kept and self._room == room_for(slots):
            if surplus := int(old.get_seq_length()) - kept:
                old.crop(-surplus)
            return old
        self._room = room_for(slots)
        self._cache = cache = StaticCache(self._model.config, self._room)
        for index, layer in enumerate(old.layers if old is not None and kept else ()):
            cache.update(layer.keys[:, :, :kept], layer.values[:, :, :kept], index)
        return cache
