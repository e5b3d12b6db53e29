import json
import struct
from dataclasses import replace
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
import pytest
from safetensors.numpy import load, save

from assistant.errors import InputError
from assistant.models.manifest import BASES
from assistant.styles import archive
from assistant.styles.archive import export_style, import_style
from assistant.styles.card import NO_EXAMPLE
from assistant.styles.installing import remove
from assistant.styles.pool import find_style, styles, user_folder
from assistant.text.examples.pairs import read_pairs
from tests.paths import FIXTURES
from tests.styles.tiny_pool import CARD, PAIRS, make
from tests.styles.twist.made_up import dense

CONFIG, WEIGHTS = "quick/adapter_config.json", "quick/adapter_model.safetensors"
KEY = "base_model.model.model.layers.1.self_attn.k_proj.lora_B.weight"


@pytest.fixture
def file(shipped, tmp_path):
    path = tmp_path / "shared.inkstyle"
    export_style(make("Pirate"), path)
    return path


def members(path):
    with ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def write(path, files, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as zipped:
        for name, content in files.items():
            if content is not None:
                zipped.writestr(name, content)


def edit(path, name, /, **changes):
    files = members(path)
    write(path, files | {name: json.dumps(json.loads(files[name]) | changes)})


def assert_refused(path, cause):
    before = set(user_folder().parent.parent.rglob("*"))
    with pytest.raises(InputError, match=cause) as refusal:
        import_style(path, "copy")
    assert path.name in str(refusal.value)
    assert "\n" not in str(refusal.value)
    assert set(user_folder().parent.parent.rglob("*")) == before


def assert_same(adapter, other, scale=1):
    for name, increment in dense(adapter).items():
        np.testing.assert_allclose(dense(other)[name], scale * increment, atol=1e-5)


def test_peft_loads_it_and_gives_the_logits_of_our_runtime(file, tiny_base, tmp_path):
    import torch
    from peft import PeftModel
    from transformers import AutoModelForCausalLM

    from assistant.models.runtimes.reference import TorchRuntime
    from assistant.models.runtimes.tree import ROOT

    with ZipFile(file) as zipped:
        zipped.extractall(tmp_path / "unpacked")
    tokens = [5, 80, 33, 201]
    base = AutoModelForCausalLM.from_pretrained(tiny_base, dtype=torch.float32)
    with torch.no_grad():
        plain = base(torch.tensor([tokens])).logits[0].numpy()
        model = PeftModel.from_pretrained(base, str(tmp_path / "unpacked" / "quick"))
        theirs = model(torch.tensor([tokens])).logits[0].numpy()
    runtime = TorchRuntime(tiny_base, "cpu")
    runtime.use([(find_style("pirate").adapter("quick"), 1)])
    np.testing.assert_allclose(runtime.feed(tokens, [ROOT, 0, 1, 2]), theirs, atol=1e-4)
    assert np.abs(theirs - plain).max() > 0.1


def test_a_style_comes_back_the_same_but_for_its_text(file):
    original, copy = find_style("pirate"), import_style(file, "copy")
    assert styles()["copy"] == copy
    for base in BASES:
        assert_same(original.adapter(base), copy.adapter(base))
    assert copy.profile_file.read_bytes() == original.profile_file.read_bytes()
    assert copy.card == replace(CARD, example=NO_EXAMPLE)
    assert not any(b"secret" in content for content in members(file).values())
    with pytest.raises(InputError, match="no pairs"):
        export_style(copy, file, with_pairs=True)


def test_pet_phrases_go_with_it(file):
    style = make("one")
    export_style(replace(style, card=replace(CARD, pet_phrases=("0123",))), file)
    assert import_style(file, "copy").card.pet_phrases == ("0123",)


def test_pairs_go_with_it_when_asked(file):
    export_style(make("one", ["quick"]), file, with_pairs=True)
    copy = import_style(file, "copy")
    assert (copy.card, copy.bases, read_pairs(copy.pairs_file)) == (CARD, ("quick",), PAIRS)


def test_a_shipped_style_keeps_its_example_and_needs_another_name(file):
    export_style(find_style("formal"), file)
    with pytest.raises(InputError, match="comes with Inkshift"):
        import_style(file)
    assert import_style(file, "copy").card == CARD


def test_it_has_its_own_name_and_replaces_nothing(file):
    with pytest.raises(InputError, match="already have a style called Pirate"):
        import_style(file)
    remove("pirate")
    assert import_style(file).name == "Pirate"
    edit(file, "style.json", name="../outside")
    with pytest.raises(InputError, match="cannot contain"):
        import_style(file)


def test_version_1_is_imported(shipped):
    style = import_style(FIXTURES / "style_v1.inkstyle")
    assert (style.name, style.card, read_pairs(style.pairs_file)) == ("Pirate", CARD, PAIRS)
    assert len(style.adapter("quick").layers) == 8


def test_it_may_be_zipped_again_within_a_folder(file):
    files = {f"Pirate/{name}": content for name, content in members(file).items()}
    write(file, {"Pirate/": b"", "__MACOSX/Pirate/._style.json": b"x", **files})
    assert import_style(file, "copy").bases == tuple(BASES)


def test_alpha_is_folded_in_once(file):
    edit(file, CONFIG, lora_alpha=6)
    copy = import_style(file, "copy")
    assert_same(find_style("pirate").adapter("quick"), copy.adapter("quick"), scale=2)


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        ("style.json", {"archive": 2}, "newer Inkshift"),
        ("style.json", {"format": 2}, "newer Inkshift"),
        ("style.json", {"prompt": 99}, "prompt 99.*update"),
        ("style.json", {"prompt": None}, "no versions"),
        ("style.json", {"base": {"quick": "gpt2"}}, "another base, 'gpt2'"),
        ("style.json", {"base": {"../x": "gpt2"}}, "another base"),
        ("style.json", {"base": {}}, "does not name its base"),
        ("style.json", {"description": "x" * 100_000}, "larger than"),
        (CONFIG, {"base_model_name_or_path": "gpt2"}, "another base, 'gpt2'"),
        (CONFIG, {"r": 2}, "does not fit"),
        (CONFIG, {"r": 65}, "rank"),
        (CONFIG, {"lora_alpha": float("nan")}, "lora_alpha"),
        (CONFIG, {"use_dora": True}, "plain LoRA"),
    ],
)
def test_refused_settings(file, name, changes, cause):
    edit(file, name, **changes)
    assert_refused(file, cause)


@pytest.mark.parametrize(
    ("key", "tensor", "cause"),
    [
        (KEY, None, "is missing"),
        (KEY, np.zeros((64, 3), np.float32), r"is not \(32, 3\)"),
        (KEY, np.zeros((32, 3), np.int8), "real numbers"),
        *((KEY, np.full((32, 3), x, np.float32), "not finite") for x in (np.nan, np.inf, 1e30)),
        ("lm_head.weight", np.zeros(1, np.float32), "also has"),
    ],
)
def test_refused_weights(file, key, tensor, cause):
    files = members(file)
    tensors = {k: t for k, t in (load(files[WEIGHTS]) | {key: tensor}).items() if t is not None}
    write(file, files | {WEIGHTS: save(tensors)})
    assert_refused(file, cause)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("style.json", None, "not a style"),
        ("style.json", b"[]", "not a JSON object"),
        (WEIGHTS, None, "lacks quick/"),
        (WEIGHTS, b"junk", "cannot be read"),
        ("profile.safetensors", b"junk", "profile.*damaged"),
        ("pairs.jsonl", b'{"source": "a", ', "not valid JSON"),
        ("quick/./adapter_config.json", b"{}", "twice"),
        *((path, b"x", "outside its folder") for path in ("../x", "/x", "a\\..\\..\\x", "C:x")),
    ],
)
def test_refused_members(file, name, content, cause):
    write(file, members(file) | {name: content})
    assert_refused(file, cause)


def test_a_link_is_refused(file):
    link = ZipInfo("pairs.jsonl")
    link.external_attr = 0o120777 << 16
    write(file, members(file) | {link: b"../notes.txt"})
    assert_refused(file, "is a link")


def test_damage_is_refused(file):
    whole = file.read_bytes()
    middle = len(whole) // 2
    for content in (b"", b"words", whole[:middle], whole[:middle] + b"junk" + whole[middle + 4 :]):
        file.write_bytes(content)
        assert_refused(file, "damaged")


def test_a_bomb_is_refused_whatever_size_it_states(file, monkeypatch):
    monkeypatch.setattr(archive, "MOST_BYTES", 1_000_000)
    files = members(file)
    write(file, files | {"zeros": bytes(2_000_000)})
    assert_refused(file, "unpacks to more than 1 MB")
    content = bytearray(file.read_bytes())
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 10)
    file.write_bytes(content)
    assert_refused(file, "damaged")
    write(file, files, ZIP_BZIP2)
    assert_refused(file, "compressed in an unusual way")
