from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QTextCursor

from ui.editor import Editor
from ui.positions import Positions, units
from ui.spans import Span

TEXTS = st.text("ab \n\u00a0😀😁\ufeff", max_size=12)
PLACES = st.integers(0, 30)
STEPS = st.lists(st.one_of(st.tuples(PLACES, PLACES, TEXTS), st.sampled_from(["undo", "redo"])))


@given(TEXTS, PLACES)
def test_positions_agree_with_utf_16(text, origin):
    for offset in range(len(text) + 1):
        expected = origin + len(text[:offset].encode("utf-16-le")) // 2
        assert Positions(text, origin).of(offset) == expected


@given(TEXTS, TEXTS, STEPS)
def test_a_span_that_survives_edits_still_holds_its_text(qapp, before, after, steps):
    editor = Editor()
    editor.setPlainText(f"> {before}XYZ{after}")
    origin = len(units(f"> {before}"))
    spans = [Span(origin, origin + 3)]
    editor.edited.connect(lambda edit: spans.append(spans[-1] and spans[-1].after(edit)))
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
    if span := spans[-1]:
        assert units(editor.text())[span.start : span.end] == units("XYZ")
    elif not any(isinstance(step, str) for step in steps):
        assert touched
    editor.deleteLater()
