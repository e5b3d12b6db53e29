"""The result of a rewrite: takes in rewritten sentences, the user's decisions and their typing."""

from collections import deque
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace

from assistant.userdata.choices.afterwards import continues
from assistant.userdata.choices.choice import Choice
from assistant.userdata.options import Options
from ui.review.alignment import Alignment, Placed
from ui.review.sentence import Sentence, Status
from ui.writing.editor import Editor
from ui.writing.positions import Positions, length
from ui.writing.spans import Edit, Span, covering, joins

_CONTEXT = 40  # characters, to see past the spaces beside a sentence
_MOST_SET_ASIDE = 20


@dataclass(frozen=True)
class _Step:
    """Something that the user did to this stretch, which can be undone."""

    start: int
    end: int
    before: list[Placed]
    after: list[Placed]
    is_typed: bool


@dataclass(frozen=True)
class _Removal:
    """The sentences that one edit of the original removed, at their places before it."""

    size: int  # of the original, before it
    placed: list[Placed]


class Review(Alignment):
    """It has an undo history of its own, since rewrites that arrive are not the user's to undo."""

    def __init__(self, original: Editor, result: Editor, options: Options) -> None:
        super().__init__(original, result)
        self.options = options
        self.recorded: dict[tuple[str, str], Choice] = {}  # by style and source
        self.undo_steps: list[_Step] = []
        self.redo_steps: list[_Step] = []
        # Their sources have been edited. Each comes back if its source does.
        self._set_aside: deque[Sentence] = deque(maxlen=_MOST_SET_ASIDE)
        self._removals: deque[_Removal] = deque(maxlen=_MOST_SET_ASIDE)
        self.rebuild([])

    @property
    def sentence(self) -> Sentence | None:
        return None if self.current is None else self.sentences[self.current]

    def copy(self) -> "Review":
        """One that no later edit of the texts changes. It shares what has been recorded."""
        twin = copy(self)
        twin.undo_steps, twin.redo_steps = list(self.undo_steps), list(self.redo_steps)
        twin.counts, twin._set_aside = self.counts.copy(), self._set_aside.copy()
        twin._removals = self._removals.copy()
        twin._sources, twin._results = self._sources.copy(), self._results.copy()
        return twin

    def everything(self) -> list[Placed]:
        return self.placed(range(len(self.sentences)))

    def decided(self) -> list[Placed]:
        """The sentences that hold the user's work, which no rewrite could make again."""
        indices = reversed(self.find(lambda each: each.is_decided))
        return [Placed(*self.source_span(i)[:2], self.sentences[i]) for i in indices]

    def replacements(self) -> list[tuple[Span, str]]:
        """What turns the original into the result."""
        changed = (each for each in self.everything() if each.sentence.text != each.sentence.source)
        return [(Span(start, end), sentence.text) for start, end, sentence in changed]

    def restyle(self, options: Options) -> None:
        """Another style or model leaves only the user's own words in the result."""
        if not is_same_style(options, self.options):
            own = [each for each in self.everything() if each.sentence.is_own]
            self.rebuild([each._replace(sentence=each.sentence.in_other_style()) for each in own])
            self._set_aside.clear()
            self._removals.clear()
            self._forget_steps()
        self.options = options

    def add(self, span: Span, sentence: Sentence) -> int | None:
        """A rewrite has come. It gives way to what the user decided. Gives its index, if any."""
        if not self._stands_alone(span, sentence):
            return None
        indices = self.overlapping(span.start, span.end)
        old = self.placed(indices)
        if len(old) == 1 and old[0][:2] == span[:2] and (own := old[0].sentence).is_decided:
            if not own.candidates:
                own = replace(own, candidates=sentence.candidates, asked=sentence.asked)
                self.update(indices.start, own)
        elif any(each.sentence.is_decided for each in old):
            return None
        else:
            start, end = _hull(span.start, span.end, old)
            self.put(indices, start, end, [Placed(span.start, span.end, sentence)])
        return indices.start

    def find(self, wanted: Callable[[Sentence], bool]) -> list[int]:
        """From the last to the first."""
        return [i for i in reversed(range(len(self.sentences))) if wanted(self.sentences[i])]

    def show(self, index: int | None) -> None:
        self.current = index
        if index is not None and not self.sentences[index].is_seen:
            self.update(index, replace(self.sentences[index], is_seen=True))

    def step(self, direction: int, *, doubtful_only: bool = False) -> None:
        """To the next sentence that is worth a look, wrapping round at either end."""
        total = len(self.sentences)
        origin = self.current if self.current is not None else -1 if direction > 0 else total
        for distance in range(1, total + 1):
            index = (origin + direction * distance) % total
            sentence = self.sentences[index]
            is_notable = sentence.status is Status.CHANGED or sentence.is_own
            if sentence.status is Status.DOUBTFUL or (is_notable and not doubtful_only):
                self.show(index)
                return

    def decide(self, sentence: Sentence) -> None:
        """What the current sentence is to be."""
        if self.current is not None and sentence != self.sentence:
            start, end, _ = self.source_span(self.current)
            before = self.placed(self._within(start, end))
            self.update(self.current, sentence)
            self._add_step(start, end, before, is_typed=False)

    def undo(self) -> None:
        self.redo_steps.append(step := self.undo_steps.pop())
        self._restore(step, step.before)

    def redo(self) -> None:
        self.undo_steps.append(step := self.redo_steps.pop())
        self._restore(step, step.after)

    def follow_result(self, edit: Edit) -> None:
        """The user has typed in the result. Sentences that the edit runs across become one."""
        indices = self.overlapping(edit.start, edit.end, in_result=True) or self._joined_by(edit)
        first, last = edit.start, edit.end
        if indices:
            first = min(first, self.result_span(indices[0]).start)
            last = max(last, self.result_span(indices[-1]).end)
        start, end = first - self.offset(indices.start), last - self.offset(indices.stop)
        source = self.original.mirror.text(start, end)
        is_one = len(indices) == 1 and self.source_span(indices[0]) == Span(start, end)
        sentence = self.sentences[indices[0]] if is_one else Sentence(source, source)
        typed = sentence.worded(self.result.mirror.text(first, last + edit.shift))
        before = self.placed(self._within(start, end))
        self.adopt(indices, Placed(start, end, typed))
        self._add_step(start, end, before, is_typed=True)

    def follow_edits(self, edits: Sequence[Edit]) -> None:
        """The original has been edited. Its new words stand in the result as they are."""
        self._forget_steps()  # so that the result's steps are always later than the original's
        whole, size = covering(edits), self.original.document().characterCount()
        reached = self.placed(self.overlapping(whole.start, whole.end))
        is_new_text, added = len(edits) == 1 and (whole.start, whole.added) == (0, size - 1), []
        if is_new_text:  # Nothing that was typed in the old one's result belongs in it.
            reached = self.everything()
            added = [self._take_out(index) for index in self.find(lambda each: not each.source)]
        self._set_aside.extend(removed := self.follow_original(edits))
        if is_new_text:
            self._set_aside.clear()
        self._restore_removals(size)
        if any(sentence.source.strip() for sentence in removed):
            gone = set(map(id, removed + added))
            placed = [each for each in reached if id(each.sentence) in gone]
            self._removals.append(_Removal(size - whole.shift, placed))
        start, end = max(whole.start - _CONTEXT, 0), whole.start + whole.added + _CONTEXT
        for index in reversed(self.in_original(start, end)):
            if not self._stands_alone(self.source_span(index), self.sentences[index]):
                self._set_aside.append(self._take_out(index))
        for sentence in list(self._set_aside):
            if sentence.source.strip() and self._bring_back(sentence, start, end):
                self._set_aside.remove(sentence)

    def _restore_removals(self, size: int) -> None:
        """Undoing an edit brings back all that it removed, however many sentences those were."""
        read = self.original.mirror.text
        for removal in reversed([each for each in self._removals if each.size == size]):
            if all(
                read(start, end) == sentence.source and not self.overlapping(start, end)
                for start, end, sentence in removal.placed
            ):
                self._removals.remove(removal)
                for start, end, sentence in removal.placed:
                    self.add(Span(start, end), sentence)
                    if sentence in self._set_aside:
                        self._set_aside.remove(sentence)

    def _bring_back(self, sentence: Sentence, start: int, end: int) -> bool:
        start = max(start - length(sentence.source), 0)
        text = self.original.mirror.text(start, end + length(sentence.source))
        if (found := text.find(sentence.source)) < 0:
            return False
        first = Positions(text, start).of(found)
        span = Span(first, first + length(sentence.source))
        return not self.overlapping(span.start, span.end) and self.add(span, sentence) is not None

    def _take_out(self, index: int) -> Sentence:
        sentence, (start, end, _) = self.sentences[index], self.source_span(index)
        self.put(range(index, index + 1), start, end, [])
        return sentence

    def _stands_alone(self, span: Span, sentence: Sentence) -> bool:
        """False if words typed beside the sentence have made it a part of a longer one."""
        read = self.original.mirror.text
        before, after = read(span.start - _CONTEXT, span.start), read(span.end, span.end + _CONTEXT)
        now = joins(before, sentence.source, after)
        return all(was or not is_joined for was, is_joined in zip(sentence.joins, now, strict=True))

    def _joined_by(self, edit: Edit) -> range:
        """For an edit outside every sentence: the neighbour that it continues, if there is one."""
        typed = self.result.mirror.text(edit.start, edit.start + edit.added)
        near = self.in_result(edit.start, edit.end)
        for index in near:
            if self.sentences[index].is_own and not self.sentences[index].source.strip():
                return range(index, index + 1)
        for index in near if edit.start == edit.end else ():
            is_at_end = self.result_span(index).end == edit.start
            if continues(self.sentences[index].text, typed) if is_at_end else "\n" not in typed:
                return range(index, index + 1)
        return self.overlapping(edit.start, edit.end, in_result=True)

    def _within(self, start: int, end: int) -> range:
        """The sentences that overlap this stretch, with any that were typed at its very ends."""
        near, overlapping = self.in_original(start, end), self.overlapping(start, end)
        inside = [i for i in near if i in overlapping or not self.sentences[i].source]
        return range(inside[0], inside[-1] + 1) if inside else overlapping

    def _add_step(self, start: int, end: int, before: list[Placed], *, is_typed: bool) -> None:
        last = self.undo_steps[-1] if self.undo_steps and not self.redo_steps else None
        if is_typed and last and last.is_typed and (last.start, last.end) == (start, end):
            before = self.undo_steps.pop().before
        after = self.placed(self._within(start, end))
        self.undo_steps.append(_Step(start, end, before, after, is_typed))
        self.redo_steps.clear()

    def _restore(self, step: _Step, placed: list[Placed]) -> None:
        indices = self._within(step.start, step.end)
        self.put(indices, *_hull(step.start, step.end, self.placed(indices)), placed)
        self.current = indices.start if placed and self.current is not None else None

    def _forget_steps(self) -> None:
        self.undo_steps.clear()
        self.redo_steps.clear()


def is_same_style(one: Options, other: Options) -> bool:
    return (one.style, one.model) == (other.style, other.model)


def joins_in(text: str, start: int, end: int) -> tuple[bool, bool]:
    return joins(
        text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]
    )


def _hull(start: int, end: int, placed: Sequence[Placed]) -> tuple[int, int]:
    return (min(start, placed[0].start), max(end, placed[-1].end)) if placed else (start, end)
