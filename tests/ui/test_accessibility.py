"""A screen reader can name every control of every dialog."""

import importlib
import pkgutil

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QKeySequenceEdit,
    QLineEdit,
    QMenu,
    QProgressBar,
    QScrollArea,
    QWidget,
)

import ui

# Their parts are Qt's own, and are announced as the whole.
WHOLES = (QAbstractItemView, QAbstractSpinBox, QComboBox, QKeySequenceEdit, QLineEdit)
OPENERS = (
    *("About", "Blend", "Compare", "Guide", "History", "Insights", "Map", "New Style"),
    *("Preferences", "Train on", "Versions"),
)


def dialog_classes():
    for module in pkgutil.walk_packages(ui.__path__, "ui."):
        if ".desktops." not in module.name:  # Each needs its own system.
            members = vars(importlib.import_module(module.name)).values()
            classes = (each for each in members if isinstance(each, type))
            for each in classes:
                is_own = each.__module__ == module.name and not each.__subclasses__()
                if is_own and issubclass(each, QDialog):
                    yield each


def controls(parent):
    """With those on pages and steps that are not in sight."""
    for child in parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
        takes_keys = child.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        is_control = takes_keys or isinstance(child, QAbstractButton | QProgressBar)
        if is_control and not isinstance(child, QScrollArea):
            yield child
        if not isinstance(child, WHOLES):
            yield from controls(child)


def name_of(control):
    announced = QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)
    # On Linux, Qt gives a combo box's value as its name.
    return control.accessibleName() if isinstance(control, QComboBox) else announced


def test_every_control_of_every_dialog_has_a_name(writer):
    writer.rewrite("cant make it tmrw.")
    for action in writer.window.findChildren(QAction):
        if not QMenu.menuInAction(action) and any(word in action.iconText() for word in OPENERS):
            action.trigger()
    dialogs = writer.window.findChildren(QDialog)
    assert set(dialog_classes()) <= {type(dialog) for dialog in dialogs}
    nameless = [
        (type(dialog).__name__, type(control).__name__, control.objectName())
        for dialog in dialogs
        for control in controls(dialog)
        if not any(map(str.isalpha, name_of(control)))
    ]
    assert nameless == []
    assert all(dialog.windowTitle() for dialog in dialogs)
