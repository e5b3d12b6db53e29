"""Connects the Styles menu and its dialogs, which load on first use."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDialog, QMainWindow

from assistant.userdata.options import Options
from assistant.workers.client import Worker
from ui.indicator import Indicator
from ui.preferences import Preferences
from ui.questions import confirm
from ui.styles.actions import Actions
from ui.styles.selection import StyleSelection
from ui.widgets import bring_up
from ui.writing.editor import Editor
from ui.writing.positions import Positions

if TYPE_CHECKING:
    from ui.styles.creation.dialog import NewStyleDialog
    from ui.styles.sharing import Sharing


class StyleControls(QObject):
    told = Signal(str)

    def __init__(
        self,
        window: QMainWindow,
        editor: Editor,
        worker: Worker,
        preferences: Preferences,
        options: Callable[[], Options],
        place: Callable[[], int],
    ) -> None:
        """`place` gives the position in the editor of the sentence being worked on."""
        super().__init__(window)
        self._window = window
        self._editor = editor
        self._worker = worker
        self._options = options
        self._place = place
        self._sharing: Sharing | None = None
        self.new_style: NewStyleDialog | None = None
        self.selection = StyleSelection(preferences, self)
        self.actions = actions = Actions(window, self.selection)
        self.indicator = Indicator("New style")
        for signal, slot in (
            (actions.gallery.triggered, self._show_gallery),
            (actions.blend.triggered, self._show_blend),
            (actions.map.triggered, self._show_map),
            (actions.new.triggered, self._show_new_style),
            (self.indicator.clicked, self._show_new_style),
            (actions.import_style.triggered, self._import),
            (actions.export_asked, self._export),
            (actions.removal_asked, self._remove),
        ):
            signal.connect(slot)

    def may_quit(self) -> bool:
        dialog = self.new_style
        if dialog and dialog.would_lose_examples():
            question = "The examples in New Style cannot be saved. Quit, and lose them?"
        elif dialog and dialog.making.is_training:
            question = f"“{dialog.making.spec.name}” is still being trained. Quit, and stop that?"
        elif self._sharing and self._sharing.is_busy:
            question = "A style is still being imported, exported or removed. Quit, and stop that?"
        else:
            return True
        return confirm(self._window, question, "&Quit")

    def close(self) -> None:
        for part in (self.new_style, self._sharing):
            if part:
                part.stop()

    def _show_gallery(self) -> None:
        from ui.styles.gallery import Gallery

        self.selection.refresh()
        text = self._editor.text()
        caret = Positions(text).offset_at(self._place())
        gallery = Gallery(self.selection, self._worker, self._options(), text, caret, self._window)
        gallery.retrain_asked.connect(self._retrain)
        _open(gallery)
        if text.strip():
            gallery.previews.start()

    def _show_blend(self) -> None:
        from ui.styles.blend_editor import BlendEditor

        self.selection.refresh()
        _open(BlendEditor(self.selection, self._window))

    def _show_map(self) -> None:
        from ui.styles.map_dialog import MapDialog

        self.selection.refresh()
        _open(MapDialog(self.selection, self._worker.another, self._options(), self._window))

    def _show_new_style(self) -> None:
        bring_up(self._new_style_dialog())

    def _retrain(self, name: str, base: str) -> None:
        self._new_style_dialog().retrain(name, base)
        self._show_new_style()

    def _new_style_dialog(self) -> "NewStyleDialog":
        if not self.new_style:
            from ui.styles.creation.dialog import NewStyleDialog

            dialog = NewStyleDialog(self._worker.another, self._options, self._window)
            dialog.picked.connect(self.selection.pick)
            dialog.making.training_ended.connect(self.selection.refresh)
            dialog.making.changed.connect(self._indicate)
            self.new_style = dialog
        return self.new_style

    def _indicate(self) -> None:
        self.indicator.tell(self.new_style.making.status if self.new_style else "")

    def _import(self) -> None:
        self._share().import_file()

    def _export(self, name: str) -> None:
        self._share().export(name)

    def _remove(self, name: str) -> None:
        self._share().remove(name)

    def _share(self) -> "Sharing":
        if not self._sharing:
            from ui.styles.sharing import Sharing

            self._sharing = Sharing(self.selection, self._worker.another, self._window)
            self._sharing.told.connect(self.told)
        return self._sharing


def _open(dialog: QDialog) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()
    dialog.activateWindow()
