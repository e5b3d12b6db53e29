"""Each kind of text file, opened, rewritten and saved."""

import shutil
import subprocess
from pathlib import Path

import pytest

from assistant.errors import InputError
from assistant.text.documents.opening import open_document, parse_document
from assistant.text.segments.document import split
from tests.text.segments.marking import masked, rewritten

FILES = Path(__file__).with_name("files")


def shout(words):
    """Changes every sentence, and keeps placeholders."""
    return " ".join(word if "[" in word else word.upper() for word in words.split())


def shouted(content, name):
    document = parse_document(content, name)
    return document.encode(rewritten(document.text, shout, document.outline))


PROSE = {
    "reply.txt": ["yep thurs is fine, ill bring the keys"],
    "forward.txt": ["fyi see below, dunno what they want"],
    "maths.md": [
        "so if ",
        " we're kinda stuck, but ",
        " sorts it. the licence is $40 and support is $15 btw",
    ],
    "comment.tex": ["i cant see the plot in", "its way better than the old one tbh."],
    "article.tex": [
        "Stuff we found",
        "we cant get",
        "to work, see",
        "and Fig.",
        "its about",
        "better than",
        "the old one",
        "tbh",
    ],
    "align.tex": ["Results", "turns out the fit's pretty bad, see Eq.", " and "],
    "struck.md": ["we ", "like the new logo tbh."],
    "attachment.eml": ["hey bob, i cant make it tmrw."],
    "page.html": ["hey there", "hey guys, i cant make it tmrw.", "gonna send the stuff later lol"],
    "path.txt": ["the fix is in", "btw"],
    "deep-list.md": ["cant make it", "after the list we cant go."],
}


@pytest.mark.parametrize("name", PROSE)
def test_all_the_prose_changes_and_nothing_else(name):
    expected = content = (FILES / name).read_bytes()
    for words in PROSE[name]:
        expected = expected.replace(words.encode(), words.upper().encode())
    expected = expected.replace(b"- i CANT", b"- I CANT")
    assert shouted(content, name) == expected
    assert shouted(content, "the input") == expected  # as from a pipe, with no name to go by


@pytest.mark.parametrize(("name", "person"), [("cp1251.txt", "Иван"), ("shift-jis.txt", "田中")])
def test_legacy_encodings_read_as_utf8_does(name, person):
    assert masked(open_document(FILES / name).text) == [f"i cant meet {person} tmrw."]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs TeX")
def test_a_thesis_compiles_whatever_the_rewrite_adds(tmp_path):
    def awkward(words):
        backwards = " ".join(reversed(words.split())) if "<1>" not in words else words
        return f'[50% & #1] {backwards}s a_b ^ {{ \\x $ ~ "so" → é.'

    text = (FILES / "thesis.tex").read_text("utf-8")
    changed = rewritten(text, awkward)
    assert changed.count("a\\_b") == len(split(text)) > 20
    (tmp_path / "a.tex").write_text(changed, "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1000:]


def test_swahili_is_not_english():
    assert [s.english for s in split(open_document(FILES / "swahili.txt").text)] == [False]


@pytest.mark.parametrize(
    ("name", "kind"),
    [("table.csv", "CSV"), ("a.JSON", "JSON"), ("a.srt", "subtitle"), ("a.py", "source code")],
)
def test_data_and_code_are_refused_by_their_names(name, kind):
    with pytest.raises(InputError, match=f"^{name} is .*{kind}"):
        parse_document((FILES / "table.csv").read_bytes(), name)


def test_a_list_past_the_limit_is_refused():
    def nested(depth):
        return "".join(f"{'  ' * level}- go on\n" for level in range(depth)) + "\nthe end is here"

    assert len(split(nested(100))) == 101
    with pytest.raises(InputError, match=r"line 101 .* 100 levels"):
        split(nested(101))


def test_reworded_lines_keep_their_own_ends():
    content = b"".join(b"line %d is here%s" % (n, b"\r\n" if n % 3 else b"\n") for n in range(300))
    document = parse_document(content, "a.txt")
    assert document.encode(document.text.replace("0 is", "0 was")) == content.replace(
        b"0 is", b"0 was"
    )


def test_lines_keep_their_ends_when_others_are_added_and_deleted():
    document = parse_document(b"a\n\r\nb\r\n\nc\r\n\nd\r\n", "a.txt")
    assert document.encode("a\nnew\n\n\nc\n\nd\n") == b"a\nnew\r\n\r\n\nc\r\n\nd\r\n"
