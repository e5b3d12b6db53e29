import re

from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.text.segments.document import split
from assistant.text.segments.prose import PLACEHOLDER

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
