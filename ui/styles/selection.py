"""The styles on offer and the one in use, kept in step with the pool and the preferences."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from assistant.errors import InputError
from assistant.models.added import all_bases
from assistant.models.manifest import fallback_base
from assistant.styles.pool import Style, parse_blend, styles
from assistant.userdata.options import Options
from ui.names import base_title, title_of
from ui.preferences import Preferences
from ui.styles.blend import Blend, shares_of


class StyleSelection(QObject):
    """`notice` says what was last changed without being asked for. `noticed` announces each."""

    changed = Signal()
    noticed = Signal(str)
    relearned = Signal()  # another version of some style is in use

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.styles: dict[str, Style] = {}
        self.blend = Blend()
        self.notice = ""
        self._preferences = preferences
        self._displaced: str | None = None  # the user's model, while the style cannot have it
        self.refresh()

    @property
    def allows_informal(self) -> bool:
        return any(self.styles[n].card.informal for n in self.blend.names if n in self.styles)

    def options(self) -> Options:
        return replace(self._preferences.options(), style=self.blend.text)

    def bases_for(self, names: Iterable[str]) -> list[str]:
        """Those that all of these styles were made for."""
        offered = all_bases()
        each = [self.styles[name].bases or offered for name in names if name in self.styles]
        return [base for base in offered if all(base in bases for bases in each)]

    def base_to_retrain_for(self, name: str) -> str | None:
        """The user's model, or else the default one, if the style lacks it and can be retrained."""
        wanted = self._displaced or self._preferences.options().model, Options().model
        return next(filter(self.styles[name].can_retrain, wanted), None)

    def offers(self, names: Iterable[str]) -> bool:
        """Says so if not. A menu or a dialog may still show a style that has been removed."""
        self.refresh()
        if gone := [name for name in names if name not in self.styles]:
            self._say(f"{_no_longer(gone)}.")
        return not gone

    def pick(self, name: str) -> None:
        self.use_blend({name: 1})

    def use_blend(self, weights: Mapping[str, float], strength: int | None = None) -> None:
        if self.offers(weights):
            self._use(Blend(shares_of(weights), strength or self.blend.strength))

    def refresh(self) -> None:
        """Take up what a dialog, the command line or an edit of the settings has changed."""
        before, options = (self.styles, self.blend), self._preferences.options()
        self.styles = styles()
        self.blend, fallback = self._read(options.style)
        model, reason = self._model_for(options.model)
        if notice := " ".join(filter(None, (fallback, reason))):
            self._preferences.remember(replace(options, style=self.blend.text, model=model))
            self._say(notice)
        if notice or (self.styles, self.blend) != before:
            self.changed.emit()

    def _use(self, blend: Blend) -> None:
        if blend.names != self.blend.names:
            self._say("")
        self._preferences.remember(replace(self._preferences.options(), style=blend.text))
        self.refresh()

    def _say(self, notice: str) -> None:
        self.notice = notice
        self.noticed.emit(notice)

    def _read(self, text: str) -> tuple[Blend, str]:
        weights, gone = defaultdict[str, float](float), []
        for part in text.split(","):
            try:
                ((style, weight),) = parse_blend(part)
                weights[style.name] += weight
            except InputError:
                gone.append(part.partition(":")[0].strip())
        if not self.bases_for(weights):
            return Blend(), "The blend's styles have no model in common, so Formal is in use."
        blend = Blend.of(weights) if weights else Blend()
        if not gone:
            return blend, ""
        blend = Blend(blend.shares)
        return blend, f"{_no_longer(gone)}, so {blend.title} is in use."

    def _model_for(self, model: str) -> tuple[str, str]:
        bases = self.bases_for(self.blend.names)
        if model not in bases:
            other = fallback_base(bases)
            self._displaced = None if self._displaced == other else model
            name = next(name for name in self.blend.names if model not in self.bases_for([name]))
            if len(self.bases_for([name])) > 1:
                lacks = f"has not been trained for the {base_title(model)} model"
                return other, f"“{title_of(name)}” {lacks}, so {base_title(other)} is in use."
            only = f"was made only for the {base_title(other)} model"
            return other, f"“{title_of(name)}” {only}, so that model is in use."
        if self._displaced in bases:
            model, self._displaced = self._displaced, None
            return model, f"The {base_title(model)} model is in use again."
        return model, ""


def _no_longer(gone: Sequence[str]) -> str:
    names = " and ".join(f"“{name}”" for name in gone)
    subject = f"style {names} is" if len(gone) == 1 else f"styles {names} are"
    return f"The {subject} no longer available"
