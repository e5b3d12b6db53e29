"""Random two-layer models, with tokenizers of their families' kinds."""

import string

import torch
import transformers
from tokenizers import AddedToken, Tokenizer, decoders, models, normalizers, pre_tokenizers

END = 80
_ALL = {"vocab_size": 260, "eos_token_id": END, "bos_token_id": END}
CONFIGS = {
    "gpt2": {"n_embd": 32, "n_layer": 2, "n_head": 4, "initializer_range": 0.1},
    "t5": {
        "d_model": 32,
        "d_kv": 8,
        "d_ff": 64,
        "num_layers": 2,
        "num_heads": 4,
        "decoder_start_token_id": 0,
    },
    # It counts positions by slot, whatever it is told.
    "mpt": {"d_model": 32, "n_layers": 2, "n_heads": 4, "initializer_range": 0.1},
    "mistral": {
        "hidden_size": 32,
        "intermediate_size": 64,
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "num_key_value_heads": 2,
        "sliding_window": 24,
        "initializer_range": 0.1,
    },
}


def make(kind, folder, seed=0, shard="1GB", **changes):
    torch.manual_seed(seed)
    config = transformers.AutoConfig.for_model(kind, **_ALL | CONFIGS.get(kind, {}) | changes)
    _class_of(config).from_config(config).save_pretrained(folder, max_shard_size=shard)
    (_pieces() if kind == "t5" else _bytes()).save(str(folder / "tokenizer.json"))
    return folder


def load(folder):
    config = transformers.AutoConfig.from_pretrained(folder)
    return _class_of(config).from_pretrained(folder, dtype=torch.float32)


def _class_of(config):
    if config.is_encoder_decoder:
        return transformers.AutoModelForSeq2SeqLM
    return transformers.AutoModelForCausalLM


def _bytes():
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    alphabet.insert(END, "<|endoftext|>")
    tokenizer = Tokenizer(models.BPE({letter: i for i, letter in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(["<|endoftext|>"])
    return tokenizer


def _pieces():
    """As T5's: it normalises, has sentinels, and lacks line breaks, "<" and braces."""
    known = string.ascii_letters + string.digits + "▁é.,:;!?'\"()[]>/&#$%=-_"
    pieces = ["<pad>", "<unk>", "<extra_id_0>", *known]
    pieces.insert(END, "</s>")
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=1))
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.decoder = decoders.Metaspace()
    tokenizer.add_special_tokens([AddedToken(p, special=True) for p in pieces if len(p) > 1])
    return tokenizer
