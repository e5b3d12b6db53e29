"""Follows the editor's undo stack, which outlives a review, to tell when an accept is undone."""

from dataclasses import dataclass

from assistant.userdata.choices.choice import Choice
from ui.review.decision import Decision
from ui.writing.editor import Editor
from ui.writing.spans import Span


@dataclass(eq=False)
class Move:
    """One sentence's share of an undo step."""

    decision: Decision
    span: Span  # just after the step
    text: str
    other: Choice | None  # what is recorded on the side of the step where the text is not


@dataclass(frozen=True)
class _Step:
    depth: int  # of the undo stack, just after it
    moves: list[Move]


class Steps:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._done: list[_Step] = []
        self._undone: list[_Step] = []

    def add(self, moves: list[Move]) -> None:
        """They are the editor's latest step."""
        self._done.append(_Step(self._editor.document().availableUndoSteps(), moves))
        self._undone.clear()

    def undone(self) -> list[Move]:
        """The moves that the latest edit took back."""
        document = self._editor.document()
        depth, moves = document.availableUndoSteps(), []
        if not depth and not document.isRedoAvailable():  # Another text has been loaded.
            self._done.clear()
            self._undone.clear()
        while self._done and self._done[-1].depth > depth:
            self._undone.append(self._done.pop())
            moves += self._undone[-1].moves
        return moves

    def redone(self) -> list[Move]:
        """The moves that the latest edit made again."""
        document, read = self._editor.document(), self._editor.mirror.text
        if self._undone and self._undone[-1].depth == document.availableUndoSteps():
            moves = self._undone[-1].moves
            # Typing, too, may bring the stack back to this depth.
            if all(read(move.span.start, move.span.end) == move.text for move in moves):
                self._done.append(self._undone.pop())
                return moves
        if not document.isRedoAvailable():
            self._undone.clear()
        return []
