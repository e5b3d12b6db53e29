"""`inkshift rewrite` on files, with the real segmenter and a dictionary in place of the model."""

import io
import json
import re
import sys

import pytest

from assistant.cli import rewrite
from assistant.cli.main import main
from assistant.results import SegmentResult, assemble
from assistant.text.segments.document import split
from tests.text.documents.word_files import shorthand, word_file

WORDS = {"cant": "I cannot", "tmrw": "tomorrow", "big": "major", "thx": "thank you", "arrow": "→"}
ITEMS = ["H:big news", "cant see [the big plan] *tmrw*.¹", "C:thx tmrw", [["thx"]], ""]
REWRITTEN = [
    "H:major news",
    "I cannot see [the big plan] *tomorrow*.¹",
    "C:thx tmrw",
    [["thank you"]],
    "",
]


@pytest.fixture(autouse=True)
def rewrites(tmp_path, monkeypatch):
    def by_dictionary(engine, text, options):
        asked.append(options)
        results = []
        for each in split(text, outline=options.outline):
            draft = re.sub(r"\w+", lambda word: WORDS.get(word[0], word[0]), each.masked)
            results.append(
                SegmentResult(each.start, each.end, each.source, (), each.restore(draft))
            )
        return assemble(text, results)

    asked = []
    monkeypatch.setattr(rewrite, "_engine", lambda options: None)
    monkeypatch.setattr(rewrite, "_rewrite", by_dictionary)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.docx").write_bytes(word_file(*ITEMS))
    (tmp_path / "in.txt").write_bytes("café 2031\r\n\r\ncant come\n".encode("cp1252"))
    return asked


def test_word_to_word_in_place(tmp_path, capsys):
    assert main(["rewrite", "in.docx", "-o", "in.docx"]) == 0
    assert shorthand((tmp_path / "in.docx").read_bytes()) == REWRITTEN
    assert capsys.readouterr() == ("", "")


def test_tracked_changes_from_a_pipe(tmp_path, monkeypatch, capsys):
    pipe = io.BytesIO(word_file(*ITEMS))
    pipe.seekable = lambda: False
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(pipe))
    assert main(["rewrite", "-", "-o", "out.docx", "--track-changes"]) == 0
    content = (tmp_path / "out.docx").read_bytes()
    assert (shorthand(content, "reject"), shorthand(content, "accept")) == (ITEMS, REWRITTEN)
    assert main(["rewrite", "out.docx"]) == 0
    assert "tracked insertions are left" in capsys.readouterr().err


def test_word_to_text(tmp_path, capsys):
    text = "major news\n\nI cannot see the big plan tomorrow.\n\nthx tmrw\n\nthank you\n\na note\n"
    assert main(["rewrite", "in.docx", "-o", "out.txt"]) == main(["rewrite", "in.docx"]) == 0
    assert (tmp_path / "out.txt").read_bytes().decode() == capsys.readouterr().out == text


def test_offsets_count_the_files_own_line_ends(tmp_path, capsys):
    assert main(["rewrite", "in.txt", "--json", "-o", "out.md"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["segments"][-1]["start"] == 13
    assert result["output"] == "café 2031\r\n\r\nI cannot come\n"
    assert (tmp_path / "out.md").read_bytes() == result["output"].encode("cp1252")


def test_a_rewrite_that_the_encoding_cannot_hold_is_saved_as_utf8(tmp_path, capsys):
    (tmp_path / "in.txt").write_bytes("café arrow\r\n".encode("cp1252"))
    assert main(["rewrite", "in.txt", "-o", "out.txt"]) == 0
    assert (tmp_path / "out.txt").read_bytes() == "café →\r\n".encode("utf-8-sig")
    assert "saved as UTF-8" in capsys.readouterr().err


def test_flags_reach_the_options(rewrites):
    assert main(["rewrite", "in.txt", "-n", "2", "--spelling", "uk", "--device", "cpu"]) == 0
    assert [(o.candidates, o.spelling, o.device) for o in rewrites] == [(2, "uk", "cpu")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("in.txt -o out.docx", "cannot save plain text as .docx"),
        ("in.docx -o out.pdf", "cannot save a Word file as .pdf"),
        ("in.docx -o out.docm", "the extension .docx or .txt"),
        ("in.txt -o out.txt --track-changes", "needs a Word file"),
        ("in.docx -o out.txt --track-changes", "needs a Word output"),
        ("in.docx --track-changes", "needs a Word output"),
        ("--jsonl --track-changes", "takes no"),
    ],
)
def test_an_unfit_output_is_refused_before_any_work(arguments, cause, rewrites, tmp_path, capsys):
    assert main(["rewrite", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not rewrites
    assert not list(tmp_path.glob("out.*"))


def test_a_file_that_changes_during_the_rewrite_is_not_overwritten(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(rewrite, "_engine", lambda _: (tmp_path / "in.txt").write_text("newer"))
    assert main(["rewrite", "in.txt", "-o", "in.txt"]) == 0
    assert "in.inkshift-1.txt" in capsys.readouterr().err
    assert (tmp_path / "in.txt").read_text() == "newer"
    assert b"I cannot come" in (tmp_path / "in.inkshift-1.txt").read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="needs modes")
@pytest.mark.parametrize("name", ["in.txt", "in.docx"])
def test_a_rewritten_copy_has_its_sources_permissions(tmp_path, name):
    (tmp_path / name).chmod(0o640)
    assert main(["rewrite", name, "-o", "out"]) == main(["rewrite", name, "-o", "out"]) == 0
    assert (tmp_path / "out").stat().st_mode & 0o777 == 0o640


def test_a_rewrite_that_could_not_be_opened_is_printed_and_not_saved(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("assistant.text.documents.opening.MOST_BYTES", 10)
    assert main(["rewrite", "--text", "cant come", "-o", "out.txt"]) == 2
    out, err = capsys.readouterr()
    assert (out, "could not be opened again" in err) == ("I cannot come\n", True)
    assert not (tmp_path / "out.txt").exists()
