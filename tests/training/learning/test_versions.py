import shutil
from pathlib import Path

import pytest

from assistant.errors import InputError, ModelError, StorageError
from assistant.rewriting.ranking.policy import policy_for
from assistant.styles import versions
from assistant.styles.installing import remove
from assistant.styles.personal import in_use
from assistant.styles.pool import find_style, user_folder
from tests.paths import FIXTURES


@pytest.fixture
def folder(home):
    folder = shutil.copytree(FIXTURES / "learned_v1", home / "learned" / "formal" / "quick")
    shutil.copy(FIXTURES / "adapter_v1.safetensors", folder / "1.safetensors")
    return folder


def test_version_1_opens_whole(folder):
    style = in_use(find_style("formal"), "quick")
    assert style.adapter_file("quick") == folder / "1.safetensors"
    policy = policy_for([(style, 1)], None)
    assert (policy.is_formal, policy.personal, policy.may_change) == (True, True, {"length"})
    assert policy.claims("is it due?", "Is it due? Many thanks.") == "Is it due?"
    assert (policy.lets_stay("doesn’t"), policy.lets_stay("ain't")) == (True, False)
    active = versions.history(style, "quick").active
    assert (active.choices, active.loss_before, active.loss_after) == (32, 0.9, 0.4)


def test_any_version_can_be_chosen_again(folder):
    style = find_style("formal")
    versions.roll_back(style, "quick")
    assert in_use(style, "quick") == style
    assert versions.activate(style, "quick", 1).number == 1
    with pytest.raises(InputError, match="no version 2"):
        versions.activate(style, "quick", 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "damaged"),
        ("[]", "damaged"),
        ('{"version": 1}', "damaged"),
        ('{"version": 2}', "newer"),
    ],
)
def test_an_unusable_history_is_named_and_kept(folder, content, cause):
    (folder / "history.json").write_text(content)
    with pytest.raises(StorageError, match=cause):
        versions.activate(find_style("formal"), "quick", None)
    assert (folder / "history.json").read_text() == content


def test_forgetting_leaves_nothing(folder, home):
    assert versions.learned_styles() == ["formal"]
    versions.forget_learned()
    assert versions.learned_styles() == []
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_a_new_style_does_not_inherit_from_a_removed_one_of_its_name(pool, tmp_path):
    def install():
        shutil.copytree(pool / "plain", user_folder() / "mine")
        return find_style("mine")

    adapter = Path(shutil.copy(pool / "plain" / "quick.safetensors", tmp_path))
    versions.add(install(), "quick", versions.Version(0, "2026-01-01", 10, 1, 0.5), adapter)
    assert versions.learned_styles() == ["mine"]
    remove("mine")
    assert versions.history(install(), "quick") == versions.History()


def test_a_lost_adapter_names_the_way_back(folder):
    (folder / "1.safetensors").unlink()
    with pytest.raises(ModelError, match=r"missing or damaged.*--rollback"):
        in_use(find_style("formal"), "quick").adapter("quick")
