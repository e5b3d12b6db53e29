"""Keeps what the user chose, without making them wait for the disk."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, Signal

from assistant.choices.choice import Choice
from assistant.choices.store import ChoiceStore
from assistant.options import Options
from assistant.results import SegmentResult
from ui.background import Background
from ui.review.suggestion import Stage, Suggestion

_Decision = tuple[Options, SegmentResult, Stage]


class Recording(Background):
    recorded = Signal()  # the stored choices have changed

    def __init__(self, store: ChoiceStore, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self._unfinished: dict[Suggestion, Options] = {}
        self.done.connect(lambda problem: problem or self.recorded.emit())

    def hold(self, suggestion: Suggestion, options: Options) -> None:
        """A change has been accepted, and others may follow. It counts as one choice."""
        self._unfinished[suggestion] = options

    def record(
        self, suggestions: Iterable[Suggestion], options: Options, *, in_bulk: bool = False
    ) -> None:
        decisions = []
        for suggestion in suggestions:
            self._unfinished.pop(suggestion, None)
            decisions.append((options, suggestion.result, suggestion.stage))
        if decisions:
            self.run(partial(self._write, decisions, in_bulk))

    def release(self) -> None:
        """The review is over, so what was partly accepted will stay so."""
        held, self._unfinished = self._unfinished, {}
        for suggestion, options in held.items():
            if suggestion.stage.text != suggestion.result.source:
                self.record([suggestion], options)

    def _write(self, decisions: list[_Decision], in_bulk: bool) -> None:
        self._store.add(
            *(
                Choice(
                    options.style,
                    result.source,
                    stage.text,
                    options.model,
                    result.candidates,
                    stage.pick,
                    in_bulk=in_bulk,
                )
                for options, result, stage in decisions
                if stage.text.strip()
            )
        )
