"""Lays out a page of Preferences: each control with its label beside it and a hint below."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from ui.notes import Problem, hint


def lay_out(
    page: QWidget, rows: Sequence[tuple[str, QWidget, str]], problem: Problem
) -> QGridLayout:
    """A row is a label, a control and a hint. A check box has its own label, so its is empty."""
    grid = QGridLayout(page)
    grid.setContentsMargins(24, 20, 24, 20)
    grid.setHorizontalSpacing(16)
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(2, 1)
    for index, (title, control, text) in enumerate(rows):
        label = QLabel(title)
        label.setBuddy(control)
        control.setAccessibleName((title or control.property("text")).replace("&", ""))
        control.setAccessibleDescription(text)
        grid.addWidget(label, 3 * index, 0)
        grid.addWidget(control, 3 * index, 1)
        grid.addWidget(hint(text), 3 * index + 1, 1, 1, 2)
        grid.setRowMinimumHeight(3 * index + 2, 16)
    grid.addWidget(problem, 3 * len(rows), 0, 1, 3)
    grid.setRowStretch(3 * len(rows) + 1, 1)
    return grid
