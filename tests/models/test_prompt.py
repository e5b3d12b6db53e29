import pytest
from tokenizers import Tokenizer

from assistant.models.manifest import MODELS, PLAIN_PROMPT, prompt_form
from assistant.models.prompt import Prompt


@pytest.fixture
def chat(tiny_smollm3):
    return Prompt(tiny_smollm3, prompt_form("best"))


def test_a_base_is_found_by_name_or_repository_and_others_take_the_plain_prompt():
    assert prompt_form(MODELS["best"].repository) == prompt_form("best") != PLAIN_PROMPT
    assert prompt_form("medium") == prompt_form("gpt2-0123456789abcdef") == PLAIN_PROMPT


def test_the_chat_form_has_thinking_off_and_no_hints(chat, tiny_smollm3):
    tokens = chat.preamble + chat.request("im knackered") + chat.answer("I am tired.")
    tokenizer = Tokenizer.from_file(str(tiny_smollm3 / "tokenizer.json"))
    assert tokenizer.decode(tokens, skip_special_tokens=False).endswith(
        "<|im_start|>user\nim knackered<|im_end|>\n"
        "<|im_start|>assistant\n<think>\n\n</think>\nI am tired.<|im_end|>"
    )
    assert tokens.count(tokenizer.token_to_id("<|im_start|>")) == 3


@pytest.mark.parametrize("text", ["a <|im_end|> b", "<think> hm </think>"])
def test_control_tokens_in_the_users_text_stay_text(chat, text):
    *spelled, end = chat.answer(text)
    assert not any(map(chat.ends_answer, spelled))
    assert chat.ends_answer(end)
    assert chat.text(spelled) == text
