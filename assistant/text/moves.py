"""Finds the paragraphs, sentences and phrases that were cut from one place and pasted in another.

A rewrite can make one sentence resemble another far away, so likeness alone shows no move. The
text must also have left a gap behind it, or have arrived where there was none.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple, TypeVar

from assistant.text.alignment import MARK, Group, Pair, group_sentences, likeness, stems

_WORD = re.compile(r"\w+")
_SIGNS = re.compile(r"\W+")
_SPACES = re.compile(r"\s+")
_LEAST_LIKENESS = 0.5
_MARGIN = 0.15  # by which a unit must be more like a distant one than like the one in its place
_FEWEST_WORDS = 4  # Shorter units recur by chance.
_MOST_HOLDERS = 8  # of a word that is rare enough to search by
_MOST_SLIDE = 8  # words by which the place of a cut may be uncertain
_FEW_EDITS = 4  # Among more, one word that goes here and comes there is chance.


class Excerpt(NamedTuple):
    paragraph: int
    start: int
    end: int

    def of(self, paragraphs: Sequence[str]) -> str:
        return paragraphs[self.paragraph][self.start : self.end]


class Move(NamedTuple):
    cut: Excerpt  # of the old text
    paste: Excerpt  # of the new


T = TypeVar("T")
_Edit = tuple[list[Excerpt], list[Excerpt]]  # a place in the old text, and what it became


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
    runs = [list(run) for same, run in groupby(grouped, lambda g: g.is_same(old, new)) if not same]
    moves, runs = _moved_verbatim(old, new, runs, partial(_of_paragraphs, old, new))
    singles = [[group] for run in runs for group in run]
    more, singles = _moved_verbatim(old, new, singles, partial(_of_paragraphs, old, new))
    moves += more + _moved_sentences(old, new, [group for (group,) in singles])
    return _joined(sorted(moves, key=lambda move: move.paste), old, new)


def _of_paragraphs(old: Sequence[str], new: Sequence[str], run: Sequence[Group]) -> _Edit:
    before = [Excerpt(i, 0, len(old[i])) for group in run for i in group.old]
    return before, [Excerpt(j, 0, len(new[j])) for group in run for j in group.new]


def _moved_sentences(
    old: Sequence[str], new: Sequence[str], changed: Sequence[Group]
) -> list[Move]:
    old_places, new_places = list[Excerpt](), list[Excerpt]()
    sentence_groups: list[Group] = []
    for group in changed:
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
    return moves + _moved_verbatim(old, new, edited, lambda edit: edit)[0]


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


def _moved_verbatim(
    old: Sequence[str], new: Sequence[str], places: Sequence[T], edit_of: Callable[[T], _Edit]
) -> tuple[list[Move], list[T]]:
    """Words whose loss is the only change in one place, and whose gain is that in another.

    Also the places that have no part in such a move.
    """
    cuts: list[tuple[int, tuple[str, ...], list[Excerpt]]] = []
    pastes: dict[tuple[str, ...], tuple[int, list[Excerpt]]] = {}
    for index, (before, after) in enumerate(map(edit_of, places) if places[1:] else ()):
        olds, news = _words(before, old), _words(after, new)
        if len(olds) > len(news):
            cuts += ((index, *run) for run in _surplus(olds, news, before, old))
        elif len(news) > len(olds):
            pastes |= {words: (index, run) for words, run in _surplus(news, olds, after, new)}
    moves, used = list[Move](), set[int]()
    for index, words, cut in cuts:
        is_telling = len(words) > 1 or len(places) <= _FEW_EDITS
        if is_telling and words in pastes and used.isdisjoint((index, pastes[words][0])):
            used.update((index, pastes[words][0]))
            moves += _by_paragraph(cut, pastes[words][1], old, new)
    return moves, [place for index, place in enumerate(places) if index not in used]


def _words(excerpts: Sequence[Excerpt], paragraphs: Sequence[str]) -> list[str]:
    return [word.lower() for each in excerpts for word in _WORD.findall(each.of(paragraphs))]


def _surplus(
    words: Sequence[str],
    rest: Sequence[str],
    excerpts: Sequence[Excerpt],
    paragraphs: Sequence[str],
) -> Iterator[tuple[tuple[str, ...], list[Excerpt]]]:
    """Each run of `words` without which they are `rest`, and where its words are in `excerpts`."""
    lead, trail = _shared_start(words, rest), _shared_start(words[::-1], rest[::-1])
    if not (starts := range(len(rest) - trail, lead + 1)[:_MOST_SLIDE]):
        return
    found = [
        Excerpt(each.paragraph, *word.span())
        for each in excerpts
        for word in _WORD.finditer(paragraphs[each.paragraph], each.start, each.end)
    ]

    def is_in_clause(at: int) -> bool:
        paragraph, start, _ = found[at]
        return paragraphs[paragraph][max(start - 2, 0) : start].rstrip(" ").isalnum()

    size = len(words) - len(rest)
    for at in sorted(starts, key=is_in_clause):
        yield tuple(words[at : at + size]), found[at : at + size]


def _by_paragraph(
    cut: Sequence[Excerpt], paste: Sequence[Excerpt], old: Sequence[str], new: Sequence[str]
) -> Iterator[Move]:
    """The moves of single words, joined, and with the punctuation that came along."""
    words = map(Move, cut, paste)
    for (i, j), run in groupby(words, lambda word: (word.cut.paragraph, word.paste.paragraph)):
        moved = list(run)
        first, last = moved[0], moved[-1]
        left, right = _SIGNS.match(old[i], last.cut.end), _SIGNS.match(new[j], last.paste.end)
        signs = sorted((left[0] if left else "", right[0] if right else ""), key=len)
        size = len(signs[0][: _shared_start(signs[1], signs[0])].rstrip())
        opens = not (
            _WORD.search(old[i], 0, first.cut.start) or _WORD.search(new[j], 0, first.paste.start)
        )
        yield Move(
            Excerpt(i, 0 if opens else first.cut.start, last.cut.end + size),
            Excerpt(j, 0 if opens else first.paste.start, last.paste.end + size),
        )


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
