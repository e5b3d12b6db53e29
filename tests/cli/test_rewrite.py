"""The real command, in its own process, on the small base."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.text.documents.word_files import shorthand, word_file

pytestmark = pytest.mark.usefixtures("installed")

TEXT = "cant make it tmrw, tell Priya its $4,200 not $420"
# Any attempt to look up a host, connect or listen ends the process, so it cannot be caught.
WITHOUT_NETWORK = """
import os, sys
BARRED = {"connect", "sendto", "sendmsg", "bind", "getaddrinfo", "gethostbyname"}
sys.addaudithook(lambda event, _: event.removeprefix("socket.") in BARRED and os._exit(99))
from assistant.cli.main import main
sys.exit(main())
"""
TELLING_WHEN_FREED = """
import functools, os
from assistant.models.runtimes.quantised import OnnxRuntime
OnnxRuntime.__del__ = functools.partial(os.write, 2, b"freed")
"""


def inkshift(*arguments, stdin="", stdout=subprocess.PIPE, status=0, first=""):
    done = subprocess.run(
        [sys.executable, "-c", first + WITHOUT_NETWORK, *map(str, arguments)],
        input=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    assert done.returncode == status, done.stderr
    return done


def rewrite(*arguments, **options):
    return inkshift("rewrite", "--model", "quick", *arguments, **options)


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def test_the_guard_sees_a_download(tmp_path, monkeypatch):
    monkeypatch.setenv("INKSHIFT_MODELS", str(tmp_path))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_ENDPOINT", "http://127.0.0.1:9")
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    rewrite("--text", TEXT, status=99)


def test_the_command_ends_without_waiting_to_free_the_base():
    done = rewrite("--text", "thx", "-n", "1", "--runtime", "onnx", first=TELLING_WHEN_FREED)
    assert done.stdout.strip()
    assert "freed" not in done.stderr


@pytest.mark.parametrize("runtime", ["onnx", "torch"])
def test_ranked_rewrites_with_no_network(runtime):
    done = rewrite("--text", f"🎉\n\n{TEXT}", "--json", "--runtime", runtime)
    result = json.loads(done.stdout)
    (segment,) = result["segments"]
    assert (segment["start"], segment["end"], segment["source"]) == (3, 3 + len(TEXT), TEXT)
    candidates = segment["candidates"]
    assert 2 <= len({candidate["text"] for candidate in candidates}) == len(candidates) <= 4
    for candidate in candidates:
        mapped, kept = (candidate["formality"] + 1) / 2, candidate["preservation"]
        assert candidate["overall"] == pytest.approx(2 * mapped * kept / (mapped + kept))
    assert result["output"] == f"🎉\n\n{candidates[0]['text']}"
    assert re.search(r"tomorrow.*Priya.*\$4,200.*not.*\$420", result["output"])
    assert (result["warnings"], done.stderr) == ([], "")


def test_jsonl_keeps_order_and_repeats_itself_exactly():
    texts = [TEXT, "thx a bunch for the ride, ur a lifesaver", TEXT]
    done = rewrite("--jsonl", stdin=lines(*({"text": text} for text in texts)))
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [result["segments"][0]["source"] for result in results] == texts
    assert results[0] == results[2]


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_its_encoding_and_layout(tmp_path, codec):
    source, output = tmp_path / "in.md", tmp_path / "out.md"
    source.write_bytes("- pls ask Zoë 2 run `ls -l`\r\n\r\n```\r\nthx\r\n```\r\n".encode(codec))
    assert not rewrite(source, "-o", output, "-n", 1).stdout
    written = output.read_bytes().decode(codec)
    assert re.fullmatch(r"- [Pp]lease [^\n]*Zoë[^\n]*`ls -l`\r\n\r\n```\r\nthx\r\n```\r\n", written)


def test_a_diff_holds_both_texts():
    marked = rewrite("-", "--diff", "-n", 1, stdin=f"{TEXT}\n").stdout
    assert re.sub(r"\{\+.*?\+\}|\[-|-\]", "", marked) == f"{TEXT}\n"
    assert "tomorrow" in re.sub(r"\[-.*?-\]", "", marked)


def test_a_warning_goes_to_stderr_with_its_line():
    text = "# 2031\n\nIch kann morgen leider nicht zur Besprechung kommen."
    done = rewrite("--text", text)
    assert done.stdout == f"{text}\n"
    assert re.fullmatch(r"warning: line 3: .*not in English.*\n", done.stderr)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        printed = rewrite("--text", "thx", "-n", 1, stdout=full, status=2)
    saved = rewrite("--text", "thx", "-n", 1, "-o", "/dev/full", status=2)
    for done in (printed, saved):
        assert re.fullmatch(r"inkshift: cannot write .*No space left on device\n", done.stderr)


def test_score():
    rows = lines({"text": "lol nope"}, {"text": "The shop is closed.", "source": "shop's shut"})
    alone, paired = map(json.loads, inkshift("score", "--jsonl", stdin=rows).stdout.splitlines())
    assert list(alone) == ["formality"]
    assert alone["formality"] < paired["formality"]
    assert paired["preservation"] > 0.8
    assert paired["warnings"] == []


def test_score_warns_as_rewrite_does():
    row = lines({"text": "It is $40.", "source": "its $45"})
    (warning,) = json.loads(inkshift("score", "--jsonl", stdin=row).stdout)["warnings"]
    assert warning == {
        "kind": "number",
        "message": "changes $45 to $40",
        "source_words": ["$45"],
        "rewrite_words": ["$40"],
    }


def test_a_word_file_gets_tracked_changes(tmp_path):
    items = ["H:2031", "pls read [the plan] by tmrw¹", "C:thx for all the fish"]
    source, output = tmp_path / "in.docx", tmp_path / "out.docx"
    source.write_bytes(word_file(*items))
    rewrite(source, "-o", output, "--track-changes")
    assert shorthand(output.read_bytes(), "reject") == items
    heading, sentence, code = shorthand(output.read_bytes(), "accept")
    assert [heading, code] == items[::2]
    assert all(part in sentence for part in ("[the plan]", "tomorrow", "¹"))
