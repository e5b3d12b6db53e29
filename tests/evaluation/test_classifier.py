import random

import pytest

from assistant.errors import InputError
from assistant.evaluation import classifier
from assistant.evaluation.classifier import StyleClassifier
from assistant.rewriting.candidates.search import wording
from assistant.text.examples.case import Case, cases_of
from assistant.text.examples.pair import Pair
from tests.training.creation.made_up import PAIRS

PIRATE = cases_of(Pair(*pair) for pair in PAIRS)
SOURCES = [case.source for case in PIRATE]
ALIKE = [Case(f"Is cabin {n} dry?", (f"Be cabin {n} dry, matey?",)) for n in range(10)]
UNLIKE = [Case(f"Be dock {n} open, matey?", (f"Is dock {n} open?",)) for n in range(10)]


def test_it_learns_a_style_from_ten_pairs():
    found = StyleClassifier(PIRATE[:10], {})
    assert (found.accuracy.percent, found.accuracy.cases) == (100, 10)
    texts = ["The net be ready, matey.", "The net is ready."]
    assert found.in_style(SOURCES[:2], texts) == [True, False]


def test_where_there_is_no_style_its_accuracy_is_near_chance():
    chance = random.Random(0)
    texts = ["".join(chance.choices("abcdefghijklmnopqrst", k=24)) for _ in range(200)]
    cases = [Case(a, (b,)) for a, b in zip(texts[::2], texts[1::2], strict=True)]
    assert 38 < StyleClassifier(cases, {}).accuracy.percent < 62


def test_no_text_is_judged_by_a_classifier_that_learned_it(monkeypatch):
    fitted, asked = classifier._fitted, []

    class Watched:
        def __init__(self, labelled):
            self.learned, self.real = {wording(text) for text, _ in labelled}, fitted(labelled)

        def predict(self, texts):
            asked.extend(wording(text) in self.learned for text in texts)
            return self.real.predict(texts)

    monkeypatch.setattr(classifier, "_fitted", Watched)
    shared = [Case(f"Crate {n} is here.", ("Aye, matey!",)) for n in range(3)]
    cases = [*PIRATE, *shared, Case(SOURCES[0].lower(), ("It be done, matey.",))]
    found = StyleClassifier(cases, {"alike": [*ALIKE, *PIRATE[:4]]})
    assert found.accuracy.borrowed == ("alike",)
    asked.clear()
    texts = [text for case in cases + ALIKE for text in (case.source, *case.references)]
    for source in SOURCES:
        found.in_style([source] * len(texts), [text.upper() for text in texts])
    assert len(asked) == len(SOURCES) * len(texts)
    assert not any(asked)


def test_only_a_corpus_of_a_like_style_is_borrowed():
    assert StyleClassifier(PIRATE, {"unlike": UNLIKE, "alike": ALIKE}).accuracy.borrowed == (
        "alike",
    )
    assert StyleClassifier(PIRATE, {"unlike": UNLIKE}).accuracy.borrowed == ()


def test_a_pair_that_changes_nothing_is_judged_but_not_learned():
    same = Case("The net be ready, matey.", ("The net be ready, matey.",))
    found = StyleClassifier([*PIRATE[:2], same], {})
    assert found.accuracy.cases == 2
    assert found.in_style([same.source], [same.source]) == [True]


@pytest.mark.parametrize("cases", [PIRATE[:1], [Case(text, (text,)) for text in SOURCES]])
def test_pairs_that_show_no_style_are_refused(cases):
    with pytest.raises(InputError, match="too few pairs show a style"):
        StyleClassifier(cases, {"alike": ALIKE})
