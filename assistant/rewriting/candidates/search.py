"""Writes rewrites of one source: the greedy one, then others that fork from it.

Nothing is sampled, so a source always gets the same rewrites. A fork takes another word where the
model was least sure and goes on greedily from there, so shared beginnings are computed once.
"""

import heapq
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from assistant.models.prompt import Prompt
from assistant.models.runtimes.runtime import Runtime
from assistant.rewriting.candidates.guesses import Guesses, Tokens, tidied
from assistant.rewriting.candidates.lookahead import Lookahead, Step
from assistant.text.words.lists import phrases

_MAX_REGRET = 6.0  # nats; a word this much less likely than the best is not worth trying
_SAME_PLACE_REGRET = 0.5  # nats for each rival ahead at a place, so that forks spread out
_REJOINED = 10  # characters, in two tokens or more, that a fork must share with the greedy answer
_GUESSED_TO_REJOIN = 2  # tokens; with the one that the pass then gives, they are mostly enough


@dataclass(frozen=True)
class Draft:
    text: str
    log_likelihood: float


@dataclass(frozen=True, order=True)
class _Path:
    """An answer so far. Its last token was chosen at `step`."""

    regret: float  # log-probability given up at forks
    tokens: Tokens
    step: Step = field(compare=False)
    scores: tuple[float, ...] = field(compare=False)  # each token's log-probability
    fork: int = field(default=0, compare=False)  # the place of its last token that was a rival
    may_rejoin: bool = field(default=False, compare=False)


class Search:
    """Searches that share a `lookahead` repeat none of each other's work, and may take turns."""

    def __init__(
        self, runtime: Runtime, prompt: Prompt, source: str, lookahead: Lookahead | None = None
    ) -> None:
        self._prompt, self._lookahead = prompt, lookahead or Lookahead(runtime, prompt.preamble)
        self._request, self._angles = prompt.request(source), source.count("<")
        copy = prompt.answer(source)
        self._limit = 2 * len(copy) + 22  # tokens; more has run away
        self._guesses = Guesses([prompt.answer(tidied(source))[:-1], copy[:-1]])
        self._forks: list[_Path] = []
        self._has_begun = False
        self._greedy: _Path | None = None

    def write(self, count: int, *, may_rejoin: bool = False) -> list[Draft]:
        """Finish the `count` likeliest open forks side by side. The very first is the greedy one.
        One that runs away is dropped, never cut short.

        With `may_rejoin`, a fork that comes back to the greedy answer takes the rest of that
        without asking the model. It then shares any fault in that rest.
        """
        paths = [(self, replace(path, may_rejoin=may_rejoin)) for path in self._take(count)]
        for _ in self._finish(paths):
            pass
        ended = [path for _, path in paths if self._prompt.ends_answer(path.tokens[-1])]
        for path in ended:
            self._guesses.learn(path.tokens[:-1])
            self._greedy = self._greedy or path
        ended.sort(key=lambda path: len(path.tokens))
        return [Draft(self._prompt.text(list(p.tokens[:-1])), sum(p.scores)) for p in ended]

    @staticmethod
    def write_ahead(searches: Sequence["Search"]) -> Iterator[None]:
        """Put the greedy answers of new searches into the lookahead that they share, in common
        passes. It pauses before each pass."""
        paths = []
        for search in searches:
            yield
            paths += [(search, path) for path in search._take(1)]
        yield from Search._finish(paths)

    def log_likelihood(self, text: str) -> float:
        """How likely the model is to answer with exactly `text`."""
        return self._lookahead.log_likelihood(self._request, self._prompt.answer(text))

    def _goes_on(self, path: _Path) -> bool:
        return len(path.tokens) < self._limit and not self._prompt.ends_answer(path.tokens[-1])

    def _take(self, count: int) -> list[_Path]:
        if not self._has_begun:
            start = self._lookahead.start(self._request, self._guesses.after(()))
            heapq.heappush(self._forks, self._extend(_Path(0, (), start, ()), start))
            self._has_begun = True
        return [heapq.heappop(self._forks) for _ in range(min(count, len(self._forks)))]

    @staticmethod
    def _finish(paths: list[tuple["Search", _Path]]) -> Iterator[None]:
        """Takes each path to its end, in place. It pauses before each pass."""
        while True:
            paths[:] = [(search, search._advanced(path)) for search, path in paths]
            if not (waiting := [(s, path) for s, path in paths if s._goes_on(path)]):
                return
            yield
            branches = [(path.step, s._next_tokens(path, len(waiting))) for s, path in waiting]
            waiting[0][0]._lookahead.read(branches)

    def _next_tokens(self, path: _Path, sharing: int) -> Tokens:
        guess = self._guesses.after(path.tokens, sharing)
        return path.tokens[-1], *(guess[:_GUESSED_TO_REJOIN] if path.may_rejoin else guess)

    def _advanced(self, path: _Path) -> _Path:
        """As far as the model has been asked."""
        while self._goes_on(path := self._rejoined(path)):
            if not (step := path.step.following.get(path.tokens[-1])):
                break
            path = self._extend(path, step)
        return path

    def _rejoined(self, path: _Path) -> _Path:
        """With the greedy answer's ending, if its last words stand once in that, past the fork."""
        if not (path.may_rejoin and (greedy := self._greedy)):
            return path
        own = path.tokens[path.fork + 1 :]
        tails = (own[-length:] for length in range(2, len(own) + 1))
        tail = next((t for t in tails if len(self._prompt.text(list(t))) >= _REJOINED), None)
        if not tail:
            return path
        stops = range(len(tail), len(greedy.tokens))
        places = [at for at in stops if greedy.tokens[at - len(tail) : at] == tail]
        if len(places) != 1 or places[0] - len(tail) < path.fork:
            return path
        rest = slice(places[0], None)
        if self._is_reordered(path, greedy.tokens[: places[0]], greedy.tokens[rest][:-1]):
            return path
        return replace(
            path, tokens=path.tokens + greedy.tokens[rest], scores=path.scores + greedy.scores[rest]
        )

    def _is_reordered(self, path: _Path, start: Tokens, ending: Tokens) -> bool:
        """Whether it may have said some of `ending` already: it has a word of that, or took more
        words than `start` to get here."""
        own, rest = self._words(path.tokens[path.fork :]), self._words(ending)
        shared = set(own) & set(rest)
        is_longer = len(self._words(path.tokens)) > len(self._words(start)) + 1
        return is_longer or any(word not in phrases("forms", "uninflected") for word in shared)

    def _words(self, tokens: Tokens) -> tuple[str, ...]:
        return wording(self._prompt.text(list(tokens)))

    def _extend(self, path: _Path, step: Step) -> _Path:
        """`path` with its likeliest next token. The rivals are kept as forks."""
        scores = step.likeliest
        top = [token for token in scores if not self._invents_markup(path, token)] or list(scores)
        best, *rivals = (
            _Path(
                path.regret + scores[top[0]] - scores[token] + place * _SAME_PLACE_REGRET,
                (*path.tokens, token),
                step,
                (*path.scores, scores[token]),
                len(path.tokens) if place else path.fork,
                path.may_rejoin,
            )
            for place, token in enumerate(top)
        )
        for rival in rivals:
            if rival.regret < _MAX_REGRET and self._is_other_wording(rival.tokens[-1], top[0]):
                heapq.heappush(self._forks, rival)
        return best

    def _invents_markup(self, path: _Path, token: int) -> bool:
        """Once past an emphasis, the model tends to write "[code1]" as "<code1>"."""
        if "<" not in self._prompt.text([token]):
            return False
        return self._prompt.text([*path.tokens, token]).count("<") > self._angles

    def _is_other_wording(self, rival: int, best: int) -> bool:
        """Not if only case or punctuation differs, nor if it stops with the rest unsaid."""
        rival_words, best_words = (wording(self._prompt.text([token])) for token in (rival, best))
        return rival_words != best_words and not self._prompt.ends_answer(rival)


def wording(text: str) -> tuple[str, ...]:
    """What makes two drafts distinct: their words, whatever the case and punctuation."""
    return tuple(re.findall(r"\w+", text.casefold()))
