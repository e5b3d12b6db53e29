"""The real TensorFlow and tensorflow-hub, on a small model."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import psutil
import pytest

from assistant.cli import diagnosis as doctor
from assistant.errors import ModelError
from assistant.rewriting.engine import Engine
from assistant.rewriting.scores.formality import HEAD_FILE, Formality
from assistant.rewriting.universal import head, process
from assistant.rewriting.universal.encoder import UniversalEncoder
from assistant.rewriting.universal.installation import GRAPH, VARIABLE
from assistant.styles.pool import parse_blend
from assistant.userdata.options import Options
from assistant.work import finish
from tests.paths import ROOT
from tests.rewriting.universal.small_model import WORDS, vector


def test_the_recipe_trains_a_head_and_both_scores_use_the_encoder(
    installed, model, installation, tmp_path, inkshift
):
    installation.root.mkdir()
    (installation.root / "entailment").symlink_to(installed.root / "entailment")  # for warnings
    assert "train_use_formality.py" in inkshift("score", "--jsonl", "--formality", "use")[2]
    chance = random.Random(0)
    (tmp_path / "formality").mkdir()
    with (tmp_path / "formality" / "train.jsonl").open("w") as file:
        for word, score in [("please", 2), ("kindly", 2), ("yo", -2), ("dude", -2)] * 20:
            text = " ".join([word, *chance.sample(WORDS[2:5], 2)])
            print(json.dumps({"text": text, "score": score}), file=file)
    recipe = ROOT / "packaging" / "recipes" / "train_use_formality.py"
    subprocess.run([sys.executable, recipe, tmp_path], check=True)

    source, formal = "yo send the report", "Kindly send the report"
    rows = [{"text": formal, "source": source}, {"text": source}]
    flags = "--formality", "use", "--preservation", "use"
    code, out, err = inkshift("score", "--jsonl", *flags, rows=rows)
    assert (code, err) == (0, "")
    first, second = map(json.loads, out.splitlines())
    assert first["preservation"] == pytest.approx(vector(source) @ vector(formal), abs=1e-5)
    assert (first["formality"], second["formality"]) == pytest.approx((2 / 3, -2 / 3), abs=0.2)
    assert finish(doctor._universal(installation)).status == "ok"


def test_a_rewrite_is_ranked_by_it(installed, model):
    source = "yo dude send the report"
    engine = Engine(installed)
    options = Options(model="quick", runtime="onnx", preservation="use", candidates=1)
    assert not engine.plan(options)
    with closing(engine.universal.encoder):
        (segment,) = engine.rewrite_in(parse_blend("formal"), source, options).segments
    best = segment.candidates[0]
    assert best.text != source
    assert best.preservation == pytest.approx(vector(source) @ vector(best.text), abs=1e-5)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the process's libraries")
def test_it_runs_apart_from_torch_and_survives_a_crash(model, monkeypatch):
    monkeypatch.setenv("KERAS_BACKEND", "torch")
    texts = ["Please send\nthe report", "lunch 😀"]
    before = set(psutil.Process().children())
    with closing(UniversalEncoder(model)) as encoder:
        assert encoder.many(texts) == pytest.approx(np.array([*map(vector, texts)]), abs=1e-5)
        (child,) = set(psutil.Process().children()) - before
        libraries = " ".join(Path(mapped.path).name for mapped in child.memory_maps())
        assert "libtensorflow" in libraries
        assert "libtorch" not in libraries
        assert "libtriton" not in libraries
        assert "tensorflow" not in sys.modules

        child.rlimit(psutil.RLIMIT_CORE, (0, 0))
        os.kill(child.pid, signal.SIGSEGV)
        with pytest.raises(ModelError, match=r"TensorFlow crashed \(Segmentation fault\)"):
            encoder("lunch")
        assert encoder("lunch") == pytest.approx(vector("lunch"), abs=1e-5)
    assert set(psutil.Process().children()) <= before


def test_doctor_finds_a_wrong_folder_and_a_wrong_model(built, installation, monkeypatch):
    for folder, cause in ((built, "holds no saved_model.pb"), (built / "other", "512 numbers")):
        monkeypatch.setenv(VARIABLE, str(folder))
        finding = finish(doctor._universal(installation))
        assert finding.status == "problem"
        assert cause in finding.detail


def test_without_the_extra_the_error_says_what_to_install(installation, inkshift, monkeypatch):
    monkeypatch.setattr(process, "find_spec", lambda _: None)
    for command in (("score", "--jsonl", "--preservation"), ("models", "download")):
        code, _, err = inkshift(*command, "use")
        assert (code, err.count("\n")) == (2, 1)
        assert "pip install 'inkshift[use]'" in err
    finding = finish(doctor._universal(installation))
    assert finding.status == "note"
    assert "inkshift[use]" in finding.remedy


def test_removal_spares_the_users_folder(model, inkshift):
    assert inkshift("models", "remove", "use")[0] == 0
    assert (model / GRAPH).exists()


def test_a_head_of_version_1_opens_for_its_own_encoder_alone(tmp_path):
    (tmp_path / "variables").mkdir()
    (tmp_path / "variables" / "variables.index").write_bytes(b"index")
    (tmp_path / GRAPH).write_bytes(b"graph")
    shutil.copy(ROOT / "tests" / "fixtures" / "use_head_v1.safetensors", tmp_path / HEAD_FILE)
    # Each layer of the fixture has one unit, which adds up its inputs.
    formality = Formality(head.require_head(tmp_path, tmp_path), lambda _: np.full(512, 0.001))
    assert formality("Any text.") == pytest.approx(np.tanh(0.512))

    (tmp_path / "variables" / "variables.index").write_bytes(b"other weights")
    with pytest.raises(ModelError, match="trained on another encoder"):
        head.require_head(tmp_path, tmp_path)
    (tmp_path / HEAD_FILE).write_bytes(b"junk")
    with pytest.raises(ModelError, match="is damaged"):
        head.require_head(tmp_path, tmp_path)
