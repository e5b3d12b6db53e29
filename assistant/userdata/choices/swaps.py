"""Finds a word or short phrase that the user keeps swapping for another, by their own edits."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from assistant.text.edits.diff import word_diff
from assistant.text.glossary import Glossary, Replacement, folded, tidy
from assistant.text.words.wording import opens_sentence
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore

FEWEST_SENTENCES = 3
_LATEST = 500  # choices that are looked through
_PHRASE = re.compile(r"(?:[^\W\d_]{1,30}(?:['’ -]|\Z)){1,4}")
_EDGES = ",.;:!?… "
_ARTICLES = ("a", "an")
# Which of these is right depends on the sentence, and a replacement is made in every one.
_GRAMMAR = frozenset(
    """a an the this that these those is are was were be been am has have had do does did will
    would can could i you he she it we they me him her us them my your his its our their in on at
    to of for by with from and or not""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Swap:
    replacement: Replacement
    sentences: int


def swap_to_offer(store: ChoiceStore, glossary: Glossary) -> Swap | None:
    return commonest_swap(store.picked_singly(_LATEST), glossary, store.declined())


def commonest_swap(
    choices: Iterable[Choice], glossary: Glossary, declined: Collection[Replacement]
) -> Swap | None:
    """Of those made often enough, which have not been declined and which `glossary` could take."""
    sources: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    as_written: dict[tuple[str, str], Replacement] = {}
    for choice in choices:
        for swap, opens in _swaps(choice):
            sources[_key(swap)].add(folded(choice.source))
            if not opens or _key(swap) not in as_written:  # A first word hides its own case.
                as_written[_key(swap)] = swap
    refused = set(map(_key, declined))
    claimed = {folded(words) for words in glossary.terms}
    claimed |= {words for rule in glossary.replacements for words in _key(rule)}
    replaced = {folded(rule.old) for rule in glossary.replacements}
    found = [
        Swap(as_written[old, new], len(sentences))
        for (old, new), sentences in sources.items()
        if len(sentences) >= FEWEST_SENTENCES and (old, new) not in refused
        if old not in claimed and new not in replaced
    ]
    return max(found, key=lambda swap: swap.sentences, default=None)


def _swaps(choice: Choice) -> Iterator[tuple[Replacement, bool]]:
    """Each with whether it opens a sentence."""
    if choice.pick is None or not choice.edited:
        return
    shown, position = choice.shown[choice.pick].text, 0
    for change in word_diff(shown, choice.chosen):
        old, new = (tidy(side).strip(_EDGES).split() for side in (change.before, change.after))
        opens = change.changed and opens_sentence(shown, position)
        position += len(change.before)
        # The glossary mends "a" and "an" by itself.
        if old[1:] and new[1:] and old[0].lower() in _ARTICLES and new[0].lower() in _ARTICLES:
            old, new, opens = old[1:], new[1:], False
        before, after = (_as_within(" ".join(side), opens) for side in (old, new))
        is_phrase = _PHRASE.fullmatch(before) and _PHRASE.fullmatch(after)
        if is_phrase and folded(before) != folded(after) and folded(before) not in _GRAMMAR:
            yield Replacement(before, after), opens


def _as_within(words: str, opens: bool) -> str:
    """Without a capital that comes only from opening the sentence."""
    is_own = not words[1:].islower() or re.match(r"I\b", words)
    return words.lower() if opens and not is_own else words


def _key(swap: Replacement) -> tuple[str, str]:
    return folded(swap.old), folded(swap.new)
