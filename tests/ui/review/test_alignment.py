"""Whatever happens in whatever order, Replace makes the original into the result that is shown."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.results import Candidate, SegmentResult
from assistant.userdata.options import Options
from ui.review.review import Review, joins_in
from ui.review.sentence import Sentence
from ui.writing.editor import Editor
from ui.writing.positions import Positions
from ui.writing.spans import Span, covering

TEXT = "ab 😀. cd e.\nfg h\n\nij. kl."
PLACES = st.tuples(st.integers(0, 40), st.integers(0, 6))
TYPED = st.text("xY. \n😁", max_size=3)
STEPS = st.one_of(
    st.tuples(st.sampled_from(["original", "result", "everywhere"]), PLACES, TYPED),
    st.tuples(st.just("arrive"), st.sampled_from(["ab 😀.", "cd e.", "fg h", "ij.", "kl."])),
    st.tuples(st.sampled_from(["undo", "redo", "keep", "restyle", "undo original"])),
)


@pytest.fixture(scope="module")
def editors(qapp):
    return Editor(), Editor()


def span_in(editor, place):
    text = editor.text()
    start = min(place[0], len(text))
    return Span(Positions(text).of(start), Positions(text).of(min(start + place[1], len(text))))


def arrive(review, source):
    text = review.original.text()
    if (start := text.find(source)) >= 0:
        end, rewritten = start + len(source), f"<{source.upper()}>"
        result = SegmentResult(start, end, source, (Candidate(rewritten, 0, 1, 1),), rewritten)
        sentence = replace(Sentence.of(result), joins=joins_in(text, start, end))
        review.add(span_in(review.original, (start, len(source))), sentence)


def take(review, step):
    original, result = review.original, review.result
    match step:
        case "arrive", source:
            arrive(review, source)
        case "original", place, typed:
            original.overwrite(*span_in(original, place)[:2], typed)
        case "everywhere", _, typed:
            places = [at for at in (1, 8, 9, 15) if at < len(original.text())]
            original.replace([(span_in(original, (at, 1)), typed) for at in places])
        case "result", place, typed:
            before, steps = result.text(), len(review.undo_steps)
            result.overwrite(*span_in(result, place)[:2], typed)
            if len(review.undo_steps) > steps:
                after = result.text()
                review.undo()
                assert result.text() == before
                review.redo()
                assert result.text() == after
        case ("undo",) if review.undo_steps:
            review.undo()
        case ("redo",) if review.redo_steps:
            review.redo()
        case ("undo original",):
            original.undo()
        case ("restyle",):
            review.restyle(Options("plain" if review.options.style == "formal" else "formal"))
        case ("keep",):
            review.step(1)
            if review.sentence:
                review.decide(review.sentence.worded(review.sentence.source))


@given(st.lists(STEPS, max_size=25))
def test_the_result_is_always_the_original_with_its_sentences_replaced(editors, steps):
    original, result = editors
    original.load(TEXT)
    review = Review(original, result, Options())
    connections = (
        original.edited.connect(review.follow_edits),
        result.edited.connect(lambda e: review.is_writing or review.follow_result(covering(e))),
    )
    try:
        for step in [("arrive", "cd e."), ("arrive", "fg h"), *steps]:
            take(review, step)
            read, parts, reached = original.mirror.text, [], 0
            for start, end, sentence in review.everything():
                assert read(start, end) == sentence.source
                parts += read(reached, start), sentence.text
                reached = end
            assert "".join(parts) + read(reached) == result.text()
            assert +review.counts == Counter(each.status for each in review.sentences)
            assert review.changed == len(review.replacements())
    finally:
        for connection in connections:
            Editor.disconnect(connection)
