"""Any transformers language model as a function from whole sequences to logits.

An encoder-decoder's sequence is its encoder's input, through the first end token, and then what
its decoder has written. So the logits at that end token are those of the decoder's first step.
"""

import inspect
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer

from assistant.errors import ModelError, TooLongError
from assistant.models.backbones.architecture import Architecture

Tokens = tuple[int, ...]
Place = tuple[int, int]  # a sequence, and a position in it


class Network:
    def __init__(self, folder: Path, device: str, dtype: torch.dtype) -> None:
        self.architecture = Architecture(folder)
        self.model = self.architecture.load(device, dtype)
        self.device = device
        self._trims = "logits_to_keep" in inspect.signature(self.model.forward).parameters
        if not self.architecture.encoder_decoder:
            self._require_causal()

    def adapt(self, ranks: Mapping[str, int], scaling: int) -> dict[str, torch.nn.Parameter]:
        """Put fresh LoRA layers in place of any others. Gives their factors, by peft's names."""
        for name, layer in list(self.model.named_modules()):
            if isinstance(layer, LoraLayer):
                self.model.set_submodule(name, layer.base_layer)
        vars(self.model).pop("peft_config", None)
        if ranks:
            config = LoraConfig(
                target_modules=list(ranks),
                rank_pattern=dict(ranks),
                alpha_pattern={name: scaling * rank for name, rank in ranks.items()},
                fan_in_fan_out=self.architecture.transposed,
            )
            inject_adapter_in_model(config, self.model)
        return {name: each for name, each in self.model.named_parameters() if ".lora_" in name}

    def logits(
        self,
        sequences: Sequence[Tokens],
        places: Sequence[Place],
        encoded: dict[tuple[Tokens, ...], Any] | None = None,
    ) -> torch.Tensor:
        """A row for each place. `encoded` holds the encoder's last output, for the next call."""
        rows = [row for row, _ in places]
        if self.architecture.encoder_decoder:
            ends = [self.source_length(sequence) for sequence in sequences]
            logits = self._decoded(sequences, ends, {} if encoded is None else encoded)
            return logits[rows, [at + 1 - ends[row] for row, at in places]].float()
        tokens, mask = self._padded(sequences)
        width = tokens.shape[1]
        trim = {"logits_to_keep": width - min(at for _, at in places)} if self._trims else {}
        output = self.model(input_ids=tokens, attention_mask=mask, use_cache=False, **trim)
        kept: torch.Tensor = output.logits
        return kept[rows, [at - width for _, at in places]].float()

    def source_length(self, sequence: Tokens) -> int:
        """How many of its tokens an encoder reads. 0 if they have not ended yet."""
        end = self.architecture.ends[0]
        return sequence.index(end) + 1 if end in sequence else 0

    def _decoded(
        self,
        sequences: Sequence[Tokens],
        ends: Sequence[int],
        encoded: dict[tuple[Tokens, ...], Any],
    ) -> torch.Tensor:
        split = [(each[:end], each[end:]) for each, end in zip(sequences, ends, strict=True)]
        sources = tuple(dict.fromkeys(source for source, _ in split))
        tokens, mask = self._padded(sources)
        if sources not in encoded:
            encoded.clear()
            encoded[sources] = self.model.get_encoder()(input_ids=tokens, attention_mask=mask)
        output, owners = encoded[sources], [sources.index(source) for source, _ in split]
        start = self.architecture.decoder_start
        written, written_mask = self._padded([(start, *answer) for _, answer in split])
        logits: torch.Tensor = self.model(
            encoder_outputs=type(output)(last_hidden_state=output.last_hidden_state[owners]),
            attention_mask=mask[owners],
            decoder_input_ids=written,
            decoder_attention_mask=written_mask,
            use_cache=False,
        ).logits
        return logits

    def _padded(self, sequences: Sequence[Tokens]) -> tuple[torch.Tensor, torch.Tensor]:
        """On the right and masked, so any token will do, and a model needs no pad token."""
        width = max(map(len, sequences))
        if width > self.architecture.positions:
            raise TooLongError(
                f"a text takes {width:,} tokens, and the model reads at most "
                f"{self.architecture.positions:,}; use shorter texts"
            )
        tokens = [[*each, *[0] * (width - len(each))] for each in sequences]
        mask = [[int(at < len(each)) for at in range(width)] for each in sequences]
        return torch.tensor(tokens, device=self.device), torch.tensor(mask, device=self.device)

    @torch.no_grad()
    def _require_causal(self) -> None:
        """transformers also loads an encoder such as BERT as a causal model. It would learn to
        read the answer that it is trained on."""
        same, changed, other = self.logits(
            [(10, 11, 12, 13), (10, 11, 22, 23), (20, 21, 12, 13)], [(0, 1), (1, 1), (2, 1)]
        )
        rounding = 1e-4 if self.model.dtype == torch.float32 else 0.05
        if (same - changed).norm() > rounding * (same - other).norm():
            raise ModelError(
                "the model reads ahead, as an encoder does, so it cannot write text; "
                "choose a causal or an encoder-decoder language model"
            )


def precision(device: str) -> torch.dtype:
    """Never fp16, in which T5 and other models that were trained in bf16 overflow."""
    return torch.bfloat16 if half_precision(device) == torch.bfloat16 else torch.float32


def half_precision(device: str) -> torch.dtype | None:
    """bf16 has fp32's range, so it is taken wherever it is real. A CPU takes neither."""
    if device == "cpu":
        return None
    if device == "cuda":
        has_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        has_bf16 = torch.backends.mps.is_macos_or_newer(14, 0)
    return torch.bfloat16 if has_bf16 else torch.float16
