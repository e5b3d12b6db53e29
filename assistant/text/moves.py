"""Finds the paragraphs, sentences and phrases that were cut from one place and pasted in another.

A rewrite can make one sentence resemble another far away, so likeness alone shows no move. The
text must also have left a gap behind it, or have arrived where there was none.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.text.alignment import MARK, Group, Pair, group_sentences, likeness, stems

_WORD = re.compile(r"\w+")
_SPACES = re.compile(r"\s+")
_LEAST_LIKENESS = 0.5
_MARGIN = 0.15  # by which a unit must be more like a distant one than like the one in its place
_FEWEST_WORDS = 4  # Shorter units recur by chance.
_MOST_HOLDERS = 8  # of a word that is rare enough to search by
_MOST_SLIDE = 8  # words by which the place of a cut may be uncertain
_FEW_EDITS = 4  # sentences; among more, one word that goes here and comes there is chance


class Excerpt(NamedTuple):
    paragraph: int
    start: int
    end: int

    def of(self, paragraphs: Sequence[str]) -> str:
        return paragraphs[self.paragraph][self.start : self.end]


class Move(NamedTuple):
    cut: Excerpt  # of the old text
    paste: Excerpt  # of the new


def moved_units(old: Sequence[str], new: Sequence[str], grouped: Sequence[Group]) -> list[Pair]:
    """The units that moved whole, even if they were then reworded, in their new order."""
    changed = [group for group in grouped if not group.is_same(old, new)]
    old_groups = {i: group for group in changed for i in group.old}
    new_groups = {j: group for group in changed for j in group.new}
    olds, news = {i: stems(old[i]) for i in old_groups}, {j: stems(new[j]) for j in new_groups}
    old_fits, new_fits = dict[int, float](), dict[int, float]()
    for group in changed:
        before = {stem for i in group.old for stem in olds[i]}
        after = {stem for j in group.new for stem in news[j]}
        fit = len(before & after) / max(min(len(before), len(after)), 1)
        old_fits |= dict.fromkeys(group.old, fit)
        new_fits |= dict.fromkeys(group.new, fit)

    copies: dict[str, deque[int]] = defaultdict(deque)
    for i in old_groups:
        copies[old[i]].append(i)
    sources = {j: copies[new[j]].popleft() for j in new_groups if copies.get(new[j])}
    taken = set(sources.values())
    holders: dict[str, list[int]] = defaultdict(list)
    for i in old_groups:
        for stem in olds[i] if i not in taken and old_fits[i] + _MARGIN <= 1 else ():
            holders[stem].append(i)
    for j in new_groups:
        if j in sources or new_fits[j] + _MARGIN > 1 or len(news[j]) < _FEWEST_WORDS:
            continue
        rare = (held for stem in news[j] if len(held := holders.get(stem, [])) <= _MOST_HOLDERS)
        scores = (
            (likeness(olds[i], news[j]), i) for i in set[int]().union(*rare) if i not in taken
        )
        score, i = max(scores, default=(0, -1))
        if score >= _LEAST_LIKENESS and score >= max(old_fits[i], new_fits[j]) + _MARGIN:
            sources[j] = i
            taken.add(i)

    found = []
    for j, i in sorted(sources.items()):
        left_gap = all(other in sources for other in old_groups[i].new)
        filled_gap = all(other in taken for other in new_groups[j].old)
        is_telling = len(news[j]) >= _FEWEST_WORDS
        is_move = (left_gap or filled_gap) if is_telling else (left_gap and filled_gap)
        if is_move and old_groups[i] is not new_groups[j]:
            found.append((i, j))
    return found


def find_moves(old: Sequence[str], new: Sequence[str], grouped: Sequence[Group]) -> list[Move]:
    """The sentences and phrases that moved among the paragraphs `old`, in their new order."""
    old_places, new_places = list[Excerpt](), list[Excerpt]()
    sentence_groups: list[Group] = []
    for group in grouped:
        if group.is_same(old, new):
            continue
        before, after = MARK.join(old[i] for i in group.old), MARK.join(new[j] for j in group.new)
        olds, news, inner = group_sentences(before, after)
        sentence_groups += (
            Group(_shifted(each.old, len(old_places)), _shifted(each.new, len(new_places)))
            for each in inner
        )
        old_places += _places(olds, group.old.start)
        new_places += _places(news, group.new.start)

    olds, news = [place.of(old) for place in old_places], [place.of(new) for place in new_places]
    moved = moved_units(olds, news, sentence_groups)
    moves = [Move(old_places[i], new_places[j]) for i, j in moved if olds[i] and news[j]]
    left, arrived = {i for i, _ in moved}, {j for _, j in moved}
    edited = [
        ([old_places[i] for i in group.old], [new_places[j] for j in group.new])
        for group in sentence_groups
        if left.isdisjoint(group.old)
        and arrived.isdisjoint(group.new)
        and not group.is_same(olds, news)
    ]
    moves += _moved_phrases(old, new, edited)
    return _joined(sorted(moves, key=lambda move: move.paste), old, new)


def _shifted(indices: range, offset: int) -> range:
    return range(indices.start + offset, indices.stop + offset)


def _places(sentences: Sequence[str], paragraph: int) -> Iterator[Excerpt]:
    """Where each of the sentences of some joined paragraphs lies, without the spaces around it."""
    at = 0
    for sentence in sentences:
        words = sentence.strip()
        start = at + sentence.index(words)
        yield Excerpt(paragraph, start, start + len(words))
        paragraph += sentence.count(MARK)
        at = len(sentence.rpartition(MARK)[2]) + (0 if MARK in sentence else at)


def _moved_phrases(
    old: Sequence[str], new: Sequence[str], edited: Sequence[tuple[list[Excerpt], list[Excerpt]]]
) -> Iterator[Move]:
    """Words whose loss is the only change to one sentence, and whose gain is that to another."""
    pastes: dict[tuple[str, ...], tuple[int, Excerpt]] = {}
    for index, (before, after) in enumerate(edited):
        if len(after) == 1:
            for words, paste in _surplus(after[0], new, " ".join(each.of(old) for each in before)):
                pastes[words] = index, paste
    filled = set()
    for before, after in edited:
        if len(before) != 1:
            continue
        for words, cut in _surplus(before[0], old, " ".join(each.of(new) for each in after)):
            is_telling = len(words) > 1 or len(edited) <= _FEW_EDITS
            if is_telling and words in pastes and pastes[words][0] not in filled:
                filled.add(pastes[words][0])
                yield Move(cut, pastes[words][1])
                break


def _surplus(
    sentence: Excerpt, paragraphs: Sequence[str], other: str
) -> Iterator[tuple[tuple[str, ...], Excerpt]]:
    """Each run of words without which the sentence reads as `other`."""
    found = list(_WORD.finditer(paragraphs[sentence.paragraph], sentence.start, sentence.end))
    words, rest = [match[0].lower() for match in found], _WORD.findall(other.lower())
    size = len(words) - len(rest)
    if size <= 0:
        return
    lead, trail = _shared_start(words, rest), _shared_start(words[::-1], rest[::-1])
    for at in range(len(rest) - trail, lead + 1)[:_MOST_SLIDE]:
        place = Excerpt(sentence.paragraph, found[at].start(), found[at + size - 1].end())
        yield tuple(words[at : at + size]), place if rest else sentence


def _shared_start(longer: Sequence[str], shorter: Sequence[str]) -> int:
    return next((at for at, word in enumerate(shorter) if longer[at] != word), len(shorter))


def _joined(moves: Sequence[Move], old: Sequence[str], new: Sequence[str]) -> list[Move]:
    """With sentences that moved side by side made one move."""

    def adjoin(first: Excerpt, second: Excerpt, paragraphs: Sequence[str]) -> bool:
        gap = _SPACES.fullmatch(paragraphs[first.paragraph], first.end, second.start)
        return first.paragraph == second.paragraph and bool(gap)

    joined: list[Move] = []
    for cut, paste in moves:
        if joined and adjoin(joined[-1].cut, cut, old) and adjoin(joined[-1].paste, paste, new):
            last = joined.pop()
            joined.append(Move(last.cut._replace(end=cut.end), last.paste._replace(end=paste.end)))
        else:
            joined.append(Move(cut, paste))
    return joined
