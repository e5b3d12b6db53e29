import pytest

from assistant.text.examples.pair import Pair
from assistant.text.segments.document import split
from assistant.text.words.lexicon import expand
from assistant.training.pairs import prepare


@pytest.mark.parametrize(
    ("source", "target", "prepared"),
    [
        ("cant  go\ntmrw", "I cannot\ngo.", Pair("can't go tomorrow", "I cannot go.")),
        (
            "@sam get a.pdf frm @samira",
            "@samira has a.pdf, @sam.",
            Pair("[name1] get [file2] from [name3]", "[name3] has [file2], [name1]."),
        ),
        (
            "its *so* big",
            "It is *very* large.",
            Pair("its <1>so</1> big", "It is <1>very</1> large."),
        ),
        ("**go now**", "**Please leave.**", Pair("go now", "Please leave.")),
        ("he said no", 'He said, "No."', Pair("he said no", 'He said, "No."')),
        ('he said "nah"', 'He said "no".', None),
        ("its *so* big", "It is very large.", None),
    ],
)
def test_prepare(source, target, prepared):
    assert prepare(Pair(source, target)) == prepared


def test_training_reads_a_text_as_rewriting_does():
    text = "pls see [this](x), **not** `that` or 'the other'"
    assert prepare(Pair(text, text)).source == expand(split(text)[0].masked)
