import sqlite3
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from assistant.errors import StorageError
from assistant.results import Candidate, Notice
from assistant.text.glossary import Replacement
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import VERSION, ChoiceStore
from tests.paths import FIXTURES

SHOWN = (
    Candidate("It is $420.", 0.5, 0.97, 0.85),
    Candidate("It is costly.", 0.6, 0.4, 0.5, (Notice("number", "drops $420"),)),
)
CHOICE = Choice(
    "formal", "its $420 😀", "It is $420.", "best", SHOWN, 0, "2026-12-01T09:30:00.000000+00:00"
)


@pytest.fixture
def store(tmp_path):
    return ChoiceStore(tmp_path / "data" / "choices.sqlite3")


def run_sql(path, script):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def test_a_choice_comes_back_whole(store):
    store.add(CHOICE)
    assert ChoiceStore(store.path).all() == [CHOICE]


def test_reading_and_forgetting_create_nothing(store):
    assert (store.all(), store.forget()) == ([], 0)
    assert not store.path.parent.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_only_the_owner_can_read_the_file(store):
    store.add(CHOICE)
    assert store.path.stat().st_mode & 0o077 == 0


def test_a_version_1_file_opens(store):
    dump = FIXTURES / "choices_v1.sql"
    run_sql(store.path, dump.read_text(encoding="utf-8"))
    store.add(Choice("formal", "hi", "Hello."))
    first, second, third = store.all()
    assert first == CHOICE
    assert (second.chosen, second.shown, second.pick) == ("Thank you.", (), None)
    assert (second.in_bulk, third.in_bulk) == (True, False)
    assert third.chosen == "Hello."
    assert not any(choice.rejected for choice in (first, second))


def test_a_version_2_file_opens_and_has_the_form_of_a_migrated_one(store, tmp_path):
    migrated, forms = ChoiceStore(tmp_path / "old.sqlite3"), []
    for each, version in ((store, 2), (migrated, 1)):
        dump = FIXTURES / f"choices_v{version}.sql"
        run_sql(each.path, dump.read_text(encoding="utf-8"))
        assert each.all()[0] == CHOICE
        with closing(sqlite3.connect(each.path)) as database:
            assert database.execute("PRAGMA user_version").fetchone() == (VERSION,)
            forms.append(sorted(database.execute("SELECT name, sql FROM sqlite_master")))
    assert forms[0] == forms[1]
    assert [choice.rejected for choice in store.all()] == [False, False, True]
    assert store.declined() == [Replacement("customer", "client")]


def test_a_version_3_file_opens_and_knows_its_corrections(store):
    run_sql(store.path, (FIXTURES / "choices_v3.sql").read_text(encoding="utf-8"))
    [corrected] = store.all()
    assert corrected.chosen == "Many thanks."
    assert store.merge([corrected.reworded("Thank you.")]) == 0


def test_edited_means_the_users_own_wording():
    assert not CHOICE.edited
    assert not CHOICE.reworded(SHOWN[1].text).edited
    assert CHOICE.reworded("It's $420.").edited
    assert Choice("formal", "thx", "Thanks.").edited
    rejection = CHOICE.reworded(CHOICE.source)
    assert (rejection.rejected, rejection.edited, rejection.pick) == (True, False, None)
    assert rejection.reworded("It's $420.").edited


def test_only_the_choice_that_is_meant_is_revised_or_deleted(store):
    twin = replace(CHOICE, chosen="It costs $420.")
    store.add(CHOICE, twin, CHOICE)
    assert store.revise((twin, twin.reworded("It was $420."))) == store.delete(CHOICE) == 1
    assert sorted(choice.chosen for choice in store.all()) == ["It is $420.", "It was $420."]
    store.forget()
    store.add(later := replace(CHOICE, time="2026-12-05"))
    assert (store.delete(CHOICE), store.all()) == (0, [later])


def test_search_wants_every_word_in_any_case_and_takes_signs_as_text(store):
    texts = ("ÉCOLE is 100% off", "It’s an école", "a_b'; DROP TABLE choices", "100 off")
    store.add(*(Choice("formal", "x", text) for text in texts))

    def found(query):
        return [texts.index(choice.chosen) for choice in store.search(query, 0, 9).choices]

    assert [found(q) for q in ("école", "it's", "off %", "_", "'; drop")] == [
        [1, 0], [1], [0], [2], [2]
    ]  # fmt: skip
    page = store.search("", 1, 2)
    assert (page.total, [choice.chosen for choice in page.choices]) == (4, [texts[2], texts[1]])


def make_newer(store):
    store.add(CHOICE)
    run_sql(store.path, f"PRAGMA user_version = {VERSION + 1}; PRAGMA journal_mode = WAL")


def make_garbage(store):
    store.path.parent.mkdir()
    store.path.write_bytes(b"not a database " * 100)


def make_truncated(store):
    store.merge([Choice("formal", "word " * 2000, "Word.")])
    store.path.write_bytes(store.path.read_bytes()[:5000])


def make_foreign(store):
    run_sql(store.path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (make_newer, "newer Inkshift"),
        (make_garbage, "damaged"),
        (make_truncated, "damaged"),
        (make_foreign, "not a file of choices"),
    ],
)
def test_an_unusable_file_is_refused_and_left_untouched(store, spoil, message):
    spoil(store)
    before = store.path.read_bytes()
    for action in (store.all, store.forget, lambda: store.add(CHOICE)):
        with pytest.raises(StorageError, match=message):
            action()
    assert store.path.read_bytes() == before


def test_a_damaged_row_is_reported(store):
    store.add(CHOICE)
    run_sql(store.path, "UPDATE choices SET shown = '[{'")
    with pytest.raises(StorageError, match="damaged"):
        store.all()


def test_a_full_disk_adds_nothing_and_loses_nothing(store, monkeypatch):
    store.add(CHOICE)
    connect = sqlite3.connect

    def connect_without_room(*arguments):
        database = connect(*arguments)
        database.execute("PRAGMA max_page_count = 2")
        return database

    monkeypatch.setattr(sqlite3, "connect", connect_without_room)
    with pytest.raises(StorageError, match="disk is full"):
        store.merge([Choice("formal", "hi", "Hello."), Choice("formal", "long " * 9000, "Long.")])
    assert store.all() == [CHOICE]


def test_forget_leaves_no_text_on_disk(store):
    store.merge([Choice("formal", f"secret {n} " * n, "Secret.") for n in (1, 50, 5000)])
    assert store.forget() == 3
    assert all(b"ecret" not in file.read_bytes() for file in store.path.parent.iterdir())
    store.add(CHOICE)
    assert store.all() == [CHOICE]


def test_a_style_score_is_kept_and_a_row_without_one_takes_its_formality():
    shown = (Candidate("Aye.", -0.4, 0.9, 0.8, style=0.7),)
    ChoiceStore().add(Choice("pirate:0.8", "Yes.", "Aye.", shown=shown, pick=0))
    (choice,) = ChoiceStore().all()
    assert choice.shown == shown
    row = choice.to_json()
    del row["shown"][0]["style"]
    assert Choice.from_json(row).shown[0].style == -0.4


def test_an_old_export_does_not_undo_a_correction(store):
    store.add(CHOICE)
    store.revise((CHOICE, corrected := CHOICE.reworded("It comes to $420.")))
    assert (store.merge([CHOICE]), store.all()) == (0, [corrected])


def test_another_wording_is_no_duplicate_though_its_time_is_the_same(store):
    first = Choice("formal", "thx", "Thank you.", time="2026-01-01")
    second = first.reworded("Many thanks.")
    assert [store.merge([choice]) for choice in (first, second, first, second)] == [1, 1, 0, 0]
    store.delete(second)
    assert store.all() == [first]


def test_one_time_written_in_two_ways_is_a_duplicate(store):
    times = ("2026-01-01T09:30:00Z", "2026-01-01 15:00+05:30", "2026-01-01T09:31:00Z")
    assert [store.merge([Choice("formal", "thx", "Thanks.", time=t)]) for t in times] == [1, 0, 1]
