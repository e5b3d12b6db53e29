import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.text.segments.document import left_alone, split
from assistant.text.segments.prose import PLACEHOLDER
from assistant.text.segments.syntax import Syntax

PARTS = [
    *[
        "we go",
        "the shop",
        "Sam",
        "thanks,",
        "hey",
        "No wait",
        "u",
        "café",
        "你好",
        "😀",
        "Subject: ",
        "P.S. ",
        "Jo: ",
        "42",
    ],
    *[
        "\n",
        "\n",
        "\n\n",
        "\r\n",
        "\r",
        "\t",
        "    ",
        "\xa0",
        "\u2028",
        "\ufeff",
        "\ufffc",
        "\u2060",
    ],
    *[" "] * 8,
    *[". ", "? ", ":", ",", "- ", "1. ", "• ", "> ", "# ", "[ ] ", "|", "\n|-|-|\n", "--", "==="],
    *["*", "**", "_", "~~", "`", "```", '"', "'", "\\", "(", ")", "[", "]", "<b>", "</b>", "<br>"],
    *["[link1]", "<1>", "</1>", "[a](b)", "&amp;", "http://a.org/", "@jo", "a.py", "x" * 90],
    *["$", "$$", "u = r", "C:\\a ", "-- \n", "<s>", "</s>", "~"],
]
documents = st.lists(st.sampled_from(PARTS), max_size=40).map("".join) | st.text(max_size=40)
seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


@seeded
@given(documents)
def test_segments_are_ordered_and_restore_exactly(text):
    position = 0
    for segment in split(text):
        assert position <= segment.start < segment.end
        position = segment.end
        assert segment.source == text[segment.start : segment.end]
        assert segment.restore(segment.masked) == segment.source
        assert segment.masked == " ".join(segment.masked.split())
        assert PLACEHOLDER.findall(segment.masked) == list(segment.originals)


@seeded
@given(documents)
def test_a_longer_rewrite_keeps_every_line_and_original(text):
    for segment in split(text):
        restored = segment.restore("so " * len(segment.masked) + segment.masked + " indeed")
        assert sorted(re.findall("[\r\n]", restored)) == sorted(
            re.findall("[\r\n]", segment.source)
        )
        assert all(original in restored for original in segment.originals.values())


@seeded
@given(documents, documents)
def test_any_rewrite_can_be_restored(text, rewrite):
    for segment in split(text):
        assert isinstance(segment.restore(rewrite), str)


WORDS = ["we go", "the shop", "u", "é", " ", " ", " ", ". ", "\n", "\n\n", "\r\n", '"', "\u2060"]
TAGS = {
    Syntax.LATEX: [
        *["{", "}", "$", "% no", "~", "&", "_", "\\", "\\\\", "\\%", "\\'e", "``", "''", "--", "["],
        *["\\textbf{", "{\\it ", "\\cite{a}", "\\label{a}", "\\sout{a}", "\\footnote{", "\\item"],
        *[
            "\\begin{quote}",
            "\\end{quote}",
            "\\begin{x}",
            "\\end{x}",
            "\\[",
            "\\]",
            "\\a",
            "\\begin",
        ],
    ],
    Syntax.HTML: [
        *[
            "<b>",
            "</b>",
            "<i>",
            "</i>",
            "<p>",
            "</p>",
            "<br>",
            "<s>",
            "</s>",
            "<img>",
            "<!--",
            "-->",
        ],
        *[
            "<",
            ">",
            "&",
            "&amp;",
            "&nbsp;",
            "&quot;",
            "<a href=a>",
            "</a>",
            "<script>",
            "<![",
            "</",
        ],
        *["<blockquote>", "</blockquote>", "www.a.org/", "--<br>"],
    ],
}


@pytest.mark.parametrize("syntax", TAGS)
@seeded
@given(st.data())
def test_broken_markup_loses_nothing(syntax, data):
    text = "".join(data.draw(st.lists(st.sampled_from(2 * WORDS + TAGS[syntax]), max_size=30)))
    position = 0
    for segment in split(text, outline=syntax):
        assert position <= segment.start < segment.end
        position = segment.end
        assert segment.source == text[segment.start : segment.end]
        assert segment.masked == " ".join(segment.masked.split())
        assert segment.masked.count(" ") == len(segment.gaps)
        restored = segment.restore(f"So {segment.masked} indeed")
        for tag in ("{", "}", "% no", "\\cite", "\\label", "<b>", "</b>", "<s>", "<br>", "<!--"):
            assert restored.replace("{}", "").count(tag) == segment.source.replace("{}", "").count(
                tag
            )
    spans = left_alone(text, syntax)
    assert all(0 <= span.start < span.end <= len(text) for span in spans)
