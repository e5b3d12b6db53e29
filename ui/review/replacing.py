"""Replace: puts the result into the text, and keeps the recorded choices true to what follows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from assistant.userdata.choices.afterwards import continues, wording_after
from assistant.userdata.choices.choice import Choice
from ui.review.recording import Recording
from ui.review.review import Review
from ui.review.rewriting import Rewriting
from ui.writing.editor import Editor
from ui.writing.positions import length
from ui.writing.spans import Edit
from ui.writing.track import Track

WATCH_SECONDS = 90  # from Replace, or from the latest edit of the sentence
_PAUSE_MILLISECONDS = 1000  # in the typing, after which an edit is saved


@dataclass(eq=False)
class _Watched:
    made: Choice
    stored: Choice  # with what has been typed into the sentence since
    text: str
    since: float


@dataclass(eq=False)
class _Replacement:
    review: Review
    before: str
    after: str
    choices: list[Choice] = field(default_factory=list)
    watched_before: Track[_Watched] = field(default_factory=Track)


class Replacing(QObject):
    """Undoing it withdraws the choices and brings the result back. A sentence that is corrected
    soon afterwards corrects its choice."""

    changed = Signal()
    undone = Signal()  # the result is back, in the style that it was made in

    def __init__(self, editor: Editor, rewriting: Rewriting, recording: Recording) -> None:
        super().__init__(editor)
        self.is_fresh = False  # the text is just as Replace left it
        self._editor, self._rewriting, self._recording = editor, rewriting, recording
        self._done: list[_Replacement] = []
        self._undone: list[_Replacement] = []
        self._watched: Track[_Watched] = Track()
        self._edited: set[_Watched] = set()
        self._is_replacing = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self.settle)
        editor.edited.connect(self._follow)
        recording.erasing.connect(self.forget)

    def replace(self) -> None:
        if review := self._rewriting.review:
            replacement = _Replacement(review, self._editor.text(), review.result.text())
            self._rewriting.clear()
            self._is_replacing = True
            self._editor.replace(review.replacements())
            self._is_replacing = False
            self._undone.clear()
            self._record(replacement)

    def settle(self) -> None:
        """Save what has been typed into the replaced sentences."""
        self._pause.stop()
        edited, self._edited, changes = self._edited, set(), []
        for each in edited:
            wording = wording_after(each.made.chosen, each.text)
            if wording != each.stored.chosen:
                old, each.stored = each.stored, each.made.reworded(wording)
                changes.append((old, each.stored))
        self._recording.revise(changes)

    def forget(self) -> None:
        """No undo or redo from now on touches a choice that was made before."""
        self._done, self._undone, self._edited, self._watched = [], [], set(), Track()

    def _record(self, replacement: _Replacement) -> None:
        self.settle()
        review = replacement.review
        replacement.watched_before, self._watched = self._watched, Track()
        replacement.choices = self._recording.record(review)
        for index, sentence in enumerate(review.sentences):
            if choice := review.recorded.get((review.options.style, sentence.source)):
                start, end, _ = review.result_span(index)
                self._watched.append(
                    start, end, _Watched(choice, choice, sentence.text, monotonic())
                )
        self._done.append(replacement)
        self.is_fresh = True
        self.changed.emit()

    def _follow(self, edits: Sequence[Edit]) -> None:
        if self._is_replacing:
            return
        self.is_fresh = False
        is_undo = self._editor.document().isRedoAvailable()
        if self._done and is_undo and self._holds(self._done[-1].before):
            self._undone.append(replacement := self._done.pop())
            self._edited, self._watched = set(), replacement.watched_before
            self._recording.withdraw(replacement.review, replacement.choices)
            self._rewriting.resume(replacement.review.copy())
            self.undone.emit()
        elif self._undone and self._holds(self._undone[-1].after):
            self._rewriting.clear()
            self._record(self._undone.pop())
        else:
            for edit in edits:
                self._watch(edit)
        self.changed.emit()

    def _holds(self, text: str) -> bool:
        size = self._editor.document().characterCount() - 1
        return size == length(text) and self._editor.text() == text

    def _watch(self, edit: Edit) -> None:
        read, touched, kept = self._editor.mirror.text, self._watched.touching(*edit[:2]), []
        for index in touched:
            watched, (start, end) = self._watched.items[index], self._watched.place(index)
            if monotonic() - watched.since > WATCH_SECONDS:
                continue
            if edit.start <= start and end <= edit.end:
                continue  # What is typed in its place may well be the next message.
            is_within = start <= edit.start and edit.end <= end
            if edit.start == edit.end == end:
                is_within = continues(watched.text, read(end, end + edit.added))
            if is_within:
                # Later edits lie below, so the text up to here is already as it will stay.
                watched.text, watched.since = read(start, end + edit.shift), monotonic()
                self._edited.add(watched)
                self._pause.start()
                kept.append((start, end + edit.shift, watched))
            elif edit.start >= end > start:
                kept.append((start, end, watched))
            elif edit.end <= start < end:
                kept.append((start + edit.shift, end + edit.shift, watched))
        self._watched.splice(touched, kept, edit.shift)
