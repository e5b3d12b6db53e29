"""Turns Whisper as Hugging Face publishes it into what openai-whisper loads."""

import json
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

WEIGHTS_FILE = "model.safetensors"
SHAPE_FILE = "shape.json"

# In order: a name that is part of another comes after it.
_RENAMED = {
    "model.": "",
    "layers": "blocks",
    "fc1": "mlp.0",
    "fc2": "mlp.2",
    "final_layer_norm": "mlp_ln",
    "self_attn": "attn",
    "encoder_attn": "cross_attn",
    "attn_layer_norm": "attn_ln",
    "q_proj": "query",
    "k_proj": "key",
    "v_proj": "value",
    "out_proj": "out",
    "encoder.layer_norm": "encoder.ln_post",
    "decoder.layer_norm": "decoder.ln",
    "embed_tokens": "token_embedding",
    "embed_positions.weight": "positional_embedding",
}
_DIMENSIONS = {
    "n_mels": "num_mel_bins",
    "n_vocab": "vocab_size",
    "n_audio_ctx": "max_source_positions",
    "n_audio_state": "d_model",
    "n_audio_head": "encoder_attention_heads",
    "n_audio_layer": "encoder_layers",
    "n_text_ctx": "max_target_positions",
    "n_text_state": "d_model",
    "n_text_head": "decoder_attention_heads",
    "n_text_layer": "decoder_layers",
}


def convert_whisper(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    shape = {
        "dimensions": {ours: config[theirs] for ours, theirs in _DIMENSIONS.items()},
        "alignment_heads": generation["alignment_heads"],
    }
    (target / SHAPE_FILE).write_text(json.dumps(shape), "utf-8")
    with safe_open(source / WEIGHTS_FILE, "numpy") as published:
        names = published.keys()
        # The weights were trained in half precision, so this loses nothing.
        tensors = {_renamed(name): published.get_tensor(name).astype(np.float16) for name in names}
    save_file(tensors, target / WEIGHTS_FILE)


def _renamed(name: str) -> str:
    for theirs, ours in _RENAMED.items():
        name = name.replace(theirs, ours)
    return name
