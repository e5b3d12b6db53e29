import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM

from assistant.models.runtimes.loading import load_within
from assistant.training.frozen import load_frozen


@pytest.mark.parametrize("tied", [False, True])
def test_layer_by_layer_gives_the_model_that_transformers_loads(tiny_base, tmp_path, tied):
    config = AutoConfig.from_pretrained(tiny_base, tie_word_embeddings=tied)
    AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).save_pretrained(tmp_path)
    tokens = torch.arange(40)[None]
    expected = AutoModelForCausalLM.from_pretrained(tmp_path, dtype=torch.float32)(tokens).logits
    for model in (load_frozen(tmp_path, exact=True), load_within(tmp_path, "cpu", torch.float32)):
        torch.testing.assert_close(model(tokens).logits, expected, atol=1e-4, rtol=0)
        assert not any(weight.requires_grad for weight in model.parameters())
