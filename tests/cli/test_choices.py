import argparse
import json

import pytest

from assistant.cli.choices import register
from assistant.errors import InkshiftError, InputError
from assistant.results import Candidate, Notice
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.preferences.store import load, settings_path
from tests.userdata.choices.learned import holders_of, learn

ROW = b'{"style": "formal", "source": "thx", "chosen": "Thank you."}'


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("INKSHIFT_HOME", str(tmp_path / "home"))
    return ChoiceStore()


def choices(*arguments):
    parser = argparse.ArgumentParser()
    register(parser.add_subparsers())
    args = parser.parse_args(["choices", *map(str, arguments)])
    return args.run(args)


def test_imported_rows_are_listed(tmp_path, capsys):
    file = tmp_path / "in.jsonl"
    file.write_bytes(b"\xef\xbb\xbf" + ROW + b"\r\n\r\n" + ROW)
    assert choices("import", file) == choices("list") == 0
    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(rows) == 2
    assert rows[0].items() >= json.loads(ROW).items()


@pytest.mark.parametrize(("name", "start"), [("out.jsonl", b"{"), ("out.CSV", b"\xef\xbb\xbf")])
def test_export_forget_and_import_restore_everything_once(store, tmp_path, capsys, name, start):
    shown = (Candidate("Hello.", 0.4, 0.9, 0.8, (Notice("name", "drops Zoë"),)),)
    choice = Choice("formal", "hi\u2028Zoë 😀\n", "Hello.", "quick", shown, 0, in_bulk=True)
    store.add(choice)
    file = tmp_path / name
    choices("export", file)
    assert file.read_bytes().startswith(start)
    file = file.rename(tmp_path / "renamed.txt")
    choices("forget")
    assert store.all() == []
    choices("import", file)
    choices("import", file)
    assert store.all() == [choice]
    assert "skipped 1 already stored" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"{", "not valid JSON"),
        (b"\xe9t\xe9", "not valid JSON"),
        (b"[]", "expected an object"),
        (b'{"style": "formal", "source": "a"}', '"chosen" is missing'),
        (ROW.replace(b'"thx"', b"3"), '"source" must be text'),
        (ROW.replace(b"thx", b"\\ud800"), '"source" is not valid Unicode'),
        (ROW[:-1] + b', "pick": 0}', '"pick"'),
        (ROW[:-1] + b', "in_bulk": "no"}', '"in_bulk"'),
        (ROW[:-1] + b', "rejected": true}', '"rejected"'),
        (ROW[:-1] + b', "time": "noon"}', '"time"'),
        (ROW[:-1] + b', "shown": ["a"]}', '"shown"'),
        (ROW[:-1] + b', "shown": [{"text": "a", "formality": NaN}]}', '"formality"'),
    ],
)
def test_one_bad_line_is_named_and_nothing_is_imported(store, tmp_path, line, cause):
    file = tmp_path / "in.jsonl"
    file.write_bytes(ROW + b"\n" + line)
    with pytest.raises(InputError, match=f"in.jsonl, line 2: {cause}"):
        choices("import", file)
    assert store.all() == []


@pytest.mark.parametrize("action", ["import", "export"])
def test_a_missing_path_is_named(tmp_path, action):
    with pytest.raises(InkshiftError, match="nowhere"):
        choices(action, tmp_path / "nowhere" / "choices.jsonl")


def test_export_does_not_overwrite_the_store(store):
    store.add(Choice("formal", "thx", "Thank you."))
    with pytest.raises(InputError, match="a file of another kind"):
        choices("export", store.path)
    assert len(store.all()) == 1


def test_bare_rows_imported_twice_count_once(store, tmp_path):
    (tmp_path / "in.jsonl").write_bytes(ROW)
    (tmp_path / "in.csv").write_text("source,chosen\nthx,Thank you.\nhi,Hello.\n")
    for name in ("in.jsonl", "in.jsonl", "in.csv", "in.csv"):
        choices("import", tmp_path / name)
    assert [choice.source for choice in store.all()] == ["thx", "hi"]


def test_a_workbooks_name_is_not_given_to_other_content(tmp_path):
    with pytest.raises(InputError, match=r"\.csv or \.jsonl"):
        choices("export", tmp_path / "out.xlsx")


def test_pause_and_resume_keep_the_other_settings(home):
    home.mkdir()
    settings_path().write_text('{"version": 1, "terms": ["Acme"]}')
    for action in ("pause", "resume"):
        assert choices(action) == 0
        settings = load(settings_path(), pytest.fail)
        assert (settings.paused, settings.options.glossary.terms) == (action == "pause", ("Acme",))


@pytest.mark.parametrize("flag", ["", "--adapters", "--keep-adapters"])
def test_forget_removes_what_was_trained_unless_told_to_keep_it(store, home, capsys, flag):
    store.add(Choice("formal", "secret", "Secret."))
    adapter, is_kept = learn(checkpoint=b"secret"), flag == "--keep-adapters"
    choices("forget", *flag.split())
    assert (adapter.exists(), holders_of(b"ecret", home)) == (is_kept, [])
    assert ("may repeat your wording" in capsys.readouterr().err) == is_kept
