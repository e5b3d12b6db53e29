import argparse
import json

import pytest

from assistant.choices.choice import Choice
from assistant.choices.store import ChoiceStore
from assistant.cli.choices import register
from assistant.errors import InkshiftError, InputError
from assistant.results import Candidate, Notice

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


def test_export_forget_and_import_restore_everything_once(store, tmp_path, capsys):
    shown = (Candidate("Hello.", 0.4, 0.9, 0.8, (Notice("name", "drops Zoë"),)),)
    choice = Choice("formal", "hi\u2028Zoë 😀\n", "Hello.", "quick", shown, 0, in_bulk=True)
    store.add(choice)
    file = tmp_path / "out.jsonl"
    choices("export", file)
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
        (b"\xff\xfe", "not UTF-8"),
        (b"[]", "expected an object"),
        (b'{"style": "formal", "source": "a"}', '"chosen" is missing'),
        (ROW.replace(b'"thx"', b"3"), '"source" must be text'),
        (ROW.replace(b"thx", b"\\ud800"), '"source" is not valid Unicode'),
        (ROW[:-1] + b', "pick": 0}', '"pick"'),
        (ROW[:-1] + b', "in_bulk": "no"}', '"in_bulk"'),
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
    with pytest.raises(InputError, match="another file"):
        choices("export", store.path)
    assert len(store.all()) == 1
