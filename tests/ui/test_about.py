from importlib.metadata import version

from PySide6.QtWidgets import QLabel


def test_about_gives_the_version_the_place_of_the_choices_and_the_credits(writer, store):
    writer.window.commands.about.trigger()
    about = writer.window.dialogs.about
    assert about.isVisible()
    assert f"Inkshift {version('inkshift')}" in [each.text() for each in about.findChildren(QLabel)]
    assert str(store.path) in about.summary.text()
    shown = about.credits.toPlainText()
    assert all(part in shown for part in ("SmolLM2", "Pavlick", "CC BY 4.0", "LGPL-3.0", "FFmpeg"))
    assert "|" not in shown
