"""A base with an adapter merged in, as llama.cpp's Q4_0 file."""

import hashlib
import json
import uuid
from collections.abc import Mapping
from pathlib import Path

import gguf
import numpy as np

from assistant.models.adapter import Factors, Matrix
from assistant.models.disk import delete, require_space
from assistant.models.installation import Installation
from assistant.models.runtimes.shape import Shape, read_shape
from assistant.models.runtimes.weights import Weights
from assistant.results import Progress
from assistant.saving import read_file
from assistant.styles.pool import Style
from assistant.work import Work

_VERSION = 1  # raise it when the file's content changes
# llama.cpp's own quantiser keeps the head finer too, as Q6_K where it fits. `gguf` has no Q6_K.
_HEAD = ("model.embed_tokens.weight", "lm_head.weight")


def cached_path(installation: Installation, style: Style) -> Path:
    adapter = read_file(style.adapter_file(installation.model.name))
    key = hashlib.sha256(
        f"{_VERSION} {installation.model.revision} ".encode() + adapter
    ).hexdigest()
    return installation.home / "bench" / f"{key[:16]}.gguf"


def cached(installation: Installation, style: Style) -> Work[Path]:
    """Writes the file if it is not there, in place of any that another adapter left."""
    path = cached_path(installation, style)
    if not path.is_file():
        yield from installation.locked(_replace(installation, style, path))
    return path


def _replace(installation: Installation, style: Style, path: Path) -> Work[None]:
    if path.is_file():  # Another process wrote it while this one waited.
        return
    delete(path.parent)
    require_space(installation.root, installation.model.conversion.size)
    draft = installation.home / f".{uuid.uuid4().hex}.draft"
    try:
        yield from write(installation.source, style.adapter(installation.model.name).layers, draft)
        path.parent.mkdir()
        draft.replace(path)
    finally:
        delete(draft)


def write(source: Path, layers: Mapping[str, Factors], path: Path) -> Work[None]:
    shape = read_shape(source)
    stored = Weights(source)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, shape.layers)
    keys = [f"{layer}.weight" for layer in stored.layers]
    writer = gguf.GGUFWriter(path, "llama" if all(shape.rotary) else "smollm3")
    try:
        _describe(writer, source, shape)
        for done, key in enumerate(keys):
            yield Progress("Converting the model for llama.cpp", done, len(keys))
            weight = np.asarray(stored.read(key.removesuffix(".weight")).float())
            if factors := layers.get(key.removesuffix(".weight")):
                weight = weight + factors.up @ factors.down
            if key.endswith(("q_proj.weight", "k_proj.weight")):
                weight = _paired(weight, shape.head_width)
            kind = _kind(key, weight)
            name = names.get_name(key, try_suffixes=(".weight",)) or key
            writer.add_tensor(name, gguf.quantize(weight, kind), raw_dtype=kind)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()


def _kind(key: str, weight: Matrix) -> gguf.GGMLQuantizationType:
    kinds = gguf.GGMLQuantizationType
    if weight.ndim == 1:
        return kinds.F32
    return kinds.Q8_0 if key in _HEAD else kinds.Q4_0


def _paired(weight: Matrix, head_width: int) -> Matrix:
    """transformers rotates each row of a head with the one half a head on, and llama.cpp rotates
    neighbours."""
    halves = weight.reshape(-1, 2, head_width // 2, weight.shape[1])
    return halves.swapaxes(1, 2).reshape(weight.shape)


def _describe(writer: gguf.GGUFWriter, source: Path, shape: Shape) -> None:
    config = json.loads((source / "config.json").read_bytes())
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(shape.layers)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(shape.width)
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(shape.heads)
    writer.add_head_count_kv(shape.kv_heads)
    writer.add_rope_dimension_count(shape.head_width)
    writer.add_rope_freq_base(shape.rope_theta)
    writer.add_layer_norm_rms_eps(shape.norm_epsilon)

    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | special
    tokens = sorted(ids, key=ids.get)
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm" if all(shape.rotary) else "smaug-bpe")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
