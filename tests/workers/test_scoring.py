import pytest

from assistant.text.outline import Entry, Fixed
from assistant.workers.messages import Score
from assistant.workers.scoring import Scoring


class Scorer:
    def __init__(self):
        self.asked = []
        self.scoring = Scoring(self.formality)

    def formality(self, text):
        self.asked.append(text)
        return -0.8 if "stuff" in text or len(text) < 20 else 0.6

    def reports(self, *arguments, **keywords):
        return [step for step in self.scoring.score(Score(*arguments, **keywords)) if step]

    def underlined(self, text, **keywords):
        last = self.reports(text, **keywords)[-1]
        return [text[a:b] for a, b in zip(last.findings.starts, last.findings.ends, strict=True)]


def test_only_informal_prose_is_marked():
    text = (
        "---\ntitle: lol whatever\n---\n\n# Plans\n\n"
        "The report is complete and correct. gonna send it tmrw.\n\n"
        "```\nlol = 1\n\nu r gonna see this\n```\n\n"
        "> u said this lol\n\nWe did some stuff at the place.\n\nThank you.\n\n"
        "Je ne sais pas pourquoi il est parti si vite.\n\nPriya Raman\n"
    )
    assert Scorer().underlined(text) == ["gonna", "tmrw", "stuff"]


def test_what_is_left_alone_is_reported_and_not_marked():
    text = "\\section{Plans}\ngonna send $u$ tmrw. % lol whatever\n"
    assert Scorer().underlined(text) == ["gonna", "tmrw"]
    spans = Scorer().reports(text)[-1].left_alone
    assert [text[span.start : span.end] for span in spans] == ["$u$", "% lol whatever"]


def test_glossary_terms_and_code_in_word_are_not_slang():
    text = "The tool named lol is ready."
    assert Scorer().underlined(text) == ["lol"]
    assert Scorer().underlined(text, terms=("lol",)) == []
    assert Scorer().underlined(text, outline=(Entry(text, fixed=(Fixed(15, 18, "code"),)),)) == []


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_what_is_visible_comes_first_and_only_what_changed_is_scored_again(gap):
    scorer, lines = Scorer(), [f"thx for report number {number}." for number in range(5)]
    text = gap.join(lines)
    first, *_, last = scorer.reports(text, (text.index(lines[3]),) * 2)
    assert (list(first.findings.starts), len(last.findings.starts)) == ([text.index(lines[3])], 5)
    scorer.asked.clear()
    scorer.reports(text.replace("number 1.", "number 1. It came in good time."))
    assert scorer.asked == ["It came in good time."]


def test_the_mean_is_weighted_by_words():
    (scores,) = Scorer().reports(
        "We did some stuff. The report is now complete and wholly correct."
    )
    assert scores.formality == pytest.approx((4 * -0.8 + 8 * 0.6) / 12)
    assert Scorer().reports("")[0].formality is None


def test_a_quoted_paragraph_is_marked_only_if_it_is_the_whole_text():
    quotation = '"gonna send it tmrw, lol."'
    assert Scorer().underlined(f"She sent the following reply.\n\n{quotation}") == []
    assert Scorer().underlined(quotation) == ["gonna", "tmrw", "lol"]


def test_a_change_of_spelling_checks_the_text_again():
    scorer, text = Scorer(), "The color is grey."
    assert scorer.underlined(text) == []
    assert scorer.underlined(text, spelling="uk") == ["color"]
