from assistant.ranking.order import ranked
from assistant.results import Candidate, Notice


def test_failures_rank_below_all_that_pass_whatever_they_score():
    slang, lost = Notice("informal", "still says “gonna”"), Notice("number", "drops $420")
    candidates = [
        Candidate("fails", 1, 1, 1.0, (lost,)),
        Candidate("slangy", 0, 1, 0.9, (slang, slang)),
        Candidate("fair", 0, 1, 0.3),
        Candidate("good", 0, 1, 0.6),
    ]
    assert [c.text for c in ranked(candidates)] == ["good", "fair", "slangy", "fails"]
