"""`styles rebuild`, and all that works after it."""

import json
import os
import shutil
from zipfile import ZipFile

import numpy as np
import pytest
from peft import PeftModel

from assistant.errors import ModelError
from assistant.models.added import all_bases, backbones, backbones_folder, find_backbone
from assistant.models.manifest import Need
from assistant.models.store import ModelStore
from assistant.paths import RESOURCES, models_folder
from assistant.styles.personal import in_use
from assistant.styles.pool import find_style
from assistant.training.creation.making import make_style
from assistant.training.creation.plan import plan_creation
from assistant.training.creation.spec import StyleSpec
from assistant.training.learning.plan import plan_for
from assistant.training.learning.tuning import tune
from assistant.training.reports import MergeWeights
from assistant.training.trainer import Trainer
from assistant.userdata.options import Options
from tests.models.backbones.tiny import load, make
from tests.paths import FIXTURES
from tests.training.creation.engines import ScriptedEngine, TinyEngine
from tests.training.creation.made_up import PAIRS
from tests.training.learning.pirate import choose, keen_peer


def only_base():
    (backbone,) = backbones()
    return backbone.name


def refusal(outcome):
    status, out, err = outcome
    assert (status, out) == (2, "")
    return err.splitlines()[-1]


def test_a_pool_is_built_in_the_users_data_and_rewrites(folder, rebuild, inkshift):
    before = [sorted(each.rglob("*")) for each in (RESOURCES / "styles", folder)]
    status, out, err = rebuild(folder, "concise")
    assert status == 0
    assert "Training formal (1 steps), concise (1 steps)" in err
    assert out.endswith(f"--model {folder}\n")
    assert before == [sorted(each.rglob("*")) for each in (RESOURCES / "styles", folder)]
    base = only_base()
    listed = {
        row["name"]: row["base"] for row in json.loads(inkshift("styles", "list", "--json")[1])
    }
    assert (listed["concise"][base], base in listed["plain"]) == (folder.name, False)
    options = Options(style="formal:0.5,concise:0.5", model=base, device="cpu", candidates=1)
    *_, result = TinyEngine(folder).rewrite("cant come", options)
    assert result.source == "cant come"
    rewrite = "rewrite", "--text", "hi", "--model", folder
    assert "--styles plain" in refusal(inkshift(*rewrite, "--style", "plain"))
    assert "runs no added model" in refusal(inkshift(*rewrite, "--runtime", "onnx"))
    assert "only reads" in refusal(inkshift("models", "remove", base))


def test_a_style_is_made_shared_and_tuned(folder, rebuild, inkshift, tmp_path, monkeypatch):
    rebuild(folder, "concise")
    base, engine = only_base(), ScriptedEngine(folder)
    options = Options(model=base, device="cpu", candidates=1)
    *reports, created = make_style(engine, plan_creation(StyleSpec("Pirate", pairs=PAIRS), options))
    (drawn_on,) = (report for report in reports if isinstance(report, MergeWeights))
    assert set(dict(drawn_on.weights)) == {"formal", "concise"}
    assert created.loss_after < created.loss_before
    choose()
    monkeypatch.setattr("assistant.training.learning.tuning.peer_of", keen_peer)
    *_, outcome = tune(engine, plan_for(options))
    assert (outcome.version, in_use(find_style("formal"), base).adapter(base).base) == (1, base)

    file, made = tmp_path / "pirate.inkstyle", find_style("Pirate").adapter(base)
    inkshift("styles", "export", "Pirate", file)
    with ZipFile(file) as archive:
        assert str(folder.parent).encode() not in archive.read("style.json")
        archive.extractall(tmp_path / "unzipped")
    model = PeftModel.from_pretrained(load(folder), tmp_path / "unzipped" / base)
    name, factors = next(iter(made.layers.items()))
    layer = model.base_model.model.get_submodule(name)
    np.testing.assert_array_equal(layer.lora_B["default"].weight.detach(), factors.up)

    monkeypatch.setenv("INKSHIFT_HOME", str(tmp_path / "another computer"))
    assert "no model with those very files" in refusal(inkshift("styles", "import", file))
    rebuild(shutil.copytree(folder, tmp_path / "another name"))
    assert inkshift("styles", "import", file)[0] == 0
    imported = find_style("Pirate").adapter(base).layers[name]
    np.testing.assert_allclose(imported.up, factors.up, atol=1e-6)


def test_it_resumes_and_never_replaces_a_longer_training(rebuild, tmp_path, monkeypatch):
    folder = make("gpt2", tmp_path / "model")
    rebuild(folder, "concise", steps=1)
    learn, calls = Trainer._learn, []

    def interrupted(self, pairs):
        calls.append(pairs)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return learn(self, pairs)

    monkeypatch.setattr(Trainer, "_learn", interrupted)
    monkeypatch.setattr("assistant.training.rebuilding._CHECKPOINT_EVERY", 1)
    assert rebuild(folder, "formal,concise", steps=2)[0] == 130
    assert rebuild(folder, "formal,concise", steps=2)[0] == 0
    assert len(calls) == 2 + 1 + 2
    assert "already" in rebuild(folder, "formal,concise", steps=1)[1]
    assert len(calls) == 5
    assert not list(backbones_folder().rglob("*.checkpoint"))


def test_an_adapter_never_meets_other_weights(rebuild, inkshift, tmp_path):
    first, second = (make("gpt2", tmp_path / str(seed) / "model", seed) for seed in (0, 1))
    rebuild(first)
    base, formal, store = only_base(), find_style("formal"), ModelStore(models_folder())
    assert "no styles have been" in refusal(inkshift("train", "--versions", "--model", second))
    rebuild(second)
    (other,) = set(all_bases()) - {"best", "medium", "quick", base}
    shutil.copy(formal.adapter_file(base), formal.adapter_file(other))
    with pytest.raises(ModelError, match=f"trained for {base}"):
        formal.adapter(other)

    moved = first.rename(tmp_path / "moved")
    with pytest.raises(ModelError, match="is gone"):
        store.folder(Need(base, converted=False))
    assert inkshift("train", "--versions", "--model", moved)[0] == 0
    assert store.folder(Need(base, converted=False)) == moved

    status = (moved / "model.safetensors").stat()
    make("gpt2", moved, seed=2)
    os.utime(moved / "model.safetensors", ns=(status.st_atime_ns, status.st_mtime_ns))
    for named in (moved, base):
        assert "has changed" in refusal(inkshift("rewrite", "--text", "hi", "--model", named))


def test_a_text_with_too_many_tokens_is_kept(rebuild, tmp_path):
    folder = make("gpt2", tmp_path / "model", n_positions=256, shard="50KB")
    assert rebuild(folder)[0] == 0
    engine, options = TinyEngine(folder), Options(model=only_base(), device="cpu")
    text = "we cant come to the party " + "🎉 " * 40 + "sorry"
    *_, result = engine.rewrite(text, options)
    assert result.output == result.source
    assert "too long for this model" in result.warnings[0].message


def configured(**changes):
    def change(folder):
        path = folder / "config.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | changes))

    return change


def encoder(folder):
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 4}
    make("bert", folder, num_hidden_layers=1, **sizes)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda f: (f / "model.safetensors").rename(f / "pytorch_model.bin"), "as safetensors"),
        (lambda f: (f / "model.safetensors").write_bytes(b"version"), "weights cannot be used"),
        (lambda f: (f / "tokenizer.json").unlink(), "no tokenizer.json"),
        (lambda f: (f / "tokenizer.json").write_text("{}"), "tokenizer cannot be used"),
        (lambda f: (f / "config.json").write_text("["), "damaged"),
        (lambda f: (f / "adapter_config.json").write_text("{}"), "holds an adapter"),
        (configured(model_type="own", auto_map={"AutoConfig": "own.Config"}), "never run"),
        (configured(model_type="vit"), "does not write text"),
        (configured(quantization_config={"bits": 4}), "quantised"),
        (configured(n_layer=3), "weights lack transformer.h.2"),
        (encoder, "reads ahead"),
    ],
)
def test_an_unusable_model_is_refused(rebuild, tmp_path, spoil, cause):
    spoil(make("gpt2", tmp_path / "model"))
    assert cause in refusal(rebuild(tmp_path / "model"))
    assert all_bases() == ["best", "medium", "quick"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["best"], "come with Inkshift"),
        (["huge"], "unknown model 'huge'"),
        (["a/b", "pirate"], "unknown style"),
        (["a/b", "formal", 0], "1 or more"),
        (["a/b"], "HF_HUB_OFFLINE"),
    ],
)
def test_bad_arguments(rebuild, arguments, cause):
    assert cause in refusal(rebuild(*arguments))


def test_a_record_of_version_1_opens():
    name = "gpt2-0123456789abcdef"
    (backbones_folder() / name).mkdir(parents=True)
    fixture = FIXTURES / "backbone_v1.json"
    shutil.copy(fixture, backbones_folder() / name / "backbone.json")
    backbone = find_backbone(name)
    assert (backbone.origin, backbone.built["formal"].steps) == ("openai-community/gpt2", 12)
    assert backbone.layers["transformer.h.0.attn.c_attn"] == (2304, 768)
