import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QScrollArea, QSlider

from assistant.models.added import Backbone, adapter_file, save_backbone
from assistant.styles.pool import parse_blend
from assistant.userdata.options import Options
from ui.preferences import Preferences
from ui.styles.blend import Blend, shares_of


def pick(writer, title):
    picker = writer.window.toolbar.style_picker
    assert picker.findText(title) >= 0
    picker.setCurrentText(title)


def notice(writer):
    return writer.window.notice.banner.text()


def come_back(writer, open_dialog):
    """As after using a terminal."""
    open_dialog(writer, "Ctrl+Shift+I").close()
    with writer.qtbot.waitActive(writer.window):
        writer.window.activateWindow()


def test_a_style_is_used_at_its_strength_and_the_choice_is_recorded_under_it(writer, open_dialog):
    pick(writer, "Concise")
    open_dialog(writer, "Ctrl+Shift+B").strength.setFocus()
    writer.press("Left", "Left", "Return")
    assert Preferences().options().style == "concise:0.9"
    assert writer.window.styles.selection.blend.title_with_strength == "Concise, strength 90%"
    come_back(writer, open_dialog)
    writer.rewrite("thx")
    assert writer.candidates[0].accessibleDescription() == "In style +0.62, Same meaning 97%"
    writer.press("Ctrl+Shift+I")
    assert "mean style score is +0.62" in writer.window.dialogs.insights.summary.text()
    writer.click(writer.review.replace_button)
    assert writer.text == "[concise:0.9] Thank you."
    assert [c.style for c in writer.choices] == ["concise:0.9"]


def test_a_blend_is_made_by_keyboard_shown_and_remembered(launch, open_dialog):
    writer = launch()
    editor = open_dialog(writer, "Ctrl+Shift+B")
    writer.press("Home")
    assert not editor.use_button.isEnabled()
    writer.press("PgUp", "PgUp", "PgUp")
    editor.sliders["concise"].setFocus()
    writer.press("PgUp")
    editor.strength.setFocus()
    writer.press(*["Left"] * 4, "Return")
    assert Preferences().options().style == "formal:0.6,concise:0.2"

    picker = launch().window.toolbar.style_picker
    assert picker.currentText() == "Formal 75% + Concise 25%"
    picker.setCurrentText("Plain")
    assert picker.itemText(0) == "Formal"
    assert Preferences().options().style == "plain:0.8"


@given(
    st.dictionaries(
        st.sampled_from(["formal", "plain", "casual"]), st.integers(1, 100), min_size=1
    ),
    st.integers(25, 150),
)
def test_a_blend_comes_back_from_its_text(weights, strength):
    blend = Blend(shares_of(weights), strength)
    assert sum(share for _, share in blend.shares) == 100
    parts = (part.partition(":") for part in blend.text.split(","))
    assert Blend.of({name: float(weight or 1) for name, _, weight in parts}) == blend


@pytest.mark.parametrize(
    ("stored", "shown"),
    [("pirate:0.5", "Formal"), ("pirate:0.7,Plain:0.3", "Plain"), ("", "Formal")],
)
def test_a_remembered_style_that_is_gone_falls_back_and_says_so_once(launch, stored, shown):
    Preferences().remember(Options(stored, "quick"))
    writer = launch()
    assert writer.window.toolbar.style_picker.currentText() == shown
    assert notice(writer).endswith(f"no longer available, so {shown} is in use.")
    assert parse_blend(Preferences().options().style)[0][1] == 1
    assert not launch().window.notice.isVisible()


def test_the_picker_follows_what_another_program_does(writer, add_style, open_dialog):
    folder = add_style("R&D voice", description="<b>bold</b>")
    come_back(writer, open_dialog)
    pick(writer, "R&D voice")
    assert "&lt;b&gt;" in writer.window.toolbar.style_picker.toolTip()
    shutil.rmtree(folder)
    come_back(writer, open_dialog)
    assert writer.window.toolbar.style_picker.findText("R&D voice") < 0
    assert "“R&D voice” is no longer available" in notice(writer)


def test_a_style_for_one_base_picks_it_and_gives_the_other_back(launch, add_style, open_dialog):
    add_style("Pirate", ["quick"])
    add_style("Judge", ["best"])
    Preferences().remember(Options(model="best"))
    writer = launch()
    pick(writer, "Pirate")
    assert notice(writer) == "“Pirate” was made only for the Quick model, so that model is in use."
    writer.prefer(model="best")
    assert Preferences().options().model == "quick"

    editor = open_dialog(writer, "Ctrl+Shift+B")
    editor.sliders["Judge"].setValue(50)
    assert "cannot be blended" in editor.problem.text()
    assert not editor.use_button.isEnabled()
    writer.press("Esc")
    pick(writer, "Formal")
    assert Preferences().options().model == "best"
    assert notice(writer) == "The Best model is in use again."


def test_slang_is_not_pointed_out_in_a_style_that_keeps_it(scored_writer):
    writer, gauge = scored_writer, scored_writer.window.gauge.label
    writer.paste("cant make it tmrw")
    assert writer.underlined == ["cant", "tmrw"]
    pick(writer, "Casual")
    assert (writer.underlined, gauge.text()) == (["cant"], "Informal −0.70  ·  1 underline")
    pick(writer, "Formal")
    assert writer.underlined == ["cant", "tmrw"]


def test_the_toolbar_fits_1024_pixels_with_a_long_blend(launch, add_style):
    add_style("W" * 40)
    Preferences().remember(Options(style=f"formal:0.4,{'W' * 40}:0.3,academic:0.3", model="quick"))
    window = launch().window
    toolbar = window.toolbar
    assert toolbar.isAncestorOf(window.dictation.button)
    assert toolbar.sizeHint().width() <= 1024
    controls = [
        c for kind in (QAbstractButton, QComboBox, QSlider) for c in toolbar.findChildren(kind)
    ]
    assert all(control.accessibleName() for control in controls)


def test_tab_walks_the_toolbar_in_reading_order(writer):
    toolbar, places = writer.window.toolbar, []
    writer.type("thx")
    writer.press("Alt+S")
    while toolbar.isAncestorOf(focused := QApplication.focusWidget()):
        centre = focused.mapTo(toolbar, focused.rect().center())
        places.append(centre.x())
        writer.press("Tab")
    assert places == sorted(places)
    assert len(places) == 4


def test_picking_a_style_that_has_just_gone_keeps_the_one_in_use(launch, add_style, open_dialog):
    folder, writer = add_style("Pirate"), launch()
    pick(writer, "Concise")
    gallery = open_dialog(writer, "Ctrl+T")
    shutil.rmtree(folder)
    gallery.tiles["Pirate"].click()
    assert writer.window.toolbar.style_picker.currentText() == "Concise"
    assert notice(writer) == "The style “Pirate” is no longer available."


@pytest.mark.parametrize("keys", ["Ctrl+T", "Ctrl+Shift+B"])
def test_a_long_list_opens_at_the_style_in_use(launch, add_style, open_dialog, keys):
    for number in range(10):
        add_style(f"Voice {number}")
    Preferences().remember(Options("Voice 9", "quick"))
    writer = launch()
    dialog = open_dialog(writer, keys)
    assert dialog.focusWidget().accessibleName() == "Voice 9"
    writer.wait_until(dialog.findChild(QScrollArea).verticalScrollBar().value)
    assert not dialog.focusWidget().visibleRegion().isEmpty()


def test_an_added_model_gives_way_to_a_style_that_it_lacks(launch):
    name = "gpt2-0123456789abcdef"
    save_backbone(Backbone(name, (), 1, {}, False, True, repository="openai-community/gpt2"))
    adapter_file(name, "formal").touch()
    Preferences().remember(Options(model=name))
    writer = launch()
    assert Preferences().options().model == name
    pick(writer, "Concise")
    assert notice(writer) == "“Concise” has not been trained for the gpt2 model, so Best is in use."
    pick(writer, "Formal")
    assert Preferences().options().model == name
