"""The dimensions of a Llama-style base, read from its config.json."""

import json
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import ModelError


@dataclass(frozen=True)
class Shape:
    layers: int
    width: int
    heads: int
    kv_heads: int
    head_width: int
    rope_theta: float
    norm_epsilon: float
    rotary: tuple[bool, ...]  # for each layer, whether it has rotary positions

    def adapted_layers(self) -> dict[str, tuple[int, int]]:
        """(outputs, inputs) of each layer that takes an adapter, by module name."""
        queries, keys = self.heads * self.head_width, self.kv_heads * self.head_width
        sizes = {
            "q_proj": (queries, self.width),
            "k_proj": (keys, self.width),
            "v_proj": (keys, self.width),
            "o_proj": (self.width, queries),
        }
        return {
            f"model.layers.{layer}.self_attn.{name}": size
            for layer in range(self.layers)
            for name, size in sizes.items()
        }


def read_shape(folder: Path) -> Shape:
    config = json.loads((folder / "config.json").read_text("utf-8"))
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    if (
        config["model_type"] not in ("llama", "smollm3")
        or config.get("use_sliding_window")
        or rope.get("rope_type", "default") != "default"
        or config.get("attention_bias")
        or config.get("mlp_bias")
    ):
        raise ModelError(f"the onnx runtime takes plain Llama models only, and {folder} is not one")
    layers = config["num_hidden_layers"]
    return Shape(
        layers=layers,
        width=config["hidden_size"],
        heads=config["num_attention_heads"],
        kv_heads=config["num_key_value_heads"],
        head_width=config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"],
        rope_theta=rope.get("rope_theta") or config["rope_theta"],
        norm_epsilon=config["rms_norm_eps"],
        # Despite its name, this has a 1 for each layer that has them.
        rotary=tuple(map(bool, config.get("no_rope_layers") or [1] * layers)),
    )
