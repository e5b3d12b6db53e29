"""The manual's links lead somewhere, the paths that it names exist, and its commands work."""

import argparse
import re
import shlex
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from docx import Document
from markdown_it import MarkdownIt

from assistant.cli.main import main
from assistant.paths import DOCS
from assistant.userdata.options import Options
from assistant.userdata.preferences import store
from assistant.userdata.preferences.settings import Settings
from tests.paths import ROOT
from tests.speech.voice import save, speak, words

GUIDE = sorted((DOCS / "guide").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.rglob("*.md"))]
COMMAND = re.compile(r"(?:^|\| )(?:inkshift|python run\.py)(?= |$)([^|<\n]*)", re.MULTILINE)


def name(page):
    return page.relative_to(ROOT).as_posix()


def tokens(page, *kinds):
    blocks = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    every = (token for block in blocks for token in (block, *(block.children or ())))
    return [token for token in every if token.type in kinds]


def anchors(page):
    """As GitHub makes them from the headings."""
    lines = page.read_text("utf-8").lower().splitlines()
    titles = (lines[each.map[0]].lstrip("# ") for each in tokens(page, "heading_open"))
    return {re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles}


def links(page):
    """The file and the anchor of each link and picture that is not on the web."""
    for token in tokens(page, "link_open", "image"):
        url = urlsplit(token.attrs.get("href") or token.attrs["src"])
        if not url.scheme:
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            yield target, unquote(url.fragment)


def commands(pages):
    """The arguments of each command in a block of code, but for `run.py test`, which runs this."""
    blocks = (block.content for page in pages for block in tokens(page, "code_block", "fence"))
    found = (shlex.split(line, comments=True) for text in blocks for line in COMMAND.findall(text))
    return sorted({shlex.join(arguments) for arguments in found if arguments[:1] != ["test"]})


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in links(page):
        assert target.is_file()
        assert not anchor or anchor in anchors(target), f"{name(target)} has no #{anchor}"
        # The program ships docs/ alone.
        assert target.is_relative_to(DOCS) or not page.is_relative_to(DOCS)


def test_every_page_and_picture_is_linked():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}
    assert not set(DOCS.rglob("[!.]*.*")) - linked
    assert set(GUIDE) - dict(links(DOCS / "guide/index.md")).keys() == {DOCS / "guide/index.md"}


@pytest.mark.parametrize("page", GUIDE, ids=name)
def test_the_guide_has_only_what_qts_viewer_shows(page):
    assert not tokens(page, "html_block", "html_inline")
    assert all(picture.attrs["src"].endswith(".png") for picture in tokens(page, "image"))


def test_the_files_that_the_architecture_names_exist():
    tops = ("assistant", "ui", "resources", "packaging", "tests")
    paths = [ROOT / "inkshift.py", *(path for top in tops for path in (ROOT / top).rglob("*"))]
    spans = (each.content for each in tokens(DOCS / "contributing/architecture.md", "code_inline"))
    named = {span for span in spans if "/" in span or span.endswith(".py")}
    there = [path.as_posix() for path in (*paths, *(ROOT / top for top in tops))]
    assert len(named) > 50
    assert not {span for span in named if not any(p.endswith(f"/{span.strip('/')}") for p in there)}


@pytest.fixture
def parsers(monkeypatch):
    """Makes `main` stop once its arguments are parsed, and gathers the parsers that it used."""
    used, parse = [], argparse.ArgumentParser.parse_args

    def only_parse(parser, arguments):
        parse(parser, arguments)
        used.append(parser)
        return argparse.Namespace(run=lambda options: 0)

    monkeypatch.setattr(argparse.ArgumentParser, "parse_args", only_parse)
    return used


@pytest.mark.parametrize("command", [each for each in commands(PAGES) if each])
def test_every_command_parses(command, parsers):
    assert main(shlex.split(command)) == 0
    assert parsers


def test_every_command_and_flag_is_in_the_reference(parsers):
    def offered(parser):
        for action in parser._actions:
            yield from action.option_strings
            if isinstance(action, argparse._SubParsersAction):
                for command, below in action.choices.items():
                    yield from (command, *offered(below))

    main(["doctor"])
    pages = (DOCS / "reference").glob("*.md")
    code = " ".join(t.content for page in pages for t in tokens(page, "code_inline", "code_block"))
    undocumented = set(offered(parsers[0])) - set(re.findall(r"[\w-]+", code))
    assert not undocumented


# The bare command opens the window, which tests/installed does for real.
@pytest.mark.parametrize("command", [c for c in commands([ROOT / "README.md", *GUIDE]) if c])
def test_the_commands_for_newcomers_run(command, installed, request, tmp_path, monkeypatch, capsys):
    arguments = shlex.split(command)
    monkeypatch.chdir(tmp_path)
    options = Options(model="quick", candidates=1, device="cpu")
    store.save(store.settings_path(), Settings(options), pytest.fail)
    report = Document()
    report.add_paragraph("cant make it tmrw")
    report.save("report.docx")
    if "memo.m4a" in arguments:
        request.getfixturevalue("whisper_folder")
        save(Path("memo.m4a"), speak("Thank you for the report."))
    if "--self-test" in arguments:
        request.getfixturevalue("whisper_folder")
    if arguments == ["doctor"]:
        # It would hash gigabytes of models.
        monkeypatch.setenv("INKSHIFT_MODELS", str(tmp_path / "models"))

    status, printed = main(arguments), capsys.readouterr().out

    # What doctor finds depends on the computer.
    assert status in ((0, 1) if arguments == ["doctor"] else (0,))
    if "memo.m4a" in arguments:
        assert "report" in words(printed)
    elif "-o" in arguments:
        assert "tomorrow" in Document(arguments[arguments.index("-o") + 1]).element.xml
    else:
        assert printed.strip()
