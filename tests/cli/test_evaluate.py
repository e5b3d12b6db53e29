import json
import math
from pathlib import Path
from types import SimpleNamespace

import lxml.html
import pytest

from assistant.cli.main import main
from assistant.evaluation.evaluating import _notes
from assistant.results import Candidate
from assistant.styles.personal import in_use
from assistant.styles.pool import find_style
from assistant.text.examples.case import Case
from assistant.training.creation.draft import install_for
from assistant.training.creation.plan import plan_creation
from assistant.training.creation.spec import StyleSpec
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.files import import_choices
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.options import Options
from tests.text.examples.gyafc_folder import make_gyafc
from tests.training.creation.engines import TinyEngine, result_of
from tests.training.creation.made_up import PAIRS, draft_of, use_tiny_pool
from tests.userdata.choices.learned import learn

MARKUP = '<img src="x"> & {{ 7 * 7 }} </td>'


class HalfPirate(TinyEngine):
    """It rewrites the first six pairs as their references do, and copies the rest."""

    def rewrite_in(self, blend, text, options):
        return result_of(text, Candidate(dict(PAIRS[:6]).get(text, text), 0, 1, 1))


def write(name, pairs):
    Path(name).write_text("\n".join(json.dumps({"source": a, "target": b}) for a, b in pairs))


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("pairs.jsonl", PAIRS)
    write("one.jsonl", PAIRS[:1])


@pytest.fixture
def tiny(tiny_base, tmp_path, monkeypatch):
    use_tiny_pool(tmp_path / "shipped", monkeypatch)
    monkeypatch.setattr("assistant.evaluation.evaluating._LENT", 0)
    monkeypatch.setattr("assistant.rewriting.engine.Engine", lambda: HalfPirate(tiny_base))
    monkeypatch.setattr("assistant.rewriting.engine.OnnxRuntime", lambda folder: Idle())


class Idle:
    def use(self, adapters):
        pass


def evaluated(capsys, *arguments):
    assert main(["eval", *arguments, "--model", "quick", "--device", "cpu", "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_real_model_beats_copying_and_recalls_no_choice(installed, capsys, monkeypatch):
    monkeypatch.setattr("assistant.evaluation.evaluating._LENT", 20)
    pairs = [
        ("cant make it tmrw", "I am unable to attend tomorrow, alas."),
        ("thx for the help", "Thank you for your assistance, friend."),
        ("gonna be late, sry", "I am going to be late, and I apologise."),
    ]
    write("formal.jsonl", pairs)
    rows = (json.dumps({"style": "formal", "source": a, "chosen": b}) for a, b in pairs)
    Path("choices.jsonl").write_text("\n".join(rows))
    import_choices(ChoiceStore(), Path("choices.jsonl"))
    found = evaluated(capsys, "formal.jsonl", "--style", "formal", "-n", "1")
    ours, copy = found["inkshift"], found["copy"]
    for name in ("acc", "bleu", "chrf", "formality"):
        assert ours[name] > copy[name]
    assert ours["bleu"] < 90
    assert ours["cp"] < copy["cp"] == 100
    assert 0.5 < ours["preservation"] <= copy["preservation"] == 1


def test_a_blend_with_a_style_of_the_users(tiny, capsys):
    creation = plan_creation(StyleSpec("Pirate", pairs=PAIRS[:10]), Options(model="quick"))
    with draft_of(creation, creation.selection.pairs).staged() as style:
        install_for(creation, style, creation.selection.pairs)
    found = evaluated(capsys, "pairs.jsonl", "--style", "pirate:0.5,plain:0.5")
    ours = found["inkshift"]
    assert (found["style"], found["texts"]) == ("Pirate:0.5,plain:0.5", 12)
    assert (ours["acc"], found["copy"]["acc"], found["classifier"]["accuracy"]) == (50, 0, 100)
    assert ours["g"] == pytest.approx(math.sqrt(50 * ours["cp"]), abs=1e-3)
    assert ours["style"] != ours["formality"]
    assert all(low <= ours[name] <= high for name, (low, high) in ours["intervals"].items())
    assert "own examples include 10 of the texts" in found["notes"][0]


def test_a_sample_of_gyafc(tiny, tmp_path, capsys):
    found = evaluated(capsys, str(make_gyafc(tmp_path)), "--limit", "5")
    assert (found["texts"], found["classifier"]["pairs"]) == (5, 12)
    assert "5 of the 12 texts" in found["notes"][0]


def test_the_table_and_a_report_that_keeps_text_as_text(tiny, capsys):
    write("marked.jsonl", [*PAIRS[:4], (f"see {MARKUP}", f"Look at {MARKUP}")])
    assert main(["eval", "marked.jsonl", "--model=quick", "--device=cpu", "--report=out.html"]) == 0
    rows = {line.split()[0]: line for line in capsys.readouterr().out.splitlines() if line}
    assert rows["CP"].endswith("100.0 (100.0 to 100.0)")
    page = lxml.html.fromstring(Path("out.html").read_text("utf-8"))
    addresses = [link for _, _, link, _ in page.iterlinks()]
    assert [link[:18] for link in addresses] == ["data:image/svg+xml"] * 2
    assert {f"see {MARKUP}", f"Look at {MARKUP}"} <= {td.text_content() for td in page.iter("td")}
    scores = [float(td.text.split()[1][:-1]) for td in page.xpath("//div//td[@class='aside']")]
    assert len(scores) == 5
    assert scores == sorted(scores)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("absent.csv", "cannot read absent.csv"),
        (".", "no test/informal"),
        ("one.jsonl", "too few pairs"),
        ("pairs.jsonl --style pirate", "unknown style 'pirate'"),
        ("pairs.jsonl --limit 0", "at least 1"),
        ("pairs.jsonl --report nowhere/out.html", "its folder is missing"),
        ("pairs.jsonl --report ./pairs.jsonl", "would replace pairs.jsonl"),
    ],
)
def test_one_line_names_the_cause(arguments, cause, capsys, monkeypatch):
    monkeypatch.setattr("assistant.evaluation.evaluating._LENT", 0)
    assert main(["eval", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    (line,) = err.splitlines()
    assert cause in line
    assert not out


def test_texts_that_a_style_learned_from_choices_are_counted_as_seen():
    def first_note():
        classifier = SimpleNamespace(accuracy=SimpleNamespace(percent=100))
        return _notes([case], 1, [in_use(find_style("formal"), "quick")], classifier)[0]

    case = Case("the zebra is kinda late", ("The zebra is rather late.",))
    ChoiceStore().add(Choice("formal", case.source, *case.references))
    assert "own examples" not in first_note()
    learn()
    assert "own examples include 1 of the texts" in first_note()
