import pytest

from ui.dictation.placing import Placing
from ui.writing.positions import length
from ui.writing.spans import Span


@pytest.mark.parametrize(
    ("before", "after", "written"),
    [
        ("I don", "'t know", "I don't really know"),
        ("I don'", "t know", "I don't really know"),
        ("Say ‘not", "’ now", "Say ‘not really’ now"),
        # The context that is read on either side ends inside an emoji.
        ("😀" * 150 + " so ", " " + "😀" * 150, "😀" * 150 + " so really " + "😀" * 150),
    ],
    ids=["before an apostrophe", "after one", "in quotes", "among emoji"],
)
def test_no_word_is_split_and_one_undo_takes_a_phrase_back(writer, before, after, written):
    writer.paste(before + after)
    writer.editor.select(Span(length(before), length(before)))
    placing = Placing(writer.editor)
    placing.write(placing.open((), is_spoken=True), "Really")
    assert writer.text == written
    writer.press("Ctrl+Z")
    assert writer.text == before + after
