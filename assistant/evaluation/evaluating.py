"""Rewrites the sources of some cases, and measures the rewrites beside copies."""

import random
import time
from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from assistant.evaluation.classifier import FEW, StyleClassifier
from assistant.evaluation.metrics import FEWEST_TEXTS, Figure, figures, tally_of
from assistant.evaluation.outcome import SCORES, Evaluation, Example
from assistant.results import Candidate, Progress
from assistant.rewriting.candidates.search import wording
from assistant.styles.personal import PersonalStyle, in_use
from assistant.styles.pool import Style, format_blend, parse_blend, styles
from assistant.text.examples.case import Case, cases_of
from assistant.training.learning.replay import own_pairs
from assistant.training.reports import TimedProgress
from assistant.userdata.choices.readiness import usable
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.options import Options

if TYPE_CHECKING:
    from assistant.rewriting.engine import Engine

_LENT = 200  # pairs of each shipped corpus
_UNSURE = 70  # percent; a classifier that is right less often says little


def classifier_for(cases: Sequence[Case]) -> StyleClassifier:
    shipped = [style for style in styles().values() if style.shipped and len(cases) < FEW]
    corpora = {style.name: cases_of(own_pairs(style)[:_LENT]) for style in shipped}
    return StyleClassifier(cases, {name: corpus for name, corpus in corpora.items() if corpus})


def evaluate(
    engine: "Engine",
    options: Options,
    cases: Sequence[Case],
    classifier: StyleClassifier,
    limit: int,
) -> Generator[Progress, None, Evaluation]:
    """Uses the style's learned version, but no remembered choice, which might be a reference."""
    blend = [(in_use(style, options.model), weight) for style, weight in parse_blend(options.style)]
    places = sorted(random.Random(0).sample(range(len(cases)), min(limit, len(cases))))
    chosen = [cases[place] for place in places]
    yield Progress("Loading the model")
    rewriter = engine.rewriter(options, blend)
    outputs, copies = [], []
    started = time.monotonic()
    yield Progress("Rewriting", 0, len(chosen))
    for done, case in enumerate(chosen, start=1):
        source, result = case.source, engine.rewrite_in(blend, case.source, options)
        claims = rewriter.policy.claims(source, result.output)
        scored = rewriter.scorer.candidate(source, result.output, claims)
        outputs.append(replace(scored, warnings=result.warnings))
        copies.append(rewriter.scorer.candidate(source, source))
        left = (time.monotonic() - started) / done * (len(chosen) - done)
        yield TimedProgress("Rewriting", done, len(chosen), left)

    in_style, found = _measured(classifier, chosen, outputs)
    return Evaluation(
        format_blend(blend),
        options.model,
        options.candidates,
        tuple(map(Example, chosen, outputs, copies, in_style)),
        found,
        _measured(classifier, chosen, copies)[1],
        classifier.accuracy,
        tuple(_notes(chosen, len(cases), [style for style, _ in blend], classifier)),
    )


def _measured(
    classifier: StyleClassifier, cases: Sequence[Case], written: Sequence[Candidate]
) -> tuple[list[bool], dict[str, Figure]]:
    texts = [each.text for each in written]
    in_style = classifier.in_style([case.source for case in cases], texts)
    scores = {name: [getattr(each, name) for each in written] for name in SCORES}
    return in_style, figures({**tally_of(cases, texts, in_style), **scores})


def _notes(
    cases: Sequence[Case], of: int, blend: Sequence[Style], classifier: StyleClassifier
) -> list[str]:
    notes = []
    if len(cases) < of:
        notes.append(f"{len(cases):,} of the {of:,} texts were picked at random; see --limit.")
    known = {wording(pair.source) for style in blend for pair in own_pairs(style)}
    for style in blend:
        if isinstance(style, PersonalStyle):  # It has been trained on the user's choices too.
            known |= {wording(choice.source) for choice in usable(ChoiceStore().all(), style)}
    if seen := sum(wording(case.source) in known for case in cases):
        notes.append(
            f"The style's own examples include {seen:,} of the texts, which flatters its figures."
        )
    if classifier.accuracy.percent < _UNSURE:
        notes.append("The classifier is often wrong, so ACC and G say little. More pairs may help.")
    if len(cases) < FEWEST_TEXTS:
        notes.append(
            f"With under {FEWEST_TEXTS} texts, the intervals are narrower than they should be."
        )
    return notes
