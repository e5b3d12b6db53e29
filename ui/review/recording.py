"""Keeps what the user chose in step with the text, without making them wait for the disk."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal

from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.options import Options
from ui.choice_queue import ChoiceQueue
from ui.review.afterwards import Afterwards
from ui.review.decision import Decision
from ui.review.steps import Move, Steps
from ui.review.suggestion import Fate, Suggestion
from ui.writing.editor import Editor
from ui.writing.positions import length
from ui.writing.spans import Edit, Span

_PAUSE_MILLISECONDS = 1000  # in the typing, after which an edit is saved


class Recording(ChoiceQueue):
    saved = Signal(str)  # why a choice could not be, or nothing

    def __init__(self, store: ChoiceStore, editor: Editor, is_paused: Callable[[], bool]) -> None:
        super().__init__(store, editor)
        self._editor = editor
        self._is_paused = is_paused
        self._decisions: dict[Suggestion, Decision] = {}
        self._unfinished: dict[Suggestion, Options] = {}
        self._steps = Steps(editor)
        self._afterwards = Afterwards(editor.mirror.text)
        self._is_applying = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.settle)
        editor.edited.connect(self._follow)

    def apply(self, replacements: Sequence[tuple[Suggestion, Span, str]]) -> None:
        """Put the texts into the editor as one step, whose undoing withdraws their choices."""
        if not replacements:
            return
        self._is_applying = True
        try:
            self._editor.replace([(span, text) for _, span, text in replacements])
        finally:
            self._is_applying = False
        moves, shift = [], 0
        for suggestion, (start, end, _), text in replacements:
            decision = self._decision(suggestion)
            span = Span(start + shift, start + shift + length(text))
            moves.append(Move(decision, span, text, decision.made))
            shift = span.end - end
        self._steps.add(moves)
        self._afterwards.watch(moves)

    def hold(self, suggestion: Suggestion, options: Options) -> None:
        """A change has been accepted, and others may follow. It counts as one choice."""
        if not self._is_paused():
            self._unfinished[suggestion] = options

    def record(
        self, suggestions: Iterable[Suggestion], options: Options, *, in_bulk: bool = False
    ) -> None:
        if not self._is_paused():
            offering = (each for each in suggestions if each.candidates)
            self._store([(self._decision(s), choice_of(s, options, in_bulk)) for s in offering])

    def release(self) -> None:
        """The review is over, so what was partly accepted will stay so."""
        held, self._unfinished = self._unfinished, {}
        for suggestion, options in held.items():
            is_changed = suggestion.stage.text != suggestion.result.source
            if is_changed and not self._decision(suggestion).made:
                self.record([suggestion], options)
        self._decisions.clear()
        self.settle()

    def settle(self) -> None:
        """Save what has been typed into accepted sentences."""
        self._pause.stop()
        edited, changes = self._afterwards.take(), []
        for decision, wording in edited if edited and not self._is_paused() else ():
            if decision.made and decision.stored and wording != decision.stored.chosen:
                old, decision.stored = decision.stored, decision.made.reworded(wording)
                changes.append((old, decision.stored))
        if changes:
            self._save(partial(self.store.revise, *changes))

    def start_afresh(self) -> None:
        """No undo or redo from now on brings back a choice that was made before."""
        self._unfinished.clear()
        self._decisions.clear()
        self._steps = Steps(self._editor)
        self._afterwards = Afterwards(self._editor.mirror.text)

    def wait(self) -> None:
        self.settle()
        super().wait()

    def _decision(self, suggestion: Suggestion) -> Decision:
        return self._decisions.setdefault(suggestion, Decision())

    def _follow(self, edits: Sequence[Edit]) -> None:
        undone, redone = self._steps.undone(), []
        if not undone and not self._is_applying:
            redone = self._steps.redone()
        is_typed = not (self._is_applying or undone or redone)
        if self._afterwards.follow(edits, is_typed=is_typed):
            self._pause.start()
        if moves := undone or redone:
            self.settle()
            is_paused = self._is_paused()
            changes = [(move.decision, None if is_paused else move.other) for move in moves]
            for move in moves:
                move.other = move.decision.made
            self._store(changes)
            self._afterwards.watch(redone)

    def _store(self, changes: Sequence[tuple[Decision, Choice | None]]) -> None:
        withdrawn = [decision.stored for decision, _ in changes if decision.stored]
        for decision, choice in changes:
            decision.made = decision.stored = choice
        if withdrawn:
            self._save(partial(self.store.delete, *withdrawn))
        if added := [choice for _, choice in changes if choice]:
            self._save(partial(self.store.add, *added))

    def _save(self, task: Callable[[], object]) -> None:
        self.write(task, lambda _: self.saved.emit(""), self.saved.emit)


def choice_of(suggestion: Suggestion, options: Options, in_bulk: bool) -> Choice | None:
    result, stage = suggestion.result, suggestion.stage
    if not stage.text.strip():
        return None
    is_rejected = stage.fate is Fate.REJECTED
    return Choice(
        options.style,
        result.source,
        stage.text,
        options.model,
        result.candidates,
        None if is_rejected else stage.pick,
        in_bulk=in_bulk,
        rejected=is_rejected,
    )
