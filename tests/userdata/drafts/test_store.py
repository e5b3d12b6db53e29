import os
import shutil
from pathlib import Path

import pytest

from assistant.userdata.drafts.store import Draft, DraftStore, Wording
from tests.paths import FIXTURES


def test_the_first_format_is_read(tmp_path):
    fixture = FIXTURES / "drafts_v1"
    draft = DraftStore(shutil.copytree(fixture, tmp_path / "drafts")).recover(pytest.fail)
    assert draft == Draft("café\nthx", Path("note.txt"), b"caf\xe9\r\n", "00")


def test_a_word_draft_in_the_first_format_gains_the_text_boxes_and_notes(tmp_path):
    store = DraftStore(shutil.copytree(FIXTURES / "drafts_v1_word", tmp_path / "drafts"))
    draft = store.recover(pytest.fail)
    assert draft.text == "Sales went up.\n\nsee the box\n\nin the box\n\na note"
    store.write(draft)
    assert store.recover(pytest.fail) == draft


def test_any_text_comes_back_and_erase_leaves_nothing():
    draft = Draft("😀\ud800\0\u2028", Path("a\udce9.docx"), b"PK", "ab", track_changes=True)
    DraftStore().write(draft)
    store = DraftStore()
    (store.folder / ".cut-short.part").write_text("text")
    assert store.recover(pytest.fail) == draft
    store.erase()
    assert list(store.folder.iterdir()) == []


def test_a_damaged_wording_costs_only_itself():
    good = Wording(0, 3, "Thanks"), Wording(4, 4, "to ")
    bad = Wording(2, 5, "overlaps"), Wording(5, 99, "too far"), ("a", 1)
    DraftStore().write(Draft("thx all", wordings=(*good, *bad)))
    assert DraftStore().recover(pytest.fail) == Draft("thx all", wordings=good)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_draft_is_private():
    store = DraftStore()
    store.write(Draft("secret", original=b"secret"))
    assert [path.stat().st_mode & 0o777 for path in store.folder.iterdir()] == [0o600] * 2


@pytest.mark.parametrize(
    ("content", "told"),
    [('{"version": 3}', "newer"), ('{"version": 1}', "damaged"), ("{", "damaged")],
)
def test_an_unreadable_draft_is_told_of_and_left_alone(content, told):
    store, problems = DraftStore(), []
    store.folder.mkdir(parents=True)
    (store.folder / "other.json").write_text(content)
    assert store.recover(problems.append) is None
    store.write(Draft("new"))
    store.erase()
    assert told in problems[0]
    assert (store.folder / "other.json").read_text() == content
