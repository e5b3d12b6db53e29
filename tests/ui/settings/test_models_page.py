from PySide6.QtWidgets import QApplication, QPushButton

from tests.models.world import SOURCE


def open_at_quick(user):
    page = user.dialog.models
    user.open(page)
    user.wait_until(lambda: page.request is None)
    user.reach(page.table)
    user.press("Down")
    user.press("Down")
    return page


def row(page):
    return [page.table.currentItem().text(column) for column in range(5)]


def push(user, button):
    user.reach(button)
    user.press("Space")


def test_a_download_can_be_cancelled_and_resumed(user, world):
    page = open_at_quick(user)
    assert row(page)[0::2] == ["Quick", "300 kB", "Not installed"]
    assert not page.remove_button.isEnabled()

    world.faults = ["stall"]
    push(user, page.download_button)
    user.wait_until(lambda: "100 kB of 300 kB" in page.progress.label.text())
    assert page.progress.bar.value() > 0
    push(user, page.progress.findChild(QPushButton))
    assert not page.progress.isVisible()
    user.wait_until(lambda: page.request is None)
    assert row(page)[2:] == ["200 kB", "100 kB", "Incomplete"]

    push(user, page.download_button)
    user.press("Esc")
    assert not user.dialog.isVisible()
    user.wait_until(lambda: page.request is None)
    assert row(page)[3:] == ["451 kB", "Ready"]
    assert world.offsets() == [0, 100_000]
    assert not page.download_button.isEnabled()


def test_a_failed_download_says_why_and_can_be_tried_again(user, world):
    page = open_at_quick(user)
    world.faults = [404]
    push(user, page.download_button)
    user.wait_until(lambda: page.request is None)
    assert page.problem.isVisible()
    assert "404" in page.problem.text()
    assert page.download_button.isEnabled()


def test_a_model_is_removed_only_after_asking(user, world):
    store = world.installed(SOURCE)
    page = open_at_quick(user)
    for answer, stays in (("Return", True), ("Alt+R", False)):
        user.activate(user.dialog)
        push(user, page.remove_button)
        box = QApplication.activeModalWidget()
        assert "Quick" in box.text()
        user.activate(box)
        user.press(answer)
        user.wait_until(lambda: not QApplication.activeModalWidget() and page.request is None)
        assert bool(store.status("quick").disk_bytes) is stays
    assert row(page)[3:] == ["None", "Not installed"]
