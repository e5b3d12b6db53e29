"""How the window writes the names of styles, blends and models."""

from functools import cache

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox

from assistant.models.added import all_bases, is_backbone, label_of
from assistant.styles.pool import folders, is_shipped


@cache
def title_of(name: str) -> str:
    """A shipped style's name is written for the command line. The user's own stay as typed."""
    folder = folders().get(name)
    return name.replace("-", " ").capitalize() if folder and is_shipped(folder) else name


def is_formal(blend: str) -> bool:
    """Whether the blend is `formal` alone, whose style score is formality itself."""
    return {part.partition(":")[0] for part in blend.split(",")} == {"formal"}


def as_text(words: str) -> str:
    """For a menu or a button, where "&" would mark a key."""
    return words.replace("&", "&&")


def base_title(base: str) -> str:
    """Two added models of one name are told apart by the start of their fingerprints."""
    if not is_backbone(base):
        return base.capitalize()
    title = short_label(base)
    if any(other != base and short_label(other) == title for other in all_bases()):
        return f"{title} ({base.rpartition('-')[2][:6]})"
    return title


def short_label(base: str) -> str:
    return label_of(base).rpartition("/")[2]


def offer_bases(picker: QComboBox) -> None:
    """The command line may have added one since it was last filled."""
    bases, chosen = all_bases(), picker.currentData()
    if bases != [picker.itemData(index) for index in range(picker.count())]:
        with QSignalBlocker(picker):
            picker.clear()
            for base in bases:
                picker.addItem(base_title(base), base)
            picker.setCurrentIndex(max(picker.findData(chosen), 0))
