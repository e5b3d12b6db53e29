"""The classifier behind ACC. It reads n-grams, and so shares nothing with the scores that rank.

It learns from the cases to tell references from sources. They are split into folds, and each text
is judged by the classifier that was trained without its fold.
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union

from assistant.errors import InputError
from assistant.rewriting.candidates.search import wording
from assistant.text.examples.case import Case

FOLDS = 5
MOST_CASES = 2500  # that one classifier learns from, or is tested on
FEW = 100  # cases; fewer are helped out by a corpus of a like style
_ALIKE = 0.8  # the accuracy on the cases that a corpus must give by itself, to be borrowed


@dataclass(frozen=True)
class Accuracy:
    """The classifier's accuracy on cases that it was not trained on."""

    percent: float  # the mean of that on sources and that on references, so that chance is 50
    cases: int
    borrowed: tuple[str, ...]  # the corpora that it also learned from


class StyleClassifier:
    """It is trained on `cases` and `corpora` alone, so every system is measured alike."""

    def __init__(self, cases: Sequence[Case], corpora: Mapping[str, Sequence[Case]]) -> None:
        changed = _changed(cases)
        random.Random(0).shuffle(changed)
        lent = {name: _changed(each) for name, each in corpora.items() if len(changed) < FEW}
        self._folds: dict[tuple[str, ...], int] = {}
        for group in (changed, cases, *lent.values()):
            self._assign_folds(group)
        likeness = {
            name: _accuracies(_fitted(_labelled(each)), changed) for name, each in lent.items()
        }
        self._classifiers = []
        borrowed = set()
        for fold in range(FOLDS):
            learned = [at for at, case in enumerate(changed) if self._fold(case.source) != fold]
            texts = self._without(fold, (changed[at] for at in learned[:MOST_CASES]))
            if len({label for _, label in texts}) < 2:
                raise InputError(
                    "too few pairs show a style: give at least two whose texts differ from each "
                    "other's, and whose target differs from its source"
                )
            # Chosen without this fold, or the accuracy would flatter it.
            alike = {name: fmean(each[at] for at in learned) for name, each in likeness.items()}
            if alike and alike[name := max(alike, key=alike.__getitem__)] >= _ALIKE:
                texts += self._without(fold, lent[name])
                borrowed.add(name)
            self._classifiers.append(_fitted(texts))
        tested = changed[:MOST_CASES]
        sources = [case.source for case in tested]
        rights = [not found for found in self.in_style(sources, sources)]
        rights += self.in_style(sources, [case.references[0] for case in tested])
        self.accuracy = Accuracy(100 * fmean(rights), len(tested), tuple(sorted(borrowed)))

    def in_style(self, sources: Sequence[str], texts: Sequence[str]) -> list[bool]:
        """Whether each text is in the style. Its source is that of one of the cases."""
        # A rewrite may happen to be a text of another fold, whose classifier must then judge it.
        folds = [
            self._folds.get(wording(text), self._fold(source))
            for source, text in zip(sources, texts, strict=True)
        ]
        answers: dict[int, bool] = {}
        for fold, classifier in enumerate(self._classifiers):
            if places := [at for at, each in enumerate(folds) if each == fold]:
                found = classifier.predict([texts[at] for at in places]).tolist()
                answers.update(zip(places, found, strict=True))
        return [answers[at] for at in range(len(texts))]

    def _assign_folds(self, cases: Iterable[Case]) -> None:
        """A wording, whatever its case and punctuation, stays in the first fold that it gets."""
        for place, case in enumerate(cases):
            fold = self._folds.setdefault(wording(case.source), place % FOLDS)
            for reference in case.references:
                self._folds.setdefault(wording(reference), fold)

    def _fold(self, text: str) -> int:
        return self._folds[wording(text)]

    def _without(self, fold: int, cases: Iterable[Case]) -> list[tuple[str, bool]]:
        return [(text, label) for text, label in _labelled(cases) if self._fold(text) != fold]


def _changed(cases: Iterable[Case]) -> list[Case]:
    """Drops the references that copy their source, which would put one text in both classes."""
    kept = (Case(c.source, tuple(r for r in c.references if r != c.source)) for c in cases)
    return [case for case in kept if case.references]


def _labelled(cases: Iterable[Case]) -> list[tuple[str, bool]]:
    """Each source and its first reference. With more, a topic would count toward the style."""
    return [each for c in cases for each in ((c.source, False), (c.references[0], True))]


def _fitted(labelled: Sequence[tuple[str, bool]]) -> Any:
    features = make_union(
        TfidfVectorizer(ngram_range=(1, 2), token_pattern=r"\w+|[^\w\s]", sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 4), lowercase=False, sublinear_tf=True),
    )
    model = LogisticRegression(C=10, solver="liblinear", class_weight="balanced", random_state=0)
    texts, labels = zip(*labelled, strict=True)
    return make_pipeline(features, model).fit(texts, labels)


def _accuracies(classifier: Any, cases: Sequence[Case]) -> list[float]:
    """For each case, the share of its two sides that is judged rightly."""
    if not cases:
        return []
    texts, labels = zip(*_labelled(cases), strict=True)
    return list((classifier.predict(texts) == labels).reshape(-1, 2).mean(axis=1))
