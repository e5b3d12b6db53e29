import shutil
from zipfile import ZipFile

from PySide6.QtWidgets import QInputDialog

from assistant.styles.pool import find_style, styles


def choose(writer, menu, title):
    actions = writer.window.styles.actions
    actions.menu.aboutToShow.emit()
    (action,) = (each for each in getattr(actions, menu).actions() if each.text() == title)
    action.trigger()


def test_a_style_is_exported_imported_under_a_free_name_and_removed(
    writer, dialogs, add_style, monkeypatch
):
    folder, formal = add_style("R&D", []), find_style("formal")
    for file in (formal.adapter_file("quick"), formal.profile_file):
        shutil.copy(file, folder)
    (folder / "pairs.jsonl").write_text('{"source": "Hello.", "target": "Ahoy."}\n')
    dialogs.answer = "Leave Them Out"
    choose(writer, "exports", "R&&D…")
    writer.wait_until(lambda: writer.status.startswith("Exported “R&D”"))
    with ZipFile(dialogs.path) as archive:
        assert "pairs.jsonl" not in archive.namelist()

    def rename(box):
        assert "already have a style" in box.labelText()
        box.setTextValue("Copy")
        return 1

    monkeypatch.setattr(QInputDialog, "exec", rename)
    writer.window.styles.actions.import_style.trigger()
    picker = writer.window.toolbar.style_picker
    writer.wait_until(lambda: picker.currentText() == "Copy")

    dialogs.answer = "Cancel"
    choose(writer, "removals", "R&&D…")
    dialogs.answer = "Remove"
    choose(writer, "removals", "Copy…")
    writer.wait_until(lambda: writer.status == "Removed “Copy”.")
    assert [name for name, style in styles().items() if not style.shipped] == ["R&D"]
    assert (picker.currentText(), picker.findText("Copy")) == ("Formal", -1)


def test_a_damaged_file_is_refused_and_a_damaged_style_can_be_removed(writer, dialogs, add_style):
    dialogs.path.write_text("not a style")
    writer.window.styles.actions.import_style.trigger()
    writer.wait_until(lambda: dialogs.said)
    assert "is not a style" in dialogs.said[0]

    folder = add_style("Broken")
    (folder / "style.json").write_text("{")
    dialogs.answer = "Remove"
    choose(writer, "removals", "Broken…")
    writer.wait_until(lambda: writer.status == "Removed “Broken”.")
    assert not folder.exists()
