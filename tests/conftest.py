import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")
os.environ["HF_HUB_DISABLE_PROGRESS_BARS"] = "1"
# Test files run side by side, and OpenMP's waiting threads would spin on each other's cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

TINY = {
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("INKSHIFT_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def slow_computer(monkeypatch):
    """Whisper's automatic size is then base on every computer, which is quicker to test with."""
    monkeypatch.setattr("assistant.models.whisper_sizes.small_keeps_up", lambda: False)


@pytest.fixture(scope="session")
def installed():
    """The small base and the scorers, downloaded and converted once for all test runs."""
    from assistant.models.manifest import for_rewriting
    from assistant.models.store import ModelStore
    from assistant.paths import models_folder

    store = ModelStore(models_folder())
    for needs in (
        for_rewriting("quick", "onnx", "entailment"),
        for_rewriting("quick", "torch", "embedding"),
    ):
        for _ in store.install(needs):
            pass
    return store


@pytest.fixture(scope="session")
def whisper_folder():
    """Whisper's base size, downloaded and converted once for all test runs."""
    from assistant.models.manifest import for_dictation
    from assistant.models.store import ModelStore
    from assistant.paths import models_folder
    from assistant.work import finish

    store = ModelStore(models_folder())
    (need,) = for_dictation("base")
    finish(store.install([need]))
    return store.folder(need)


@pytest.fixture(scope="session")
def transcriber(whisper_folder):
    from assistant.speech.transcriber import Transcriber

    return Transcriber(whisper_folder, "cpu")


@pytest.fixture(scope="session")
def tiny_base(tmp_path_factory):
    """A random two-layer Llama with grouped heads and one token for each byte."""
    import torch
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers
    from transformers import LlamaConfig, LlamaForCausalLM

    folder = tmp_path_factory.mktemp("tiny_base")
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({letter: i for i, letter in enumerate(alphabet)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(["<|im_end|>"])
    tokenizer.save(str(folder / "tokenizer.json"))
    torch.manual_seed(0)
    config = LlamaConfig(
        vocab_size=tokenizer.get_vocab_size(),
        **TINY,
        initializer_range=0.1,
        tie_word_embeddings=False,
    )
    LlamaForCausalLM(config).to(torch.bfloat16).save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_smollm3(tiny_base, tmp_path_factory):
    """As `best` is built: in shards, with a tied head, and a layer without rotary positions."""
    import torch
    from tokenizers import Tokenizer
    from transformers import SmolLM3Config, SmolLM3ForCausalLM

    folder = tmp_path_factory.mktemp("tiny_smollm3")
    tokenizer = Tokenizer.from_file(str(tiny_base / "tokenizer.json"))
    tokenizer.add_special_tokens(["<|im_start|>"])
    tokenizer.add_tokens(["<think>", "</think>"])
    tokenizer.save(str(folder / "tokenizer.json"))
    torch.manual_seed(0)
    config = SmolLM3Config(
        vocab_size=tokenizer.get_vocab_size(),
        **TINY,
        no_rope_layer_interval=2,
        initializer_range=0.1,
        pad_token_id=None,
        bos_token_id=None,
        eos_token_id=None,
    )
    SmolLM3ForCausalLM(config).to(torch.bfloat16).save_pretrained(folder, max_shard_size="100KB")
    assert len(list(folder.glob("*.safetensors"))) > 1
    return folder
