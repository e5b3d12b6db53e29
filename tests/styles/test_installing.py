import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from assistant.errors import InputError, StorageError
from assistant.styles.installing import install, numbered, remove, require_free, staging
from assistant.styles.pool import find_style, format_blend, parse_blend, styles, user_folder
from tests.paths import ROOT
from tests.styles.tiny_pool import CARD, fill, make

pytestmark = pytest.mark.usefixtures("shipped")


def on_the_shelf():
    return sorted(path.name for path in user_folder().iterdir() if path.name != ".lock")


@pytest.mark.parametrize("name", ["My voice", "Zoë's", "敬語", "v1.2 (work)", "Console", "я" * 40])
def test_a_style_is_installed_found_and_removed(name):
    style = make(name)
    assert list(styles()) == ["formal", "clean-dictation", name]
    assert (style.card, style.shipped) == (CARD, False)
    blend = [(style, 0.75), (find_style("formal"), 1)]
    assert parse_blend(format_blend(blend).upper()) == blend
    assert format_blend([(style, 1)]) == name
    assert remove(name.upper()) == name
    assert on_the_shelf() == []


def test_names_match_however_they_are_typed():
    style = make("  Zoe\u0308   at work ")
    assert style.name == "Zoë at work"
    assert find_style("ZOË_AT-work") == style
    assert find_style("Clean Dictation").name == "clean-dictation"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "letter or digit") for name in ("", " ", "..", "_")),
        *((f"a{sign}b", "cannot contain") for sign in ',:/\\*?"<>|\0\u202e\udc80'),
        *((name, "start with") for name in (".a", "-a", "a.")),
        *((name, "Windows") for name in ("con", "NUL.txt", "Com1")),
        ("a" * 41, "at most 40"),
        ("Clean_Dictation", "comes with Inkshift"),
        ("my-VOICE", "already have a style called My voice"),
    ],
)
def test_refused_names(name, cause):
    (user_folder() / "My voice").mkdir(parents=True)
    with pytest.raises(InputError, match=cause):
        require_free(name)


def test_a_later_release_does_not_hide_a_style_of_the_same_name(shipped):
    own = make("Pirate")
    fill(shipped / "pirate")
    assert find_style("pirate") == own
    assert list(styles()) == ["formal", "clean-dictation", "pirate (shipped)", "Pirate"]
    assert parse_blend("pirate (shipped):0.5")[0][0].shipped
    remove("pirate")
    assert find_style("pirate").shipped


def test_a_folder_copied_in_by_hand_does_not_replace_formal(shipped):
    shutil.copytree(shipped / "formal", user_folder() / "formal")
    assert find_style("formal").shipped
    assert not find_style("formal (yours)").shipped


def test_a_shipped_style_is_not_removed():
    with pytest.raises(InputError, match="cannot be removed"):
        remove("Formal")
    assert "formal" in styles()


@pytest.mark.parametrize(("card", "cause"), [("{", "damaged"), ('{"format": 2}', "newer")])
def test_an_unusable_style_hides_no_other_and_can_be_removed(card, cause):
    (make("a").folder / "style.json").write_text(card)
    make("b")
    assert list(styles())[2:] == ["b"]
    with pytest.raises(InputError, match=f"style a cannot be used.*{cause}"):
        parse_blend("a")
    with pytest.raises(InputError, match="already have"):
        make("a")
    remove("a")
    assert on_the_shelf() == ["b"]


def test_a_style_for_one_base_says_so():
    style = make("a", ["quick"])
    assert style.bases == ("quick",)
    assert list(json.loads((style.folder / "style.json").read_text())["base"]) == ["quick"]
    with pytest.raises(InputError, match="choose the quick model"):
        style.adapter("best")


def test_an_unfinished_style_is_not_installed():
    with staging() as folder:
        fill(folder, bases=[])
        assert len(styles()) == 2
        with pytest.raises(InputError, match="not finished"):
            install("a", folder)
    assert on_the_shelf() == []


def test_a_failed_move_leaves_nothing(monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "rename", refuse)
    with pytest.raises(StorageError, match="No space"):
        make("a")
    assert on_the_shelf() == []


def test_the_draft_of_a_killed_process_is_erased_but_not_a_live_one():
    script = (
        "import os\nfrom assistant.styles.installing import staging\nwith staging(): os._exit(0)"
    )
    with staging() as live:
        subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
        assert len(on_the_shelf()) == 2
        make("a")
        assert on_the_shelf() == [live.parent.name, "a"]


def test_removing_a_style_erases_the_drafts_of_killed_processes_too():
    make("a")
    fill(user_folder() / ".draft-killed" / "style")
    remove("a")
    assert on_the_shelf() == []


def test_a_numbered_name_is_not_too_long():
    assert numbered("a" * 40) == "a" * 40
    make("a" * 40)
    assert numbered("A" * 40) == "A" * 38 + "-2"
