"""Puts dictated words into the text, and follows them while the user goes on editing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QTimer

from assistant.speech.joining import overrules
from assistant.workers.dictation.fitting import fitted
from ui.writing.editor import Editor
from ui.writing.positions import length
from ui.writing.spans import Edit, Span

_CONTEXT = 200  # characters on either side
_TYPING_MILLISECONDS = 800  # a pause this long is not inside a word
_INSIDE_WORD = re.compile(r"\w['’]?\0((?:['’]?\w)+)")


@dataclass(eq=False)
class Passage:
    """Dictated words. They have no span once the user has edited them."""

    span: Span | None
    text: str


@dataclass(eq=False)
class Place:
    """Where one take's words go: to the caret, until they are given a pin."""

    selection: Span | None  # what the first words replace, if it is still selected
    is_followed: bool
    terms: tuple[str, ...]  # they keep their capitals
    pin: int | None = None
    held: list[str] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    owed: tuple[int, str] | None = None  # where a stop was left out, in case more words come


class Placing(QObject):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.places: list[Place] = []
        self._editor = editor
        self._is_writing = False
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._typing.timeout.connect(self._release_all)
        editor.edited.connect(self._follow)

    def open(self, terms: tuple[str, ...], *, is_spoken: bool) -> Place:
        caret = self._editor.textCursor()
        selection = Span(caret.selectionStart(), caret.selectionEnd())
        replaces = is_spoken and caret.hasSelection()
        place = Place(selection if replaces else None, is_spoken, terms)
        self.places.append(place)
        return place

    def pin(self, place: Place) -> None:
        """Words that are still to come go where the caret is now."""
        if place.pin is None:
            place.pin = self._editor.textCursor().selectionEnd()
            self._release(place)

    def write(self, place: Place, phrase: str) -> None:
        place.held.append(phrase)
        if place.pin is not None or not self._typing.isActive():
            self._release(place)

    def gather(self, place: Place) -> list[Passage]:
        """Joins neighbouring phrases, so that they can be read together."""
        read, runs = self._editor.mirror.text, list[Span]()
        for span in sorted(each.span for each in place.passages if each.span):
            if runs and not read(runs[-1].end, span.start).strip():
                span = Span(runs.pop().start, span.end)
            runs.append(span)
        place.passages = [Passage(run, read(run.start, run.end)) for run in runs]
        return place.passages

    def replace(self, place: Place, rewrites: Sequence[tuple[Passage, str]]) -> int:
        """In one undo step. Gives the number of passages that the user had not edited."""
        intact = [
            (passage, passage.span, text)
            for passage, text in rewrites
            if passage.span and self._editor.mirror.holds(passage.span, passage.text)
        ]
        replacements = []
        for passage, span, text in intact:
            before, after = self._around(span)
            if (words := fitted(before, text, after, place.terms).words.strip()) != passage.text:
                replacements.append((span, words))
        self._edit(sorted(replacements))
        return len(intact)

    def _release_all(self) -> None:
        for place in self.places:
            self._release(place)

    def _release(self, place: Place) -> None:
        while place.held:
            self._insert(place, place.held.pop(0))

    def _insert(self, place: Place, phrase: str) -> None:
        caret = self._editor.textCursor()
        selected = Span(caret.selectionStart(), caret.selectionEnd())
        target = selected if selected == place.selection else self._point(place, selected.end)
        before, after = self._around(target)
        stop = place.owed[1] if place.owed and place.owed[0] == target.start else ""
        if place.owed and place.owed[0] == target.start and overrules(before + stop, phrase):
            if not stop:
                target, before = Span(target.start - 1, target.end), before[:-1]
                self._shorten(place, target.start)
            stop = ""
        fit = fitted(before, phrase, after, place.terms, stop)
        words = fit.words
        self._edit([(target, words + fit.space)])

        end = target.start + length(words)
        place.selection, place.owed = None, (end, fit.stop)
        if place.pin is not None:
            place.pin = end
        if place.is_followed and (bare := words.strip()):
            start = end - length(words.lstrip())
            place.passages.append(Passage(Span(start, start + length(bare)), bare))
        if selected == target or (place.pin is None and not caret.hasSelection()):
            self._editor.select(Span(end, end))
        elif selected.end == target.start:
            self._editor.select(selected)

    def _shorten(self, place: Place, end: int) -> None:
        """The last passage gives up its final mark, so that replacing that is no edit to it."""
        if place.passages and (span := place.passages[-1].span) and span.end == end + 1:
            place.passages[-1] = Passage(Span(span.start, end), place.passages[-1].text[:-1])

    def _point(self, place: Place, caret: int) -> Span:
        position = caret if place.pin is None else place.pin
        before, after = self._around(Span(position, position))
        if rest := _INSIDE_WORD.search(f"{before[-2:]}\0{after}"):
            position += length(rest[1])
        return Span(position, position)

    def _around(self, span: Span) -> tuple[str, str]:
        read = self._editor.mirror.text
        return read(span.start - _CONTEXT, span.start), read(span.end, span.end + _CONTEXT)

    def _edit(self, replacements: Sequence[tuple[Span, str]]) -> None:
        self._is_writing = True
        self._editor.replace(replacements)
        self._is_writing = False

    def _follow(self, edits: Sequence[Edit]) -> None:
        if self.places and not self._is_writing:
            self._typing.start()
        for place in self.places:
            for edit in edits:
                # What is typed at a pin was thought of after what was said, so it stays after.
                if place.pin is not None and (
                    edit.start < place.pin or (self._is_writing and edit.end == place.pin)
                ):
                    place.pin = max(place.pin, edit.end) + edit.shift
                place.selection = place.selection and place.selection.after(edit)
                for passage in place.passages:
                    passage.span = passage.span and passage.span.after(edit)
