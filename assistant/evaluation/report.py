"""An evaluation as one HTML file, which loads nothing and runs nothing."""

import re
from base64 import b64encode
from collections.abc import Sequence

import numpy as np
from jinja2 import Environment, StrictUndefined
from numpy.typing import NDArray

from assistant.evaluation.charts import histograms, scatter
from assistant.evaluation.outcome import LABELS, Evaluation
from assistant.paths import RESOURCES
from assistant.rewriting.scores.formality import Formality
from assistant.styles.pool import styles
from assistant.styles.profile import load_profile

_WORST = 10  # examples
_MAPPED = 200  # examples; more would hide each other
_MEANINGS = {
    "acc": "Percent that a classifier takes to be in the references' style",
    "cp": "BLEU against the source: how much wording is kept",
    "g": "Geometric mean of ACC and CP",
    "bleu": "Words shared with the references, 0 to 100",
    "chrf": "Runs of letters shared with the references, 0 to 100",
    "formality": "From −1 to 1",
    "style": "The style's own score, from −1 to 1",
    "preservation": "How well the meaning is kept, from 0 to 1",
    "overall": "Harmonic mean of style and preservation, from 0 to 1",
}


def report(evaluation: Evaluation, formality: Formality) -> str:
    examples = evaluation.examples
    mapped = examples[:: -(-len(examples) // _MAPPED)]
    texts = [
        *(example.case.source for example in mapped),
        *(example.case.references[0] for example in mapped),
        *(example.output.text for example in mapped),
    ]
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.from_string((RESOURCES / "report.html").read_text("utf-8")).render(
        evaluation=evaluation,
        labels=LABELS,
        meanings=_MEANINGS,
        histograms=b64encode(histograms(examples)).decode(),
        map=b64encode(scatter(style_points(texts, formality))).decode(),
        mapped=len(mapped),
        worst=sorted(examples, key=lambda example: example.output.overall)[:_WORST],
    )


def style_points(texts: Sequence[str], formality: Formality) -> NDArray[np.float64]:
    """Places texts on a plane by their style, after TWIST's Figure 5.

    The axes are the principal components of their scores in the shipped styles and their counts
    of words, sentences and marks. Nothing tells it which texts are references.
    """
    heads = [load_profile(style.profile_file).head for style in styles().values() if style.shipped]
    rows = []
    for text in texts:
        features = formality.features(text)
        counts = [len(re.findall(each, text)) for each in (r"\w+", r"[.?!]\s+\w", r"[^\w\s]")]
        rows.append([formality(text), *(head(features) for head in heads), *np.log1p(counts)])
    table = np.array(rows)
    table = (table - table.mean(axis=0)) / np.maximum(table.std(axis=0), 1e-6)
    _, _, axes = np.linalg.svd(table, full_matrices=False)
    # An axis has no direction of its own, so formality is made to grow along it.
    return np.asarray(table @ (axes[:2].T * np.where(axes[:2, 0] < 0, -1, 1)))
