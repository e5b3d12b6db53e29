from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt

from ui.preferences import Preferences
from ui.styles.map_labels import place_labels, spread

_SPOTS = st.tuples(st.integers(60, 540), st.integers(60, 440)) | st.just((300, 250))


@settings(max_examples=40)
@given(st.lists(_SPOTS, min_size=1, max_size=14))
def test_no_marker_or_label_covers_another(spots):
    bounds = QRectF(0, 0, 600, 500)
    points = spread([QPointF(*spot) for spot in spots], 10, bounds)
    labels = place_labels(points, [QSizeF(90, 16)] * len(points), 10, bounds)
    assert None not in labels
    boxes = labels + [QRectF(point.x() - 10, point.y() - 10, 20, 20) for point in points]
    assert all(map(bounds.contains, boxes))
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))


def test_the_map_and_its_table_agree_and_pick_a_style(launch, add_style, open_dialog):
    for name in ("Ann", "Bo", "Cy", "Di"):
        add_style(name)
    writer = launch()
    dialog = open_dialog(writer, "Ctrl+Shift+P")
    writer.wait_until(dialog.use_button.isEnabled)
    assert "Formal is most like" in dialog.summary.text()
    rows = map(dialog.table.topLevelItem, range(dialog.table.topLevelItemCount()))
    assert {"A", "B"} <= {row.text(1) for row in rows}

    spot = dialog.view.labels[-1].center().toPoint()
    writer.qtbot.mouseClick(dialog.view, Qt.MouseButton.LeftButton, pos=spot)
    assert dialog.table.currentItem().text(0) == "Di"
    assert dialog.table.topLevelItem(0).text(2).startswith("+0.")
    writer.press("Up", "Return")
    assert Preferences().options().style == "Cy"
