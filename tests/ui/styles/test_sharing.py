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

    asked, names = [], iter(["plain", "a/b", "Copy"])

    def rename(box):
        asked.append(box.labelText())
        box.setTextValue(next(names))
        return 1

    monkeypatch.setattr(QInputDialog, "exec", rename)
    writer.window.styles.actions.import_style.trigger()
    picker = writer.window.toolbar.style_picker
    writer.wait_until(lambda: picker.currentText() == "Copy")
    causes = "already have a style", "comes with Inkshift", "cannot contain"
    assert all(cause in question for cause, question in zip(causes, asked, strict=True))

    dialogs.answer = "Cancel"
    choose(writer, "removals", "R&&D…")
    dialogs.answer = "Remove"
    choose(writer, "removals", "Copy…")
    writer.wait_until(lambda: writer.status == "Removed “Copy”.")
    assert [name for name, style in styles().items() if not style.shipped] == ["R&D"]
    assert (picker.currentText(), picker.findText("Copy")) == ("Formal", -1)


def test_a_damaged_file_is_refused_and_a_damaged_style_can_be_removed(
    writer, dialogs, add_style, monkeypatch
):
    monkeypatch.setattr(QInputDialog, "exec", lambda box: dialogs.said.append("Which name?"))
    dialogs.path = dialogs.path.with_name("choose another name.inkstyle")
    dialogs.path.write_text("not a style")
    writer.window.styles.actions.import_style.trigger()
    writer.wait_until(lambda: dialogs.said)
    assert "is not a style" in dialogs.said[0]

    folder = add_style("Broken")
    (folder / "style.json").write_text("{")
    dialogs.answer = "Remove"
    choose(writer, "removals", "Broken…")
    dialogs.answer = "Cancel"
    assert not writer.window.close()
    assert "still being imported, exported or removed" in dialogs.said[-1]
    writer.wait_until(lambda: writer.status == "Removed “Broken”.")
    assert not folder.exists()


def test_a_style_that_goes_while_the_menu_is_open_is_not_exported(writer, dialogs, add_style):
    folder, styling = add_style("Pirate"), writer.window.styles
    styling.actions.menu.aboutToShow.emit()
    shutil.rmtree(folder)
    styling.selection.refresh()
    styling.actions.exports.actions()[-1].trigger()
    assert writer.window.notice.banner.text() == "The style “Pirate” is no longer available."
