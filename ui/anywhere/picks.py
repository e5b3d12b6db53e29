"""What the user decides in the popup. None of it is a choice until the popup is confirmed."""

from collections.abc import Iterable, Sequence

from assistant.userdata.choices.choice import Choice
from assistant.userdata.options import Options
from ui.review.recording import choice_of
from ui.review.suggestion import Suggestion
from ui.writing.editor import Editor
from ui.writing.spans import Span


class Picks:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._decided: dict[Suggestion, Choice | None] = {}

    def apply(self, replacements: Sequence[tuple[Suggestion, Span, str]]) -> None:
        self._editor.replace([(span, text) for _, span, text in replacements])

    def hold(self, suggestion: Suggestion, options: Options) -> None:
        """The popup is confirmed only once every sentence is settled, and so recorded."""

    def record(
        self, suggestions: Iterable[Suggestion], options: Options, *, in_bulk: bool = False
    ) -> None:
        for suggestion in suggestions:
            if suggestion.candidates:
                self._decided[suggestion] = choice_of(suggestion, options, in_bulk)

    def release(self) -> None:
        self._decided.clear()

    def choices(self) -> list[Choice]:
        return [choice for choice in self._decided.values() if choice]
