"""Reads a model's configuration, and loads the model without running any code of its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoTokenizer, PreTrainedModel
from transformers.pytorch_utils import Conv1D

from assistant.errors import InkshiftError, ModelError
from assistant.models.backbones.fingerprint import CONFIG, TOKENIZER, read_json
from assistant.models.backbones.prompt import BackbonePrompt

_LOCAL = {"local_files_only": True, "trust_remote_code": False}
# Given outright, since a config can name an attention kernel that is code on the Hub.
_ATTENTION = {"attn_implementation": "eager"}
_REFUSED = {"quantization_config": "is quantised", "transformers_weights": "names other weights"}


class Architecture:
    def __init__(self, folder: Path) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._folder = folder
        stated = read_json(folder / CONFIG)
        kind = str(stated.get("model_type"))
        if kind not in transformers.CONFIG_MAPPING:
            raise ModelError(
                f"transformers has no architecture {kind!r}, and code that comes with a model is "
                "never run; choose another model"
            )
        for key, fault in _REFUSED.items():
            if stated.get(key):
                raise ModelError(f"the model {fault} ({key} in {CONFIG}); choose a plain one")
        with _reading(CONFIG):
            self._config = AutoConfig.from_pretrained(folder, **_LOCAL)
            self.encoder_decoder = bool(self._config.is_encoder_decoder)
            self._class = _class_for(self._config)
            with torch.device("meta"):
                skeleton = self._class._from_config(self._config, **_ATTENTION)
        self.parameters = sum(weight.numel() for weight in skeleton.parameters())
        adapted = _adapted(skeleton)
        if not adapted:
            raise ModelError(f"a {kind} model has no attention layers that could take an adapter")
        self.transposed = any(isinstance(layer, Conv1D) for layer in adapted.values())
        self.layers = {name: _shape(layer) for name, layer in adapted.items()}
        self.positions = self._least("max_position_embeddings", "max_seq_len")
        self.window = self._least("sliding_window", "window_size", "attention_chunk_size")
        self.ends = self._numbers("eos_token_id")
        starts = self._numbers("decoder_start_token_id", "bos_token_id", "pad_token_id")
        self.decoder_start = starts[0] if starts else 0
        if self.encoder_decoder and not self.ends:
            raise ModelError(f"the model's {CONFIG} has no eos_token_id, so no text could end")

    def prompt(self) -> BackbonePrompt:
        with _reading("tokenizer"):
            if (self._folder / TOKENIZER).exists():
                tokenizer = Tokenizer.from_file(str(self._folder / TOKENIZER))
            else:
                tokenizer = AutoTokenizer.from_pretrained(self._folder, **_LOCAL).backend_tokenizer
            return BackbonePrompt(tokenizer, self.ends, encoder_decoder=self.encoder_decoder)

    def load(self, device: str, dtype: torch.dtype) -> PreTrainedModel:
        """The model with its weights frozen and its dropout off."""
        with _reading("weights"):
            model, report = self._class.from_pretrained(
                self._folder,
                config=self._config,
                dtype=dtype,
                use_safetensors=True,
                output_loading_info=True,
                local_files_only=True,
                **_ATTENTION,
            )
        # transformers fills them at random, so the model would be another each time.
        if missing := report["missing_keys"]:
            raise ModelError(f"the model's weights lack {min(missing)}, so it cannot write text")
        return model.requires_grad_(False).eval().to(device)

    def _numbers(self, *keys: str) -> list[int]:
        configs = self._config, self._config.get_text_config(decoder=True)
        values = [getattr(config, key, None) for key in keys for config in configs]
        flat = [each for v in values for each in (v if isinstance(v, list) else [v])]
        return [value for value in flat if isinstance(value, int)]

    def _least(self, *keys: str) -> float:
        return min((number for number in self._numbers(*keys) if number > 0), default=float("inf"))


def _class_for(config: Any) -> Any:
    classes = transformers.MODEL_FOR_CAUSAL_LM_MAPPING
    if config.is_encoder_decoder:
        classes = transformers.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING
    if type(config) not in classes:
        raise ModelError(
            f"a {config.model_type} model does not write text from text; "
            "choose a causal or an encoder-decoder language model"
        )
    return classes[type(config)]


def _adapted(model: torch.nn.Module) -> dict[str, Any]:
    """The projections of attention, or for want of any, those into a state-space layer.

    They are found by where they sit, since GPT-2 has a `c_proj` outside attention too.
    """
    modules = dict(model.named_modules())
    linear = {n: m for n, m in modules.items() if isinstance(m, torch.nn.Linear | Conv1D)}
    within = tuple(f"{n}." for n, m in modules.items() if type(m).__name__.endswith("Attention"))
    attention = {name: layer for name, layer in linear.items() if name.startswith(within)}
    return attention or {name: layer for name, layer in linear.items() if name.endswith("in_proj")}


def _shape(layer: Any) -> tuple[int, int]:
    rows, columns = layer.weight.shape
    return (columns, rows) if isinstance(layer, Conv1D) else (rows, columns)


@contextmanager
def _reading(part: str) -> Iterator[None]:
    """The libraries raise every kind of error for a damaged file, bare `Exception` included."""
    try:
        yield
    except (InkshiftError, MemoryError):
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise ModelError(f"the model's {part} cannot be used: {cause}") from error
