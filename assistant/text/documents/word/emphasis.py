"""Carries the emphasis within a sentence over to the new words that correspond."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, groupby

from assistant.text.documents.word import formatting
from assistant.text.documents.word.changes import TOKEN, Edit
from assistant.text.documents.word.counterparts import is_akin, is_slight, is_telling, spelled_out
from assistant.text.documents.word.pieces import Piece
from assistant.text.documents.word.stretch import Stretch

# For each token of an edit, the piece that lends it formatting, or one for each of its characters.
FormatSources = list[Sequence[Piece]]


@dataclass(eq=False)
class _Token:
    """A word or a sign, deleted or inserted. A new one has no owners until it is given some."""

    text: str
    edit: int
    owners: Sequence[Piece] = ()
    is_paired: bool = False


def find_format_sources(stretch: Stretch, edits: Sequence[Edit]) -> Iterator[FormatSources | None]:
    """For each edit. None in a sentence whose words all look alike."""
    for sentence, members in groupby(edits, lambda edit: edit.sentence):
        its_edits = list(members)
        owners = (stretch.owners[at] for at in sentence if stretch.text[at].isalnum())
        letters = [owner for owner in owners if formatting.is_ordinary(owner)]
        if len({formatting.look(run) for run in {letter.run for letter in letters}}) > 1:
            yield from _Sentence(stretch, its_edits, formatting.usual(letters)).format_sources()
        else:
            yield from [None] * len(its_edits)


class _Sentence:
    def __init__(self, stretch: Stretch, edits: Sequence[Edit], plain: Piece) -> None:
        self._stretch, self._edits, self._plain = stretch, edits, plain
        self._look = cache(formatting.look)
        self._old = [
            [
                _Token(match[0], index, stretch.owners[slice(*match.span())])
                for match in TOKEN.finditer(stretch.text, edit.start, edit.end)
                if not match[0].isspace() and formatting.is_ordinary(stretch.owners[match.start()])
            ]
            for index, edit in enumerate(edits)
        ]
        self._new = [
            [_Token(token.lower() if isinstance(token, str) else " ", i) for token in edit.tokens]
            for i, edit in enumerate(edits)
        ]
        self._typed = [token for row in self._new for token in row if not token.text.isspace()]
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, token in enumerate(self._typed):
            self._places[token.text].append(place)

    def format_sources(self) -> Iterator[FormatSources]:
        self._pair()
        for edit, old, new in zip(self._edits, self._old, self._new, strict=True):
            left = self._edge(range(edit.start - 1, edit.sentence.start - 1, -1))
            right = self._edge(range(edit.end, edit.sentence.stop))
            self._share(old, new, [left, right])
            self._fill(new, left, right)
            yield [token.owners for token in new]

    def _stressed(self, tokens: Iterable[_Token]) -> list[list[_Token]]:
        """The phrases that stand out from the rest of the sentence."""
        phrases = groupby(tokens, lambda token: self._look(token.owners[0].run))
        return [list(phrase) for look, phrase in phrases if look != self._look(self._plain.run)]

    def _pair(self) -> None:
        """A word that is typed again, spelled out or inflected takes its formatting along."""
        phrases = [phrase for row in self._old for phrase in self._stressed(row)]
        for phrase in phrases:
            if _words(phrase):
                self._claim(phrase, [token.text.lower() for token in phrase])
        stressed = _words(token for phrase in phrases for token in phrase)
        for word in stressed:
            self._claim([word], [word.text.lower()], may_move=not is_slight(word.text))
        for word in _words(token for row in self._old for token in row):
            lower, full = word.text.lower(), spelled_out(word.text)
            if is_telling(word.text):
                self._claim([word], [lower])
            if full != [lower]:
                self._claim([word], full)
        for word in stressed:
            if not (word.is_paired or is_slight(word.text)):
                for akin in [new for new in self._places if is_akin(word.text.lower(), new)]:
                    self._claim([word], [akin])

    def _claim(self, old: Sequence[_Token], texts: list[str], *, may_move: bool = True) -> None:
        """Pair `old` with free new tokens that read `texts`, in its own edit if there are any."""
        if old[0].is_paired:
            return
        found = (self._typed[at : at + len(texts)] for at in self._places.get(texts[0], ()))
        free = [
            new
            for new in found
            if [token.text for token in new if not token.is_paired] == texts
            and new[0].edit == new[-1].edit
            and (may_move or new[0].edit == old[0].edit)
        ]
        new = min(free, key=lambda tokens: abs(tokens[0].edit - old[0].edit), default=[])
        for index, token in enumerate(new):
            source = old[min(index, len(old) - 1)]
            is_same = source.text.lower() == token.text
            token.owners = source.owners if is_same else source.owners[:1]
            token.is_paired = source.is_paired = True

    def _share(self, old: list[_Token], new: list[_Token], edges: list[Piece]) -> None:
        """The other words take after those at proportionally the same place."""
        olds, news = _words(old), _words(new)
        if not (olds and news):
            return
        sources = [word for word in olds for _ in word.text]
        old_at, new_at = _middles(olds), _middles(news)
        for word in news:
            if not is_slight(word.text):
                word.owners = sources[int(new_at[word] * len(sources))].owners[:1]
        for phrase in self._stressed(olds):
            shown = [*edges, *(token.owners[0] for token in new if token.owners)]
            look = self._look(phrase[0].owners[0].run)
            if all(self._look(piece.run) != look for piece in shown):
                taken = {t for each in self._stressed(w for w in news if w.owners) for t in each}
                is_weak = all(is_slight(word.text) for word in phrase)
                middle = (old_at[phrase[0]] + old_at[phrase[-1]]) / 2
                ranked = [
                    (is_slight(word.text) != is_weak, abs(new_at[word] - middle), index)
                    for index, word in enumerate(news)
                    if word not in taken
                ]
                if ranked:
                    news[min(ranked)[2]].owners = phrase[0].owners[:1]

    def _fill(self, new: list[_Token], left: Piece, right: Piece) -> None:
        """Spaces, signs, slight words and words that replace nothing stand out only in a phrase."""
        waiting: list[_Token] = []
        for token in (*new, _Token("", -1, [right])):
            if not token.owners:
                waiting.append(token)
                continue
            for each in waiting:
                each.owners = [self._common(left, token.owners[0])]
            waiting, left = [], token.owners[-1]

    def _edge(self, outwards: range) -> Piece:
        """The formatting that holds from an edit to the nearest word on one side."""
        found = None
        for at in outwards:
            owner = self._stretch.owners[at]
            if formatting.is_ordinary(owner):
                found = self._common(found or owner, owner)
                if self._stretch.text[at].isalnum():
                    return found
        return self._plain

    def _common(self, first: Piece, second: Piece) -> Piece:
        one, other = self._look(first.run), self._look(second.run)
        lesser = first if one <= other else second if other < one else self._plain
        return lesser if one == other or one & other else self._plain


def _words(tokens: Iterable[_Token]) -> list[_Token]:
    """Those that have no counterpart yet."""
    return [token for token in tokens if token.text[0].isalnum() and not token.is_paired]


def _middles(words: Sequence[_Token]) -> dict[_Token, float]:
    """Each word's place among them, between 0 and 1."""
    ends = list(accumulate(len(word.text) for word in words))
    return {w: (end - len(w.text) / 2) / ends[-1] for w, end in zip(words, ends, strict=True)}
