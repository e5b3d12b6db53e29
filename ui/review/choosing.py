"""What the user does with suggestions: accept, reject or edit one, a part of one, or many."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from PySide6.QtCore import QObject, Signal

from assistant.text.edits.revision import Revision
from assistant.userdata.options import Options
from ui.review.review import Review
from ui.review.rewriting import Rewriting
from ui.review.suggestion import Fate, Stage, Suggestion
from ui.wording import count
from ui.writing.editor import Editor
from ui.writing.spans import Edit, Span


class Recorder(Protocol):
    """Puts what is accepted into the text, and keeps the choices."""

    def apply(self, replacements: Sequence[tuple[Suggestion, Span, str]]) -> None: ...

    def hold(self, suggestion: Suggestion, options: Options) -> None: ...

    def record(
        self, suggestions: Iterable[Suggestion], options: Options, *, in_bulk: bool = False
    ) -> None: ...

    def release(self) -> None: ...


class Choosing(QObject):
    changed = Signal()
    told = Signal(str)

    def __init__(self, editor: Editor, rewriting: Rewriting, recording: Recorder) -> None:
        super().__init__(editor)
        self._editor = editor
        self._rewriting = rewriting
        self._recording = recording
        editor.edited.connect(self._follow)
        editor.clicked.connect(self._move_to)
        rewriting.review_ended.connect(recording.release)

    @property
    def current(self) -> Suggestion | None:
        return self._rewriting.review.current if self._rewriting.review else None

    def move(self, steps: int) -> None:
        if self.current:
            self._review.move(steps)
            self._show_current()

    def accept(self, pick: int) -> None:
        if suggestion := self._offering(pick):
            is_edited = pick == suggestion.stage.pick and suggestion.wording is not None
            text = suggestion.wording if is_edited else suggestion.proposal(pick)
            if text and text.strip():
                self._advance([(suggestion, Stage(text, Fate.ACCEPTED, pick))])
            else:
                self.told.emit("The rewrite is empty. Write something, or reject it.")

    def accept_all(self) -> None:
        if not self.current:
            return
        accepted = self._advance(
            [
                (each, Stage(each.proposal(each.stage.pick), Fate.ACCEPTED, each.stage.pick))
                for each in self._review.pending
                if each.is_safe
            ],
            in_bulk=True,
        )
        left = len(self._review.pending)
        rest = f" {left:,} left for you to read." if left else ""
        self.told.emit(f"Accepted {count(accepted, 'suggestion')}.{rest}")

    def reject(self) -> None:
        """Changes that have been accepted one by one stay."""
        if suggestion := self.current:
            self._advance([(suggestion, _settled(suggestion, suggestion.stage.text))])

    def toggle_changes(self, pick: int) -> None:
        """List the candidate's changes, or put away a list in which nothing has been rejected."""
        if suggestion := self._offering(pick):
            stage, proposal = suggestion.stage, suggestion.proposal(pick)
            is_listed = stage.revision and pick == stage.pick and suggestion.wording is None
            if is_listed and proposal == suggestion.candidates[pick].text:
                stage = Stage(stage.text)
            else:
                stage = Stage(
                    stage.text, pick=pick, revision=Revision.between(stage.text, proposal)
                )
            suggestion.wording = None
            self._review.enter(suggestion, stage)
            self.changed.emit()

    def decide(self, piece: int, accept: bool) -> None:
        if (suggestion := self.current) and suggestion.stage.revision:
            revision = suggestion.stage.revision.decide(piece, accept=accept)
            if revision.undecided:
                stage = suggestion.stage._replace(text=revision.text, revision=revision)
                self._recording.hold(suggestion, self._review.options)
            else:
                stage = _settled(suggestion, revision.text)
            self._advance([(suggestion, stage)])

    def edit(self, pick: int) -> None:
        if suggestion := self._offering(pick):
            if pick != suggestion.stage.pick:
                suggestion.wording = None
                self._review.enter(suggestion, Stage(suggestion.stage.text, pick=pick))
            suggestion.wording = suggestion.wording or suggestion.proposal(pick)
            self.changed.emit()

    def reword(self, text: str) -> None:
        if self.current and self.current.wording is not None:
            self.current.wording = text

    def stop_editing(self) -> None:
        if suggestion := self.current:
            suggestion.wording = None
            if not suggestion.stage.revision:
                self._review.enter(suggestion, Stage(suggestion.stage.text))
            self.changed.emit()

    @property
    def _review(self) -> Review:
        assert self._rewriting.review is not None
        return self._rewriting.review

    def _offering(self, pick: int) -> Suggestion | None:
        return self.current if self.current and pick < len(self.current.candidates) else None

    def _advance(self, moves: Sequence[tuple[Suggestion, Stage]], *, in_bulk: bool = False) -> int:
        """Bring each suggestion to its stage, as one undo step. Says how many are accepted."""
        review, holds, replacements = self._review, self._editor.mirror.holds, []
        for suggestion, stage in moves:
            span = review.span(suggestion)
            if stage.text == suggestion.stage.text:
                review.enter(suggestion, stage)
            elif holds(span, suggestion.stage.text) and review.stands_alone(suggestion):
                # The review enters the stage when it sees the edit, as it does on a redo.
                suggestion.stages[stage.text] = stage
                replacements.append((suggestion, span, stage.text))
            else:
                review.enter(suggestion, suggestion.stage._replace(fate=Fate.DROPPED))
                self._tell_dropped()
        self._recording.apply(replacements)
        accepted = [each for each, _ in moves if each.stage.fate is Fate.ACCEPTED]
        rejected = [each for each, _ in moves if each.stage.fate is Fate.REJECTED]
        self._show_current()
        self._recording.record(accepted + rejected, review.options, in_bulk=in_bulk)
        return len(accepted)

    def _show_current(self) -> None:
        self.changed.emit()
        if self.current:
            self._editor.reveal(self._review.span(self.current))

    def _follow(self, edits: Sequence[Edit]) -> None:
        if self._rewriting.review and self._review.follow(edits):
            self._tell_dropped()

    def _move_to(self, position: int) -> None:
        if self.current:
            self._review.move_to(position)
            self.changed.emit()

    def _tell_dropped(self) -> None:
        self.told.emit("You edited a sentence, so its suggestion was dropped.")


def _settled(suggestion: Suggestion, text: str) -> Stage:
    fate = Fate.REJECTED if text == suggestion.result.source else Fate.ACCEPTED
    return Stage(text, fate, suggestion.stage.pick)
