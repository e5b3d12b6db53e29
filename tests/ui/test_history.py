import pytest
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QPlainTextEdit

from assistant.results import Candidate
from assistant.text.glossary import Replacement
from assistant.userdata.choices.choice import Choice
from tests.userdata.choices.learned import holders_of, learn
from ui.history.table import PAGE
from ui.preferences import Preferences

SHOWN = (Candidate("Thank you.", 0.6, 0.9, 0.8), Candidate("Many thanks.", 0.5, 0.9, 0.7))
CHOICES = [
    Choice("formal", "thx", "Thank you.", "quick", SHOWN, 0),
    Choice("formal", "cheers <b>mate</b>", "cheers <b>mate</b>", "quick", SHOWN, rejected=True),
    Choice("concise", "secret plan", "The secret."),
]


def open_history(writer):
    writer.press("Ctrl+Shift+H")
    dialog = writer.window.history.dialog
    writer.wait_until(lambda: dialog.isActiveWindow() and not dialog.choices.is_loading)
    return dialog


def column(dialog, number):
    return [dialog.choices.index(row, number).data() for row in range(dialog.choices.rowCount())]


@pytest.fixture
def history(writer, store):
    store.add(*CHOICES)
    return open_history(writer)


def test_a_choice_is_found_corrected_and_deleted_from_the_keyboard(writer, history, dialogs):
    assert column(history, 4) == ["Imported", "Kept mine", "Picked"]
    assert "&lt;b&gt;" in history.choices.index(1, 2).data(3)
    writer.type("THX")
    writer.wait_until(lambda: history.total_label.text() == "1 choice found")
    writer.press("Tab", "Tab", "Ctrl+A", "Tab")
    assert history.detail.shown.toPlainText() == "thx\n1. Thank you.\n2. Many thanks."
    writer.press("Tab", "Ctrl+A")
    writer.type("Thanks!")
    writer.press("Tab", "Space")
    writer.wait_until(lambda: column(history, 3) == ["Thanks!"])
    assert writer.choices == [CHOICES[0].reworded("Thanks!"), *CHOICES[1:]]
    writer.press("Del")
    assert len(writer.choices) == 3
    dialogs.answer = "Delete"
    writer.press("Del")
    writer.wait_until(lambda: not column(history, 3))
    assert writer.choices == CHOICES[1:]
    for kind in (QAbstractButton, QLineEdit, QPlainTextEdit):
        controls = [each for each in history.findChildren(kind) if each.focusPolicy()]
        assert all(each.accessibleName() for each in controls if each.isVisible())


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_export_and_import(writer, history, dialogs, store, tmp_path, name):
    dialogs.path = tmp_path / name
    writer.click(history.export_button)
    writer.wait_until(lambda: "Exported 3" in history.outcome.text())
    store.delete(CHOICES[2])
    writer.click(history.import_button)
    writer.wait_until(lambda: "Imported 1 choice and skipped 2" in history.outcome.text())
    assert writer.choices == CHOICES
    dialogs.path.write_text("source,chosen\nhi,\n")
    writer.click(history.import_button)
    writer.wait_until(lambda: "line 2" in history.problem.text())


def test_fifty_thousand_choices_are_read_a_page_at_a_time(writer, store):
    store.add(*(Choice("formal", f"note {n}.", "Noted.") for n in range(50_000)))
    history = open_history(writer)
    assert (history.total_label.text(), history.choices.rowCount()) == ("50,000 choices", PAGE)
    history.table.scrollToBottom()
    writer.wait_until(lambda: history.choices.rowCount() == 2 * PAGE)
    assert column(history, 2) == [f"note {49_999 - n}." for n in range(2 * PAGE)]
    writer.type("12345")
    writer.wait_until(lambda: column(history, 2) == ["note 12345."])


def test_forgetting_erases_the_choices_and_what_was_trained_on_them(writer, history, dialogs, home):
    adapter = learn(checkpoint=b"secret")
    writer.click(history.forget_button)
    assert (writer.choices, adapter.exists()) == (CHOICES, True)
    dialogs.answer = "Forget Everything"
    writer.click(history.forget_button)
    writer.wait_until(lambda: not column(history, 2))
    assert (writer.choices, holders_of(b"secret", home), adapter.exists()) == ([], [], False)


def test_redo_brings_back_nothing_that_was_forgotten(writer, dialogs):
    writer.rewrite("thx")
    writer.press("Ctrl+Shift+R", "Ctrl+Z")
    dialogs.answer = "Forget Everything"
    writer.window.history.forget.trigger()
    writer.press("Ctrl+Shift+Z")
    assert (writer.text, writer.choices) == ("Thank you.", [])


@pytest.fixture
def offer(writer):
    offer = writer.window.history.offer
    offer.quiet.setInterval(0)
    writer.rewrite("thx to customers. its for customers now. cant see customers.")
    writer.press("Ctrl+Shift+L")
    for _ in range(3):
        assert not offer.isVisible()
        writer.select("customers")
        writer.type("clients")
    writer.wait_until(offer.isVisible)
    assert "“customers” to “clients” in 3 sentences" in offer.banner.text()
    assert writer.editor.hasFocus()
    return offer


def test_a_repeated_swap_is_offered_for_the_glossary(writer, offer):
    writer.click(offer.adopt_button)
    assert Preferences().options().glossary.replacements == (Replacement("customers", "clients"),)
    assert not offer.isVisible()


def test_a_declined_swap_is_not_offered_again(writer, offer, qtbot):
    writer.click(offer.decline_button)
    writer.rewrite("thx")
    with qtbot.waitSignal(offer.quiet.timeout):
        writer.press("Ctrl+Shift+R")
    writer.review.recording.wait()
    qtbot.wait(20)
    assert not offer.isVisible()
    assert Preferences().options().glossary.replacements == ()


@pytest.mark.parametrize(
    "content",
    ['{"version": 3, "terms": ["Acme",], "paused": true}', '{"version": 99}', ""],
    ids=["stray comma", "newer", "empty"],
)
def test_settings_that_cannot_be_read_never_turn_recording_on(launch, home, content):
    home.mkdir(exist_ok=True)
    (home / "settings.json").write_text(content)
    writer = launch()
    writer.accept("thx")
    assert (writer.text, writer.choices) == ("Thank you.", [])
    assert writer.window.history.indicator.isVisible()
