import pytest

from assistant.rewriting.checks.facts import check


@pytest.mark.parametrize(
    ("said", "right", "wrong"),
    [
        ("four four seven two", "4472", "two seven four four"),
        ("four four seven two", "4-4-7-2", "4427"),
        ("four four seven two", "four, four, seven, two", "472"),
        ("4, 4, 7, 2", "4472", "4, 7, 4, 2"),
        ("4472", "four four seven two", "four seven four two"),
        ("oh seven nine double four six one", "0794461", "794461"),
        ("oh seven nine double four six one", "0794 461", "461 0794"),
        ("triple five nine", "5559", "559"),
        ("double oh seven", "007", "7"),
        ("three oh five", "305", "350"),
        ("nine oh five", "9:05", "9:50"),
        ("one two three", "1, 2 and 3", "3, 2 and 1"),
    ],
)
def test_a_run_of_digits_is_one_ordered_value(said, right, wrong):
    def kinds(figure):
        return [notice.kind for notice in check(f"its {said} ok", f"It is {figure}.")]

    assert "number" not in kinds(right)
    assert "number" in kinds(wrong)
