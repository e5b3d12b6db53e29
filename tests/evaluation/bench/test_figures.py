import json

import pytest

from assistant.errors import InputError
from assistant.evaluation.bench.cases import Case, read_cases
from assistant.evaluation.bench.process import Timing
from assistant.evaluation.bench.report import cold_start, figures, ratios
from assistant.evaluation.bench.specs import within_memory
from assistant.models.prompt import Prompt
from assistant.paths import RESOURCES
from assistant.rewriting.ranking.unchanged import looks_formal
from assistant.text.segments.document import split

PEERS = ["transformers", "llama.cpp"]


def test_each_sentence_is_one_informal_segment_that_can_pass():
    cases = read_cases()
    assert len({case.text for case in cases}) == 30
    for case in cases:
        (segment,) = split(case.text)
        assert (segment.source, segment.english) == (case.text, True)
        assert not looks_formal(segment.masked), case.text
        assert case.passes(case.reference), case.text
        assert not case.passes(case.text)
        assert not case.passes("")


def test_no_sentence_is_in_the_corpus():
    files = (RESOURCES / "corpus").rglob("*.jsonl")
    lines = [line for file in files for line in file.read_bytes().splitlines()]
    sources = {json.loads(line)["source"].casefold() for line in lines}
    assert sources
    assert not sources & {case.text.casefold() for case in read_cases()}


def test_figures_follow_from_the_turns(tiny_base):
    # This base has a token for each byte, and an answer gains a space and an end.
    timings = [
        Timing(["Yes.", "yes!", "Indeed"], 1.0, 2.0, 500),
        Timing(["Yep", "Yes"], 2.0, 4.0, 700),
        Timing(["Yes, certainly"], 9.0, 12.0, 700),
    ]
    cases = [Case("yep", "Yes.", ["ye"], ["yep"])] * 3
    found = figures("", timings, cases, Prompt(tiny_base), weight_bytes=100, bandwidth=400)
    assert (found.median_seconds, found.p95_seconds) == (2, pytest.approx(2 + 0.9 * 7))
    assert found.tokens == (6 + 6 + 8) + (5 + 5) + 16
    assert found.floor_seconds == 8 * 100 / 400
    assert (found.distinct, found.pass_rate) == pytest.approx((5 / 3, 2 / 3))
    assert (found.peak_bytes, found.busy_cores) == (700, 1.5)

    slower = figures("", timings[2:], cases[2:], Prompt(tiny_base), 100, 400)
    start = cold_start({0: 10.0, 2: 20.0}, timings)
    assert ratios({"inkshift": found, "transformers": slower}, start) == {
        "transformers": 2 / 9,
        "llama.cpp": None,
        "first": None,
        "cold": 15 / 5,
    }


def test_short_memory_drops_transformers_and_then_refuses():
    assert within_memory(PEERS, "medium", 20e9) == (PEERS, [])
    peers, (note,) = within_memory(PEERS, "medium", 12e9)
    assert peers == ["llama.cpp"]
    assert "transformers is left out" in note
    assert within_memory(["llama.cpp"], "medium", 12e9) == (["llama.cpp"], [])
    with pytest.raises(InputError, match=r"4\.0 GB is free"):
        within_memory(PEERS, "medium", 4e9)
