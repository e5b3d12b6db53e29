"""Which of the user's examples can be learned from, and which are held back."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from assistant.errors import InputError
from assistant.text.examples.pair import MAX_CHARACTERS, Pair
from assistant.text.examples.samples import sentences_of
from assistant.text.segments.decoding import require_text
from assistant.text.segments.language import is_english
from assistant.training.creation.spec import MAX_EXAMPLES, MIN_CHANGED, MIN_EXAMPLES, StyleSpec
from assistant.training.schedule import MOST_SENTENCES, held_back_count

_TESTED_FOR_ENGLISH = 15
_TOO_LONG = f"over {MAX_CHARACTERS} characters"


@dataclass(frozen=True)
class Selection:
    """Pairs or sentences, each on one line."""

    pairs: tuple[Pair, ...] = field(default=(), repr=False)
    sentences: tuple[str, ...] = field(default=(), repr=False)
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.pairs) + len(self.sentences)


def select(spec: StyleSpec) -> Selection:
    if spec.pairs and spec.samples:
        raise InputError("a style is made from pairs or from samples, not from both")
    return _of_samples(spec.samples) if spec.samples else _of_pairs(spec.pairs)


def hold_back(pairs: Sequence[Pair]) -> tuple[list[Pair], list[Pair]]:
    """Pairs to train on, shuffled, and pairs to test on. No source is among both."""
    shuffled = random.Random(0).sample(pairs, len(pairs))
    uses = Counter(pair.source.casefold() for pair in shuffled)
    changed = [pair for pair in shuffled if pair.source != pair.target]
    # A source with several targets takes them all out of training, so those come last.
    held = sorted(changed, key=lambda pair: uses[pair.source.casefold()])
    held = held[: min(held_back_count(len(pairs)), held_back_count(len(changed)))]
    sources = {pair.source.casefold() for pair in held}
    return [pair for pair in shuffled if pair.source.casefold() not in sources], held


def _of_pairs(typed: Sequence[tuple[str, str]]) -> Selection:
    if len(typed) > MAX_EXAMPLES:
        raise InputError(
            f"there are {len(typed):,} pairs, and a style takes at most {MAX_EXAMPLES:,}; "
            "a few hundred are plenty"
        )
    usable: dict[Pair, None] = {}
    left_out: Counter[str] = Counter()
    for source, target in typed:
        pair = Pair(_one_line(source), _one_line(target))
        if flaw := "repeated" if pair in usable else _flaw(pair):
            left_out[flaw] += 1
        else:
            usable[pair] = None
    _require_enough(len(usable), "pairs", left_out)
    # A pair that changes nothing teaches what to leave alone, but shows no style.
    changed = [pair for pair in usable if pair.source != pair.target]
    sources = {pair.source.casefold() for pair in changed}
    idle = Counter(
        {
            "the same on both sides": len(usable) - len(changed),
            "with the same “before” as another": len(changed) - len(sources),
        }
    )
    _require_enough(len(sources), "texts that are changed", +idle, MIN_CHANGED)
    _require_english([pair.source for pair in changed], "“before” texts")
    return Selection(pairs=tuple(usable), notes=_notes(left_out))


def _flaw(pair: Pair) -> str:
    if not pair.source or not pair.target:
        return "with an empty side"
    return _TOO_LONG if max(len(pair.source), len(pair.target)) > MAX_CHARACTERS else ""


def _of_samples(samples: Sequence[str]) -> Selection:
    """A long text is drawn from all over, and is split no further than is needed."""
    chance = random.Random(0)
    usable: dict[str, None] = {}
    left_out: Counter[str] = Counter()
    for text in chance.sample(samples, len(samples)):
        if len(usable) > MOST_SENTENCES:
            break
        for sentence in map(_one_line, sentences_of(text) if _one_line(text) else ()):
            if sentence in usable:
                left_out["repeated"] += 1
            elif len(sentence) > MAX_CHARACTERS:
                left_out[_TOO_LONG] += 1
            else:
                usable[sentence] = None
    _require_enough(len(usable), "sentences", left_out)
    sentences = chance.sample(list(usable), min(len(usable), MOST_SENTENCES))
    _require_english(sentences, "samples")
    notes = _notes(left_out)
    if len(usable) > MOST_SENTENCES:
        notes = (f"There is more than enough, so {MOST_SENTENCES} sentences are picked at random.",)
    return Selection(sentences=tuple(sentences), notes=notes)


def _one_line(text: str) -> str:
    line = " ".join(text.replace("\ufeff", "").replace("\u200b", "").split())
    if line:
        require_text(line)
    return line


def _require_enough(
    count: int, things: str, left_out: Counter[str], least: int = MIN_EXAMPLES
) -> None:
    if count < least:
        reasons = f" (not counted: {_listed(left_out)})" if left_out else ""
        raise InputError(
            f"a style needs at least {least} different {things}, "
            f"and there {'is' if count == 1 else 'are'} {count}{reasons}"
        )


def _require_english(texts: Sequence[str], things: str) -> None:
    tested = texts[:: max(len(texts) // _TESTED_FOR_ENGLISH, 1)]
    if 2 * sum(map(is_english, tested)) < len(tested):
        raise InputError(f"most of the {things} are not in English, and only English is rewritten")


def _notes(left_out: Counter[str]) -> tuple[str, ...]:
    return (f"Left out: {_listed(left_out)}.",) if left_out else ()


def _listed(reasons: Counter[str]) -> str:
    return "; ".join(f"{count} {reason}" for reason, count in reasons.items())
