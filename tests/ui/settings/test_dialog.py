import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QWidget

from assistant.text.glossary import Glossary, Replacement
from assistant.userdata.options import Options
from assistant.userdata.preferences.store import settings_path, stored_options
from ui.preferences import Preferences


def stored():
    """As the command line sees them."""
    return stored_options(pytest.fail)


def test_general_settings_are_saved_as_they_are_made(user):
    page, changes = user.dialog.general, []
    user.dialog.changed.connect(lambda: changes.append(user.preferences.options()))
    for control, key in (
        (page.spelling, "End"),
        (page.candidates, "Up"),
        (page.model, "End"),
        (page.device, "Down"),
    ):
        user.reach(control)
        user.press(key)
    expected = Options(model="quick", candidates=5, spelling="uk", device="cpu")
    assert stored() == changes[-1] == Preferences().options() == expected


def test_a_missing_gpu_is_told_at_once(user):
    page = user.dialog.general
    user.reach(page.device)
    user.press("End")
    user.wait_until(page.problem.isVisible)
    assert page.problem.text().startswith("No NVIDIA or Apple GPU")
    user.press("Home")
    assert not page.problem.isVisible()


def test_the_glossary_is_kept_from_the_keyboard(user):
    page = user.dialog.glossary
    user.open(page)
    user.reach(page.terms.fields[0])
    for term in (" C++ ", "<b>Acme</b>"):
        user.type(term)
        user.press("Return")
    user.reach(page.replacements.fields[0])
    for words in ("user", "buyer"):
        user.type(words)
        user.press("Return")
    assert user.dialog.isVisible()
    assert stored().glossary == Glossary(("C++", "<b>Acme</b>"), (Replacement("user", "buyer"),))

    user.reach(page.replacements.table)
    user.press("Right", "F2")
    user.type("client")
    user.press("Return")
    user.wait_until(lambda: stored().glossary.replacements == (Replacement("user", "client"),))
    user.reach(page.terms.table)
    user.press("Del")
    assert stored().glossary.terms == ("<b>Acme</b>",)
    user.reach(page.terms.remove_button)
    user.press("Space")
    assert stored().glossary.terms == ()
    assert page.terms.fields[0].hasFocus()


def test_an_entry_that_cannot_be_followed_is_explained_and_not_lost(user):
    page = user.dialog.glossary
    user.preferences.remember(Options(glossary=Glossary(("Acme",))))
    user.dialog.refresh()
    user.open(page)
    user.reach(page.replacements.fields[0])
    for words in ("acme", "Apex"):
        user.type(words)
        user.press("Return")
    assert "never changes" in page.problem.text()
    assert [field.text() for field in page.replacements.fields] == ["acme", "Apex"]

    user.reach(page.terms.table)
    user.press("F2", "Del", "Return")
    user.wait_until(lambda: "cannot be empty" in page.problem.text())
    assert page.terms.rows() == [("Acme",)]
    assert stored().glossary == Glossary(("Acme",))


def test_every_control_has_a_name_and_the_dialog_fits_a_small_screen(user):
    controls = [
        widget
        for widget in user.dialog.findChildren(QWidget)
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and widget.window() is user.dialog
        and not isinstance(widget.parent(), QAbstractSpinBox)
        and not widget.focusProxy()
    ]
    assert len(controls) > 15
    assert [widget for widget in controls if not widget.accessibleName()] == []
    size = user.dialog.size().expandedTo(user.dialog.minimumSizeHint())
    assert (size.width() <= 1024, size.height() <= 600) == (True, True)


def test_a_damaged_file_is_reported(user, home):
    home.mkdir()
    settings_path().write_text("{")
    user.dialog.refresh()
    assert user.dialog.problem.isVisible()
    assert "settings.json has a fault" in user.dialog.problem.text()


def test_with_a_newer_file_changes_hold_but_are_not_saved(user, home):
    home.mkdir()
    settings_path().write_text('{"version": 99}')
    user.reach(user.dialog.general.candidates)
    user.press("Up")
    assert user.preferences.options().candidates == 5
    assert "newer Inkshift" in user.dialog.problem.text()
    assert settings_path().read_text() == '{"version": 99}'


def test_an_edit_to_the_file_survives_the_next_change(user, home):
    home.mkdir()
    settings_path().write_text('{"version": 1, "terms": ["Acme"]}')
    user.reach(user.dialog.general.candidates)
    user.press("Up")
    assert stored() == Options(candidates=5, glossary=Glossary(("Acme",)))


def test_a_notice_is_given_once_across_launches(qapp):
    preferences = Preferences()
    assert [preferences.first_time("choices") for _ in range(2)] == [True, False]
    assert not Preferences().first_time("choices")
