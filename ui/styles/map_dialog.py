"""The map of the pool, beside a table that says the same in words."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from assistant.styles.twist.pool_map import PoolMap
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.style_messages import MapPool
from ui.names import base_title, title_of
from ui.notes import Problem, hint
from ui.styles.dialog_parts import button_row, prepare, push_button, text_label
from ui.styles.map_view import MapView, cluster_name
from ui.styles.selection import StyleSelection
from ui.styles.style_job import StyleJob
from ui.wording import signed

_LEGEND = (
    "Styles that write alike lie close together, and a letter marks each cluster. Lines join the "
    "selected style to those most like it. Similarity runs from −1 to +1."
)


class MapDialog(QDialog):
    def __init__(
        self,
        selection: StyleSelection,
        make_worker: Callable[[], Worker],
        options: Options,
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self._selection = selection
        self._model = options.model
        self._map = PoolMap((), (), (), ())
        self._rows: list[QTreeWidgetItem] = []  # in the order of the map's names
        self.summary = text_label("Working out the map…")
        self.problem = Problem()
        self.view = MapView()
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAccessibleName("Styles")
        self.table.setAccessibleDescription("Similarity is to the selected style.")
        self.table.setHeaderLabels(["Style", "Cluster", "Similarity"])
        self.table.setFixedWidth(310)
        header = self.table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.use_button, close = push_button("Use This Style"), push_button("Close")
        self.use_button.setDefault(True)
        self.use_button.setEnabled(False)

        middle = QHBoxLayout()
        middle.addWidget(self.view, 1)
        middle.addWidget(self.table)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(self.summary)
        layout.addWidget(self.problem)
        layout.addLayout(middle, 1)
        layout.addLayout(button_row(close, self.use_button, left=hint(_LEGEND)))
        prepare(self, "Map of Styles", 960, 600)
        self.table.setFocus()

        self._job = StyleJob(make_worker, self)
        self._job.replied.connect(self._present)
        self._job.ended.connect(self._end)
        self.finished.connect(self._job.stop)
        self.view.clicked.connect(self._select)
        self.table.currentItemChanged.connect(self._compare)
        self.table.itemDoubleClicked.connect(self._use)
        self.use_button.clicked.connect(self._use)
        close.clicked.connect(self.reject)
        self._job.start(MapPool(options))

    def _present(self, reply: object) -> None:
        if not isinstance(reply, PoolMap):
            return
        self._map = reply
        self.view.present(reply)
        self._rows = [
            QTreeWidgetItem([title_of(name), cluster_name(cluster)])
            for name, cluster in zip(reply.names, reply.clusters, strict=True)
        ]
        for index in sorted(range(len(self._rows)), key=reply.clusters.__getitem__):
            self._rows[index].setTextAlignment(1, Qt.AlignmentFlag.AlignCenter)
            self._rows[index].setTextAlignment(2, Qt.AlignmentFlag.AlignCenter)
            self.table.addTopLevelItem(self._rows[index])
        in_use = self._selection.blend.names[0]
        self._select(reply.names.index(in_use) if in_use in reply.names else 0)
        self.use_button.setEnabled(True)

    def _end(self, problem: str) -> None:
        self.problem.tell(problem)
        self.summary.setVisible(not problem)

    def _select(self, index: int) -> None:
        self.table.setCurrentItem(self._rows[index])

    def _current(self) -> int:
        return next(
            index for index, row in enumerate(self._rows) if row is self.table.currentItem()
        )

    def _compare(self) -> None:
        current, names = self._current(), self._map.names
        similarities = self._map.similarities[current]
        self.view.point_out(current)
        for index, row in enumerate(self._rows):
            row.setText(2, "" if index == current else signed(similarities[index]))
        others = [index for index in range(len(names)) if index != current]
        parts = [f"The styles made for the {base_title(self._model)} model."]
        if others:
            nearest = max(others, key=similarities.__getitem__)
            parts.append(
                f"{title_of(names[current])} is most like {title_of(names[nearest])} "
                f"({signed(similarities[nearest])})."
            )
        self.summary.setText(" ".join(parts))

    def _use(self) -> None:
        self._selection.pick(self._map.names[self._current()])
        self.accept()
