"""Records choices when a result is copied or put into the text, off the window's thread."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject, Signal

from assistant.text.edits.diff import words_removed
from assistant.userdata.choices.afterwards import wording_after
from assistant.userdata.choices.choice import Choice
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.options import Options
from ui.choice_queue import ChoiceQueue
from ui.review.review import Review
from ui.review.sentence import Decision, Sentence


class Recording(ChoiceQueue):
    saved = Signal(str)  # why a choice could not be, or nothing
    reworded = Signal(object)  # the words of the text that a result in use has taken out
    erasing = Signal()  # every choice is about to be erased

    def __init__(self, store: ChoiceStore, is_paused: Callable[[], bool], parent: QObject) -> None:
        super().__init__(store, parent)
        self._is_paused = is_paused

    def note_use(self, review: Review) -> None:
        self.reworded.emit({w for s in review.sentences for w in words_removed(s.source, s.text)})

    def record(self, review: Review) -> list[Choice]:
        """Gives the choices that are new. One that differs from an earlier copy's replaces it."""
        self.note_use(review)
        if self._is_paused():
            return []
        made = (choice_of(sentence, review.options) for sentence in review.sentences)
        new = {(choice.style, choice.source): choice for choice in made if choice}
        for key, old in review.recorded.items():
            if key in new and (new[key].chosen, new[key].in_bulk) == (old.chosen, old.in_bulk):
                del new[key]
        self.withdraw(review, [review.recorded[key] for key in new if key in review.recorded])
        review.recorded |= new
        if new:
            self._save(partial(self.store.add, *new.values()))
        return list(new.values())

    def withdraw(self, review: Review, choices: list[Choice]) -> None:
        for choice in choices:
            review.recorded.pop((choice.style, choice.source), None)
        if choices:
            self._save(partial(self.store.delete, *choices))

    def revise(self, changes: Iterable[tuple[Choice, Choice]]) -> None:
        if (changes := list(changes)) and not self._is_paused():
            self._save(partial(self.store.revise, *changes))

    def _save(self, task: Callable[[], object]) -> None:
        self.write(task, lambda _: self.saved.emit(""), self.saved.emit)


def choice_of(sentence: Sentence, options: Options) -> Choice | None:
    """None where nothing was offered or decided. A sentence that was never opened is marked
    `in_bulk`, so that it counts least."""
    is_kept = sentence.decision is Decision.KEPT
    if not sentence.candidates or sentence.is_from_other_style or not sentence.text.strip():
        return None
    if sentence.text == sentence.source and not (is_kept and _offers_change(sentence)):
        return None
    chosen = sentence.text
    if sentence.decision is Decision.EDITED and not sentence.skipped:
        pick = sentence.pick
        began_as = sentence.source if pick is None else sentence.candidates[pick].text
        chosen = wording_after(began_as, chosen)
        if chosen == sentence.source or chosen not in sentence.text:
            return None  # What was typed is about something else.
    return Choice(
        options.style,
        sentence.source,
        chosen,
        options.model,
        sentence.candidates,
        None if is_kept else sentence.pick,
        in_bulk=not sentence.is_seen,
        rejected=is_kept,
    )


def _offers_change(sentence: Sentence) -> bool:
    return any(candidate.text != sentence.source for candidate in sentence.candidates)
