"""An evaluation as one HTML file, which loads nothing and runs nothing."""

from base64 import b64encode

from jinja2 import Environment, StrictUndefined

from assistant.evaluation.charts import histograms, scatter
from assistant.evaluation.outcome import LABELS, Evaluation
from assistant.evaluation.style_map import style_points
from assistant.paths import RESOURCES
from assistant.rewriting.scores.formality import Formality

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
