"""The one style-neutral prompt that every adapter is trained on.

Each text is rewritten in another style, keeping every fact.
Terms: {term} = {meaning}; {term} = {meaning}?
Before: {source}
After: {target}

The second line is empty where the source has no term to explain.
"""

from pathlib import Path

from tokenizers import Tokenizer

from assistant.text.hints import hints

# An adapter records this. Raise it with any change to the wording or to the placeholders' form.
PROMPT_VERSION = 1

PREAMBLE = "Each text is rewritten in another style, keeping every fact.\n"
CUE = "\nAfter:"
_END = "\n"


def heading_for(source: str) -> str:
    terms = "; ".join(f"{term} = {meaning}" for term, meaning in hints(source))
    return f"Terms: {terms}" if terms else ""


class Prompt:
    """Turns one-line texts into a base's tokens and back."""

    def __init__(self, base_folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(base_folder / "tokenizer.json"))
        # "<|im_end|>" in the user's text is spelled out, never read as a control token.
        self._tokenizer.encode_special_tokens = True
        self.preamble = self._encode(PREAMBLE)
        self._cue = self._encode(CUE)
        (self.end,) = self._encode(_END)
        self._special = set(self._tokenizer.get_added_tokens_decoder())

    def request(self, source: str) -> list[int]:
        """What follows the preamble and asks for a rewrite of `source`."""
        return self._encode(f"{heading_for(source)}\nBefore: {source}") + self._cue

    def answer(self, target: str) -> list[int]:
        return [*self._encode(" " + target), self.end]

    def ends_answer(self, token: int) -> bool:
        return token in self._special or _END in self._tokenizer.decode([token])

    def text(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens)).strip()

    def _encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)
