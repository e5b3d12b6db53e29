"""The edits that turn one text into another, sentence by sentence and then word by word."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

from assistant.text.alignment import group_sentences, locate
from assistant.text.edits.diff import Change, word_diff

# Stand-ins that no Word text holds. They keep the words of a moved phrase from being matched.
_LEFT, _ARRIVED, _ARRIVED_REST = "\x02", "\x00", "\x01"
_WORD = re.compile(r"\w(?:[\w\u0300-\u036f]|['’]\w|(?<=\d)[.,:]\d)*")
TOKEN = re.compile(rf"\x00\x01*|{_WORD.pattern}| +|.", re.DOTALL)


@dataclass(frozen=True)
class Edit:
    """`old[start:end]` gives way to `tokens`: new text, or the range of a phrase that moved."""

    start: int
    end: int
    tokens: Sequence[str | range]
    sentence: range


def find_edits(
    old: str, new: str, phrases: Sequence[range], anchors: Collection[int]
) -> Iterator[Edit]:
    """In order, and none across the end of a sentence that is in both texts.

    Each of `phrases` that is still there is left untouched. If some have changed places, those
    later in the list move. `anchors` are positions that should have a word before them.
    """
    olds, news, grouped = group_sentences(old, new)
    old_at, new_at = (list(accumulate(map(len, side), initial=0)) for side in (olds, news))
    ranked = {phrase.start: (rank, phrase) for rank, phrase in enumerate(phrases)}
    for group in grouped:
        sentence = range(old_at[group.old.start], old_at[group.old.stop])
        before = old[sentence.start : sentence.stop]
        after = new[new_at[group.new.start] : new_at[group.new.stop]]
        if before != after:
            inside = sorted(ranked[at] for at in sentence if at in ranked)
            whole = [phrase for _, phrase in inside if phrase.stop <= sentence.stop]
            yield from _in_sentence(before, after, sentence, whole, anchors)


def _in_sentence(
    old: str, new: str, sentence: range, phrases: list[range], anchors: Collection[int]
) -> Iterator[Edit]:
    offset = sentence.start
    pinned: list[tuple[int, int, int]] = []  # start in old, start in new, size
    moved: dict[int, range] = {}
    taken: set[int] = set()
    masked_old, masked_new = list(old), list(new)
    for phrase in phrases:
        start, size = phrase.start - offset, len(phrase)
        at = locate(old, start, start + size, new)
        if at is None or not taken.isdisjoint(range(at, at + size)):
            continue
        taken.update(range(at, at + size))
        if all((start < old_start) == (at < new_start) for old_start, new_start, _ in pinned):
            pinned.append((start, at, size))
        else:
            moved[at] = phrase
            masked_old[start : start + size] = _LEFT * size
            masked_new[at : at + size] = _ARRIVED.ljust(size, _ARRIVED_REST)
    old, new = "".join(masked_old), "".join(masked_new)

    old_at = new_at = 0
    for old_stop, new_stop, size in [*sorted(pinned), (len(old), len(new), 0)]:
        for change in _fine_diff(old[old_at:old_stop], new[new_at:new_stop]):
            start, old_at = old_at, old_at + len(change.before)
            first, new_at = new_at, new_at + len(change.after)
            if not change.changed:
                continue
            # A footnote on a dropped word passes to the next word, and does not precede it.
            is_bared = not change.after and change.before[-1] == " "
            is_bared = is_bared and any(offset + at in anchors for at in range(start + 1, old_at))
            word = _WORD.match(old, old_at, old_stop) if is_bared else None
            extra = len(word[0]) if word and new.startswith(word[0], new_at) else 0
            found = TOKEN.finditer(new, first, new_at + extra)
            tokens = [moved.get(token.start(), token[0]) for token in found]
            yield Edit(offset + start, offset + old_at + extra, tokens, sentence)
        old_at, new_at = old_stop + size, new_stop + size


def _fine_diff(old: str, new: str) -> Iterator[Change]:
    """`word_diff` passes over short words to be readable, but they too must keep their runs."""
    for change in word_diff(old, new):
        if not (change.changed and change.before and change.after):
            yield change
            continue
        before, after = TOKEN.findall(change.before), TOKEN.findall(change.after)
        matcher = SequenceMatcher(lambda token: not token[0].isalnum(), before, after)
        for _, start, end, first, last in matcher.get_opcodes():
            yield Change("".join(before[start:end]), "".join(after[first:last]))
