"""The plain prompt for any tokenizer, with no character lost.

A character that the vocabulary lacks or would alter, as T5's does "<" and "½", is written as in
HTML, "&lt;", and read back from that. An encoder-decoder's request closes with the end token.
"""

import re
import sys
from collections.abc import Sequence
from html.entities import codepoint2name, name2codepoint

from tokenizers import Tokenizer

from assistant.errors import ModelError
from assistant.models.manifest import PLAIN_PROMPT
from assistant.models.prompt import Prompt, heading_for

UNREADABLE = "\ufffd"
_ESCAPE = re.compile(r"&(?:#([0-9]{1,7})|([A-Za-z0-9]{2,8}));")
_TRIAL = "Don't pay Zoë $1,204.50 (yet): <1>see</1> [link1], {a} & b!"


class BackbonePrompt(Prompt):
    def __init__(self, tokenizer: Tokenizer, ends: Sequence[int], *, encoder_decoder: bool) -> None:
        self._tokenizer = tokenizer
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True
        added = tokenizer.get_added_tokens_decoder()
        self._special = {*ends, *(number for number, token in added.items() if token.special)}
        self._lacks: dict[str, bool] = {}
        # SentencePiece puts a space before every text by itself.
        self._lead = "" if " " in self._decode(2 * self._encode("a")) else " "
        newline = self._encode("a\n")[-1]
        has_lines = self._decode([newline]) == "\n"
        if not has_lines and not ends:
            raise ModelError("the model has neither a line break nor an end token to end a text")
        self.end = newline if has_lines and not encoder_decoder else ends[0]
        self._ends = {self.end, *ends}
        self._break = "\n" if has_lines else " "
        self.preamble = self._opening() + self._encode(
            PLAIN_PROMPT.opening.replace("\n", self._break)
        )
        cue = PLAIN_PROMPT.cue.replace("\n", self._break)
        self._cue = self._encode(cue) + [self.end] * encoder_decoder
        self._spelled(_TRIAL)

    def request(self, source: str) -> list[int]:
        heading, before = self._spelled(heading_for(source)), self._spelled(f"Before: {source}")
        tokens = self._encode(f"{heading}{self._break}{before}".lstrip(" "))
        return tokens + self._cue

    def answer(self, target: str) -> list[int]:
        return [*self._encode(self._lead + self._spelled(target)), self.end]

    def ends_answer(self, token: int) -> bool:
        return token in self._ends or "\n" in self._decode([token])

    def text(self, tokens: list[int]) -> str:
        """Ends with UNREADABLE if a token, such as T5's sentinels, stands for no text."""
        written = set(tokens) - self._ends
        is_text = all(t not in self._special and self._tokenizer.id_to_token(t) for t in written)
        text = _ESCAPE.sub(_character, self._decode(tokens)).strip()
        return text if is_text else text + UNREADABLE

    def lacks(self, character: str) -> bool:
        if character not in self._lacks:
            self._lacks[character] = not self._carries(f"a{character}a", f"a{character}a")
        return self._lacks[character]

    def _spelled(self, text: str) -> str:
        """On one line, in a form that the tokenizer gives back exactly."""
        text = " ".join(text.split())
        typed = {match.start() for match in _ESCAPE.finditer(text)}
        # Characters that pass alone may not together: "e" and an accent, or those of "</s>".
        for needs_escape in (self.lacks, lambda c: self.lacks(c) or not _is_plain(c)):
            spelled = "".join(
                _escape(c) if at in typed or needs_escape(c) else c for at, c in enumerate(text)
            )
            if self._carries(self._lead + spelled, spelled):
                return spelled
        raise ModelError("the model's tokenizer does not give text back as it was typed")

    def _carries(self, given: str, expected: str) -> bool:
        tokens = self._encode(given)
        return self._special.isdisjoint(tokens) and self._decode(tokens).strip() == expected

    def _opening(self) -> list[int]:
        """The tokens that its tokenizer puts before every text."""
        encoding = self._tokenizer.encode("a")
        return list(encoding.ids[: encoding.special_tokens_mask.index(0)])

    def _decode(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens))


def _is_plain(character: str) -> bool:
    return character == " " or (character.isascii() and character.isalnum())


def _escape(character: str) -> str:
    number = ord(character)
    return f"&{codepoint2name.get(number, f'#{number}')};"


def _character(match: re.Match[str]) -> str:
    number = int(match[1]) if match[1] else name2codepoint.get(match[2], -1)
    is_character = 0 <= number <= sys.maxunicode and not 0xD800 <= number <= 0xDFFF
    return chr(number) if is_character else UNREADABLE
