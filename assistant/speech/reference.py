"""Whisper as openai-whisper runs it: the path for a GPU, and what `fast.py` is tested against."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import torch
import whisper
from safetensors.torch import load_file
from whisper.model import disable_sdpa


class ReferenceWhisper:
    """`check` is called before each layer of the encoder and each pass of the decoder."""

    def __init__(
        self, path: Path, dims: whisper.ModelDimensions, check: Callable[[], None]
    ) -> None:
        self.dims = dims
        self.model = whisper.Whisper(dims).eval()
        self.model.load_state_dict(load_file(path), strict=True)
        del self.model.alignment_heads  # a sparse tensor, which Apple GPUs cannot hold
        for part in (*self.model.encoder.blocks, self.model.decoder):
            part.register_forward_pre_hook(lambda *_: check())

    def move_to(self, device: str) -> None:
        self.model.to(device)

    @torch.no_grad()
    def encode(self, mel: torch.Tensor, sounding: int) -> torch.Tensor:
        """All 30 seconds are worked out, however few steps are `sounding`."""
        device = self.model.device
        kind = torch.float16 if device.type == "cuda" else torch.float32
        features: torch.Tensor = self.model.encoder(mel[None].to(device, kind))
        return features[0]

    def decode(
        self, features: torch.Tensor, options: whisper.DecodingOptions
    ) -> whisper.DecodingResult:
        options = replace(options, fp16=features.dtype == torch.float16)
        return whisper.decode(self.model, features, options)

    def attention(self, features: torch.Tensor, tokens: list[int]) -> list[torch.Tensor]:
        """To the sound. For each layer, (heads, tokens, steps) before the softmax."""
        scores: list[torch.Tensor] = []
        hooks = [
            block.cross_attn.register_forward_hook(lambda _, __, out: scores.append(out[1][0]))
            for block in self.model.decoder.blocks
        ]
        try:
            with torch.no_grad(), disable_sdpa():
                self.model.decoder(torch.tensor([tokens], device=features.device), features[None])
        finally:
            for hook in hooks:
                hook.remove()
        return scores
