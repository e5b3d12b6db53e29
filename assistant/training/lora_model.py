"""The base with LoRA layers, on one device: it turns factors into a loss and its gradients."""

import math
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer

from assistant.models.adapter import TARGET_LAYERS
from assistant.models.backbones.network import half_precision
from assistant.models.gpu import FOR_TRAINING, free_memory
from assistant.models.prompt import Prompt
from assistant.models.runtimes.loading import load_within, skeleton, weight_bytes
from assistant.text.examples.pair import Pair
from assistant.training.batches import Batch, pack
from assistant.training.factors import SCALING
from assistant.training.frozen import keep_sum_exact, load_frozen

_FIRST_LOSS_SCALE = 2.0**12


class LoraModel:
    def __init__(self, folder: Path, device: str, *, exact: bool) -> None:
        self._device = device
        self._half = None if exact else half_precision(device)
        self._always_recomputes = False
        if device == "cpu" and self._half is None:
            self._model = load_frozen(folder, exact=exact)
        else:
            dtype = self._half or torch.float32
            room = math.inf if exact else free_memory(device) - FOR_TRAINING
            # What a full pass keeps for its gradients is about as large as the weights. Windows
            # would not report that it does not fit, but go on slowly in the computer's memory.
            self._always_recomputes = room < 2 * weight_bytes(skeleton(folder), dtype)
            self._model = load_within(folder, device, dtype, room)
            keep_sum_exact(self._model)
        # This acts only in training mode, which changes nothing else, there being no dropout.
        self._model.activation_checkpointing_enable(
            {"use_reentrant": False, "preserve_rng_state": False}
        )
        self._model.disable_input_require_grads()
        # Small gradients vanish in fp16. They are unscaled where the optimiser is.
        self.scaler = torch.amp.GradScaler(
            "cpu", init_scale=_FIRST_LOSS_SCALE, enabled=self._half == torch.float16
        )
        self._rank = 0
        self._factors: dict[str, torch.nn.Parameter] = {}

    def set_factors(self, factors: Mapping[str, torch.Tensor]) -> None:
        """Compute with these from now on. They stay in fp32 on every device."""
        rank = len(next(iter(factors.values())))
        if rank != self._rank:
            self._adapt(rank)
        for name, factor in factors.items():
            self._factors[name].data = factor.data.to(self._device)

    def loss_on(self, pairs: Sequence[Pair], prompt: Prompt, most_tokens: float) -> torch.Tensor:
        """In one pass, which recomputes if it has over `most_tokens`."""
        batch = pack(pairs, prompt)
        is_long = batch.tokens.numel() > most_tokens
        return self.loss(batch, recompute=is_long or self._always_recomputes)

    def loss(self, batch: Batch, *, recompute: bool = False) -> torch.Tensor:
        """Mean cross-entropy of the targets' tokens. The output head runs on those alone.

        With `recompute`, only each layer's input is kept for the gradients, which is slower.
        """
        self._model.train(recompute)
        with self._autocast():
            logits = self._model(
                input_ids=batch.tokens.to(self._device),
                position_ids=batch.positions.to(self._device),
                attention_mask=batch.attention_bias.to(self._device, self._half),
                logits_to_keep=batch.predicting.to(self._device),
                use_cache=False,
            ).logits
        labels = batch.labels.to(self._device)
        return torch.nn.functional.cross_entropy(logits[0].float(), labels).cpu()

    def gradients(self, loss: torch.Tensor) -> dict[str, torch.Tensor]:
        """On the CPU, and multiplied by the scaler's scale."""
        factors = list(self._factors.values())
        # A model that can also see has attention layers that no text goes through.
        found = torch.autograd.grad(self.scaler.scale(loss), factors, materialize_grads=True)
        return {name: gradient.cpu() for name, gradient in zip(self._factors, found, strict=True)}

    def _autocast(self) -> AbstractContextManager[object]:
        return nullcontext() if self._half is None else torch.autocast(self._device, self._half)

    def _adapt(self, rank: int) -> None:
        self._rank = 0  # Memory may run out midway.
        for name, layer in list(self._model.named_modules()):
            if isinstance(layer, LoraLayer):
                self._model.set_submodule(name, layer.base_layer)
        vars(self._model).pop("peft_config", None)
        lora = LoraConfig(r=rank, lora_alpha=SCALING * rank, target_modules=list(TARGET_LAYERS))
        inject_adapter_in_model(lora, self._model)
        self._factors = {n: p for n, p in self._model.named_parameters() if p.requires_grad}
        self._rank = rank
