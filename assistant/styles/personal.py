"""A style that uses an adapter trained on the user's choices, in place of its own."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.errors import ModelError
from assistant.styles.pool import Style
from assistant.styles.versions import Version, adapter_file, history

if TYPE_CHECKING:
    from assistant.models.adapter import Adapter


@dataclass(frozen=True)
class PersonalStyle(Style):
    base: str
    file: Path
    contractions: bool  # they may stay, even in a style that is not informal

    def adapter_file(self, base: str) -> Path:
        return self.file if base == self.base else super().adapter_file(base)

    def require_base(self, base: str) -> None:
        if base != self.base:
            super().require_base(base)

    def adapter(self, base: str) -> "Adapter":
        try:
            return super().adapter(base)
        except ModelError as error:
            raise ModelError(
                f"what {self.name} learned cannot be used ({error}); go back a version, "
                "in Learned Versions or with `inkshift train --rollback`"
            ) from error


def in_use(style: Style, base: str) -> Style:
    """`style` with its active learned version, if it has one."""
    active = history(style, base).active
    if active is None:
        return style
    return personal(style, base, active, adapter_file(style, base, active.number))


def personal(style: Style, base: str, version: Version, file: Path) -> PersonalStyle:
    card = replace(
        style.card,
        may_change=(*style.card.may_change, *version.may_change),
        pet_phrases=(*style.card.pet_phrases, *version.pet_phrases),
    )
    return PersonalStyle(
        style.name, card, style.folder, style.shipped, base, file, version.contractions
    )
