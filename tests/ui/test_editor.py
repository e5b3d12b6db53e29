from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextCursor

from ui.writing.editor import Editor
from ui.writing.positions import Positions, units
from ui.writing.snapshot import Snapshot
from ui.writing.spans import Edit, Span
from ui.writing.track import Track

TEXTS = st.text("ab \n\u00a0😀😁\ufeff", max_size=12)
PLACES = st.integers(0, 30)
STEPS = st.lists(st.one_of(st.tuples(PLACES, PLACES, TEXTS), st.sampled_from(["undo", "redo"])))


@given(TEXTS, PLACES)
def test_positions_agree_with_utf_16(text, origin):
    for offset in range(len(text) + 1):
        expected = origin + len(text[:offset].encode("utf-16-le")) // 2
        assert Positions(text, origin).of(offset) == expected
        assert Positions(text, origin).offset_at(expected) == offset


@given(TEXTS, TEXTS, STEPS)
def test_a_span_that_survives_edits_still_holds_its_text(qapp, before, after, steps):
    editor = Editor()
    editor.setPlainText(f"> {before}XYZ{after}")
    origin = len(units(f"> {before}"))
    spans = [Span(origin, origin + 3)]
    editor.edited.connect(lambda edits: spans.append(spans[-1] and spans[-1].after(*edits)))
    touched = False
    for step in steps:
        if isinstance(step, str):
            getattr(editor, step)()
            continue
        text = editor.text()
        start, end = sorted(min(place, len(text)) for place in step[:2])
        touched = touched or "XYZ" not in f"{text[:start]} {text[end:]}"
        cursor = editor.textCursor()
        cursor.setPosition(Positions(text).of(start))
        cursor.setPosition(Positions(text).of(end), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(step[2])
    assert (editor.mirror.text(), editor.mirror.words) == (
        editor.text(),
        len(editor.text().split()),
    )
    if span := spans[-1]:
        assert units(editor.text())[span.start : span.end] == units("XYZ")
    elif not any(isinstance(step, str) for step in steps):
        assert touched
    editor.deleteLater()


@given(st.lists(st.tuples(PLACES, st.integers(0, 3), st.integers(0, 3))))
def test_a_snapshot_finds_just_the_stretches_that_are_intact(edits):
    snapshot, cells = Snapshot("x" * 30), list(range(30))
    for place, removed, added in edits:
        start = min(place, len(cells))
        end = min(start + removed, len(cells))
        snapshot.follow(Edit(start, end, added))
        cells[start:end] = [None] * added
    for start in range(28):
        wanted = [start, start + 1, start + 2]
        places = [Span(at, at + 3) for at in range(len(cells)) if cells[at : at + 3] == wanted]
        assert [snapshot.locate(start, start + 3)] == (places or [None])


def test_typing_on_a_track_visits_no_other_item():
    class Untouchable(int):
        def __add__(self, other):
            raise AssertionError

        def __sub__(self, other):
            return self

    track = Track()
    for number in range(1, 100):
        track.append(Untouchable(10 * number), Untouchable(10 * number + 5), number)
    for position in range(20):
        track.splice(track.touching(position, position), [], 1)
    assert track.touching(1010, 1010) == range(98, 99)


def test_an_edit_never_splits_an_emoji(qapp):
    editor, seen = Editor(), []
    editor.setPlainText("a😀")
    editor.edited.connect(seen.extend)
    for emoji in ("😁", "\U00010601"):  # The first shares its first half, the second its last.
        editor.overwrite(1, 3, emoji)
    assert seen == [Edit(1, 3, 2)] * 2
