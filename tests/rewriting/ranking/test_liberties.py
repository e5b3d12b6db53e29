import pytest

from assistant.rewriting.ranking.liberties import liberties
from assistant.text.words.line import Line


@pytest.mark.parametrize(
    ("source", "candidate", "count"),
    [
        ("we need 12k by 5pm", "We need 12k by 5pm.", 0),
        ("we need 12k by 5pm", "We need 12 thousand by 17:00.", 2),
        ("go 2 the shop", "Go to the shop.", 0),
        ("i guess it's maybe late", "I suppose that it is perhaps late.", 0),
        ("i guess it's maybe late", "I suppose that it is late.", 1),
    ],
)
def test_reworded_figures_and_a_weakened_doubt_count(source, candidate, count):
    assert liberties(Line(source), Line(candidate)) == count
