from assistant.errors import StorageError
from assistant.styles.pool import find_style
from assistant.styles.versions import history
from tests.workers.scripted_tuning import learn
from ui.styles.gallery import Gallery


def open_versions(writer):
    writer.window.learning.show_versions.trigger()
    dialog = writer.window.learning.versions
    writer.wait_until(dialog.table.hasFocus)
    return dialog


def rows(dialog):
    items = map(dialog.table.topLevelItem, range(dialog.table.topLevelItemCount()))
    return [[item.text(column) for column in (0, 2, 3, 4, 5)] for item in items]


def in_use():
    active = history(find_style("formal"), "quick").active
    return active and active.number


def test_any_version_can_be_put_to_use(writer):
    learn(choices=12)
    learn(choices=45)
    dialog = open_versions(writer)
    assert rows(dialog) == [
        ["2", "45", "1.84", "0.92", "In use"],
        ["1", "12", "1.84", "0.92", ""],
        ["As it came", "", "", "", ""],
    ]
    assert not dialog.use_button.isEnabled()
    writer.click(dialog.back_button)
    assert (in_use(), rows(dialog)[1][-1]) == (1, "In use")
    writer.press("Down")
    writer.click(dialog.use_button)
    assert in_use() is None
    assert not dialog.back_button.isEnabled()
    writer.press("Home", "Return")
    assert in_use() == 2

    writer.window.styles.selection.pick("concise")
    assert rows(open_versions(writer)) == [["As it came", "", "", "", "In use"]]
    assert "not learned" in dialog.note.text()


def test_a_full_disk_and_a_damaged_history_are_told(writer, home, monkeypatch):
    def fail(*arguments):
        raise StorageError("the disk is full")

    learn()
    dialog = open_versions(writer)
    monkeypatch.setattr("assistant.styles.versions.save_atomically", fail)
    writer.click(dialog.back_button)
    assert (dialog.problem.text(), in_use()) == ("The disk is full.", 1)

    next(home.rglob("history.json")).write_text("{")
    open_versions(writer)
    assert "damaged" in dialog.problem.text()
    assert not any((rows(dialog), dialog.back_button.isEnabled(), dialog.use_button.isEnabled()))


def test_an_open_gallery_is_previewed_again_when_the_version_changes(writer):
    learn()
    dialog = open_versions(writer)
    writer.editor.setPlainText("thx")
    writer.window.styles.actions.gallery.trigger()
    gallery = writer.window.findChild(Gallery)
    arrived = []
    gallery.previews.arrived.connect(arrived.append)
    writer.wait_until(lambda: arrived and not gallery.previews.progress)
    dialog.back_button.click()
    writer.wait_until(lambda: not gallery.previews.progress)
    assert [preview.style for preview in arrived] == 2 * list(gallery.tiles)
