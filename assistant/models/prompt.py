"""Puts a text into a base's prompt. The prompt names no style: that is the adapter's part."""

from pathlib import Path

from tokenizers import Tokenizer

from assistant.models.manifest import PLAIN_PROMPT, PromptForm
from assistant.text.hints import hints


def heading_for(source: str) -> str:
    """The line that explains the source's terms, or nothing if it has none."""
    terms = "; ".join(f"{term} = {meaning}" for term, meaning in hints(source))
    return f"Terms: {terms}" if terms else ""


class Prompt:
    """Turns one-line texts into a base's tokens and back."""

    def __init__(self, base_folder: Path, form: PromptForm = PLAIN_PROMPT) -> None:
        self._form = form
        self._tokenizer = Tokenizer.from_file(str(base_folder / "tokenizer.json"))
        self.preamble, self._cue = self._encode(form.opening), self._encode(form.cue)
        (self.end,) = self._encode(form.end)
        added = self._tokenizer.get_added_tokens_decoder()
        self._special = set(added)
        # From here on "<|im_end|>" or "<think>" is the user's text: spelled out, never obeyed.
        self._tokenizer.add_special_tokens([token.content for token in added.values()])
        self._tokenizer.encode_special_tokens = True

    def request(self, source: str) -> list[int]:
        """What follows the preamble and asks for a rewrite of `source`."""
        heading = heading_for(source) if self._form.hints else ""
        return self._encode(heading + self._form.label + source) + self._cue

    def answer(self, target: str) -> list[int]:
        return [*self._encode(self._form.lead + target), self.end]

    def ends_answer(self, token: int) -> bool:
        return token in self._special or "\n" in self._tokenizer.decode([token])

    def text(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens)).strip()

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)
