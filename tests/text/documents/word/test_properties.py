"""What holds for any Word file, on files made at random. See word_files.py for the shorthand."""

import codecs
import random
import re
from copy import deepcopy

import pytest
from lxml import etree

from assistant.text.documents.opening import parse_document
from assistant.text.segments.document import split
from tests.text.documents.word_files import (
    W,
    blocks,
    note,
    unzipped,
    with_text_box,
    word_parts,
    zipped,
)

# The writer's own words, and those of everything else.
PROSE = ["the", "people", "would", "like", "their", "work", "with", "more", "time", "and", "help"]
OTHER = "other words"
MARKED = [
    *(f"{start}{OTHER}{end}" for start, end in ("[]", "{}", "``", "≁≁", "⊕⊙")),
    *(f"work{sign}" for sign in ("▣", "⊖", "¹", f"░{OTHER}░")),
    *("∑", "☺", "*more time*", "_help_", "«their work»", "‹like›", "⟦people⟧"),
]
STORY_PARTS = re.compile(r"word/(document|footnotes|endnotes)\.xml")
WORD = re.compile(r"(?<![\[\w])[A-Za-z]+(?!\w)")


def random_file(chance):
    def words(marked):
        sentences = []
        for _ in range(chance.randint(1, 3)):
            parts = ["the people would", *chance.choices(PROSE, k=chance.randint(3, 8))]
            for each in chance.sample(marked, chance.randint(0, 2)):
                parts.insert(chance.randint(1, len(parts) - 1), each)
            sentences.append(" ".join(parts) + ".")
        return " ".join(sentences)

    def body():
        return words(MARKED)

    def aside():
        return words([each for each in MARKED if "¹" not in each])

    kinds = [
        lambda: blocks([chance.choice(["", "H:", "L:", "S:"]) + body()]),
        lambda: blocks([f"Q:{OTHER}", "▣", ""]),
        lambda: blocks([f"{body()}\n\n{body()}"]),
        lambda: blocks(["D:t", body()[1:]]),
        lambda: blocks([f"J:{body()} ", body()]),
        lambda: blocks([([[body()], [""]], [[body(), body()], ["42"]]), ""]),
        lambda: with_text_box(body(), aside(), aside()),
    ]
    xml = blocks(["the people would like help.¹"])
    xml += "".join(kind() for kind in chance.choices(kinds, k=6))
    return zipped(word_parts(xml, footnotes=note("footnote", 1, aside(), aside())))


def rewritten(document, change):
    pieces, at = [], 0
    for segment in split(document.text, outline=document.outline):
        rewrite = WORD.sub(lambda word: change(word[0]), segment.masked)
        pieces += (document.text[at : segment.start], segment.restore(rewrite))
        at = segment.end
    return "".join(pieces) + document.text[at:]


def skeleton(xml):
    """Every element and attribute in order, but for runs, their formatting and their text."""
    root = etree.fromstring(xml)
    for properties in root.findall(f".//{W}r/{W}rPr"):
        properties.getparent().remove(properties)
    etree.strip_elements(root, W + "t", W + "proofErr", W + "lastRenderedPageBreak")
    etree.strip_tags(root, W + "r")
    for revision in root.iter(W + "ins", W + "del"):
        revision.attrib.pop(W + "id", None)
    return [(each.tag, dict(each.attrib), each.text, len(each)) for each in root.iter()]


def settled(xml, undone):
    """The part without Inkshift's revisions of the kind `undone`, and with its others applied."""
    root = etree.fromstring(xml)
    for revision in reversed(root.findall(f".//*[@{W}author='Inkshift']")):
        for child in list(revision) if revision.tag != W + undone else ():
            for text in child.iter(W + "delText"):
                text.tag = W + "t"
            revision.addprevious(deepcopy(child))
        revision.getparent().remove(revision)
    return etree.tostring(root)


def texts(xml):
    return ["".join(each.itertext()) for each in etree.fromstring(xml).iter(W + "p")]


@pytest.mark.parametrize("seed", range(15))
def test_a_rewriter_that_changes_nothing_gives_the_same_bytes(seed):
    content = random_file(random.Random(seed))
    document = parse_document(content, "a.docx")
    text = rewritten(document, str)
    assert document.encode(text) == document.encode(text, track_changes=True) == content


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("change", [lambda word: word + "ish", lambda w: codecs.encode(w, "rot13")])
def test_a_rewriter_that_changes_every_word_moves_nothing_else(seed, change):
    content = random_file(random.Random(seed))
    document = parse_document(content, "a.docx")
    text = rewritten(document, change)
    plain, tracked = document.encode(text), document.encode(text, track_changes=True)
    assert parse_document(plain, "a.docx").text == parse_document(tracked, "a.docx").text == text
    before, after, revised = unzipped(content), unzipped(plain), unzipped(tracked)
    assert list(before) == list(after) == list(revised)
    for name, xml in before.items():
        if not STORY_PARTS.fullmatch(name):
            assert xml == after[name] == revised[name]
            continue
        assert skeleton(after[name]) == skeleton(xml) == skeleton(settled(revised[name], "ins"))
        assert texts(settled(revised[name], "ins")) == texts(xml)
        assert texts(settled(revised[name], "del")) == texts(after[name])
        old, new = "\n".join(texts(xml)), "\n".join(texts(after[name]))
        assert new.count(OTHER) == old.count(OTHER)
        assert not re.search(r"\bwould\b", new)
