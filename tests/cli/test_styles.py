import json
from pathlib import Path

import pytest

from assistant.cli.main import main
from assistant.training.creation.draft import install_for
from assistant.training.creation.plan import plan_creation
from assistant.training.creation.spec import StyleSpec
from assistant.userdata.options import Options
from tests.text.examples.gyafc_folder import make_gyafc
from tests.training.creation.engines import ScriptedEngine
from tests.training.creation.made_up import PAIRS, draft_of, use_tiny_pool


@pytest.fixture(autouse=True)
def offline_with_no_models(tmp_path, monkeypatch):
    monkeypatch.setenv("INKSHIFT_MODELS", str(tmp_path / "models"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.chdir(tmp_path)
    use_tiny_pool(tmp_path / "shipped", monkeypatch)
    lines = [json.dumps({"source": source, "target": target}) for source, target in PAIRS]
    Path("pairs.jsonl").write_text("\n".join(lines))
    Path("few.jsonl").write_text("\n".join(lines[:3]))
    Path("samples.txt").write_text(" ".join(target for _, target in PAIRS))


@pytest.fixture
def tiny_engine(tiny_base, monkeypatch):
    monkeypatch.setattr("assistant.rewriting.engine.Engine", lambda: ScriptedEngine(tiny_base))


@pytest.fixture
def pirate():
    creation = plan_creation(StyleSpec("Pirate", pairs=PAIRS), Options(model="quick"))
    with draft_of(creation, creation.selection.pairs).staged() as style:
        install_for(creation, style, creation.selection.pairs)


def listed(capsys):
    capsys.readouterr()
    assert main(["styles", "list", "--json"]) == 0
    return {row["name"]: row for row in json.loads(capsys.readouterr().out)}


def test_create_from_pairs(tiny_engine, capsys):
    arguments = ["Ship's log", "--pairs", "pairs.jsonl", "--model", "quick"]
    assert main(["styles", "create", *arguments, "--description", "Salty."]) == 0
    out, err = capsys.readouterr()
    assert "It draws on " in err
    assert out.startswith("Made Ship's log from 10 examples. On 2 more that were held back")
    assert out.count("  after: ") == 2
    row = listed(capsys)["Ship's log"]
    assert (row["description"], list(row["base"]), row["shipped"]) == ("Salty.", ["quick"], False)


def test_create_from_gyafc(tiny_engine, tmp_path, capsys):
    make_gyafc(tmp_path)
    assert main(["styles", "create", "x", "--pairs=GYAFC_Corpus", "--model=quick", "--json"]) == 0
    made = json.loads(capsys.readouterr().out)
    assert (made["trained_on"], made["held_back"]) == (10, 2)
    assert "of formal in the train part" in made["trials"][0]["target"]


def test_create_from_samples_as_json(tiny_engine, capsys):
    assert main(["styles", "create", "x", "--samples=samples.txt", "--model=quick", "--json"]) == 0
    made = json.loads(capsys.readouterr().out)
    assert set(made["drawn_on"]) == {"formal", "plain", "concise"}
    assert (made["trials"][0]["source"], made["trials"][0]["target"]) in PAIRS


def test_export_remove_and_import(pirate, capsys, monkeypatch):
    assert main(["styles", "export", "pirate"]) == 0
    assert main(["styles", "export", "pirate", "-o", "all.inkstyle", "--with-pairs"]) == 0
    assert main(["styles", "remove", "PIRATE"]) == 0
    assert "Pirate" not in listed(capsys)
    assert main(["styles", "import", "Pirate.inkstyle"]) == 0
    assert main(["styles", "import", "all.inkstyle", "--name", "Sailor"]) == 0
    rows = listed(capsys)
    assert "matey" not in json.dumps(rows["Pirate"])
    assert "matey" in rows["Sailor"]["example"]["target"]


@pytest.mark.parametrize("name", ["Pirate", "formal"])
def test_an_import_whose_name_is_taken_gets_a_number(pirate, name, capsys):
    before = listed(capsys)
    assert main(["styles", "export", name]) == 0
    for number in (2, 3):
        assert main(["styles", "import", f"{name}.inkstyle"]) == 0
        assert f"Imported as {name}-{number}," in capsys.readouterr().err
    assert main(["styles", "import", f"{name}.inkstyle", "--name", name]) == 2
    assert before.items() <= listed(capsys).items()


def test_rewrite_takes_the_base_that_a_style_was_made_for(pirate, monkeypatch, capsys):
    monkeypatch.setattr("assistant.cli.arguments.stored_options", lambda _: Options(model="best"))
    assert main(["rewrite", "--text", "hi there", "--style", "pirate:0.5,formal:0.5"]) == 2
    assert "'quick' must be downloaded" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("styles create x", "--pairs --samples is required"),
        ("styles create x --pairs absent.csv", "absent.csv"),
        ("styles create x --pairs few.jsonl", "at least 10 different pairs, and there are 3"),
        ("styles create pirate --pairs pairs.jsonl", "already have a style called Pirate"),
        ("styles create x --pairs pairs.jsonl --model quick", "models import"),
        ("styles export absent", "unknown style 'absent'"),
        ("styles export pirate nowhere/x.inkstyle", "x.inkstyle"),
        ("styles import pairs.jsonl", "pairs.jsonl"),
        ("styles remove formal", "cannot be removed"),
        ("rewrite --text hi --style pirate --model best", "made for the quick model"),
    ],
)
def test_one_line_names_the_cause(pirate, arguments, cause, capsys):
    assert main(arguments.split()) == 2
    out, err = capsys.readouterr()
    (line,) = err.splitlines()
    assert cause in line
    assert not out
