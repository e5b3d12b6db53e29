"""Applies the glossary and the US or UK spelling to one text's masked segments."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from assistant.rewriting.conventions import spelling
from assistant.rewriting.conventions.replacing import Edit, Replacer, article_edits
from assistant.text.glossary import Glossary, folded, tidy
from assistant.text.segments.fitting import Place
from assistant.text.segments.prose import PLACEHOLDER
from assistant.text.segments.protected import HIDDEN, Span, hide
from assistant.text.segments.segment import Segment
from assistant.text.segments.terms import Terms
from assistant.text.words.wording import opens_sentence

_BARE_PIPE = re.compile(r"(?<!\\)\|")


@dataclass(frozen=True)
class Replaced:
    """A glossary replacement that was made in a segment, at `masked[start:end]`."""

    start: int
    end: int
    words: str  # as they would be in mid-sentence


class Conventions:
    def __init__(self, glossary: Glossary, setting: str, segments: Iterable[Segment]) -> None:
        """`segments` are those of the whole text, which shows the writer's own spelling."""
        self._follows_writer = setting == "auto"
        self._replacer = Replacer(glossary)
        rules = glossary.replacements
        self._listed = Terms([*glossary.terms, *(w for r in rules for w in (r.old, r.new))])
        prose = (self._unlisted(segment.masked) for segment in segments if segment.english)
        self._changes = spelling.spelled(setting, prose)
        self.identity = hash((glossary, setting, frozenset(self._changes.items())))

    def replaced(self, segment: Segment) -> tuple[Segment, list[Replaced]]:
        """`segment` as if the writer had typed the replacements, and where they are."""
        view = view_of(segment.masked)
        edits: list[Edit] = []
        made = []
        for (start, end, new), rule in self._replacer.find(view):
            if segment.fit.place is Place.CELL:
                new = _BARE_PIPE.sub(r"\\|", new)
            edits += _after(edits, article_edits(view, (start, end, new)))
            at = start + sum(len(text) - (stop - first) for first, stop, text in edits)
            is_opening = opens_sentence(view, start) and new[1:] == tidy(rule.new)[1:]
            made.append(Replaced(at, at + len(new), tidy(rule.new) if is_opening else new))
            edits.append((start, end, new))
        return edited(segment, edits), made

    def respelled(self, segment: Segment) -> Segment:
        """`segment` in the chosen spelling, with nothing else changed."""
        if self._follows_writer or not segment.english:
            return segment
        return edited(segment, self._respellings(segment.masked, self._changes))

    def conform(self, draft: str, source: Segment, made: Sequence[Replaced]) -> str:
        """The model's masked rewrite of `source`, in the right spelling and words."""
        changes = self._changes
        if self._follows_writer:
            typed = spelling.variants_in(self._unlisted(source.masked))
            changes = {**changes, **spelling.as_typed(typed)}
        draft = applied(draft, self._respellings(draft, changes))
        view = view_of(draft)
        edits: list[Edit] = []
        for edit, _ in self._replacer.find(view, {folded(each.words) for each in made}):
            edits += [*_after(edits, article_edits(view, edit)), edit]
        return applied(draft, edits)

    def _respellings(self, masked: str, changes: Mapping[str, str]) -> list[Edit]:
        return list(spelling.respellings(self._unlisted(masked), changes))

    def _unlisted(self, masked: str) -> str:
        """`masked` with the glossary's words hidden too, since they are never respelled."""
        view = view_of(masked)
        return hide(view, (Span(o.start, o.end, "code") for o in self._listed.find(view)))


def applied(text: str, edits: Iterable[Edit]) -> str:
    """`edits` are in order and do not overlap."""
    pieces: list[str] = []
    position = 0
    for start, end, new in edits:
        pieces += (text[position:start], new)
        position = end
    return "".join(pieces) + text[position:]


def edited(segment: Segment, edits: Sequence[Edit]) -> Segment:
    """`segment` with `edits` made to its masked text. Its spaces and line breaks stay."""
    if not edits:
        return segment
    gaps = list(segment.gaps)
    for start, end, new in reversed(edits):
        first, stop = segment.masked.count(" ", 0, start), segment.masked.count(" ", 0, end)
        spaces = new.count(" ")
        gaps[first:stop] = (gaps[first:stop] + [" "] * spaces)[:spaces]
    return segment.retyped(applied(segment.masked, edits), gaps)


def _after(edits: Sequence[Edit], more: Sequence[Edit]) -> list[Edit]:
    return [edit for edit in more if not edits or edit[0] >= edits[-1][1]]


def view_of(masked: str) -> str:
    """A copy to search in, of the same length, whose placeholders cannot match as words."""
    return PLACEHOLDER.sub(lambda m: (HIDDEN if m[0][0] == "[" else "\u2060") * len(m[0]), masked)
