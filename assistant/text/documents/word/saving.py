"""Divides an edited text among a Word file's stories, and writes each into its part."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from assistant.text.alignment import Group, likeness, stems
from assistant.text.documents.word import notes
from assistant.text.documents.word.editing import add_empty_paragraphs, apply_text
from assistant.text.documents.word.moving import move_blocks
from assistant.text.documents.word.names import ID, NOTE_REFERENCES, is_deleted
from assistant.text.documents.word.package import Package
from assistant.text.documents.word.parts import Parts
from assistant.text.documents.word.pasting import Transfers
from assistant.text.documents.word.reading import Reader
from assistant.text.documents.word.revisions import Revisions
from assistant.text.documents.word.stories import Story, outline_of, read_stories
from assistant.text.documents.word.transfers import find_transfers
from assistant.text.moves import moved_units
from assistant.text.outline import SPLIT_SHARE, Outline, group_paragraphs, story_of

_RELATED = 0.2  # the least likeness of a paragraph to the one that it is an edit of


@dataclass
class NewText:
    """What a whole file, or one of its stories, is to hold."""

    paragraphs: list[str] = field(default_factory=list)
    empty_before: dict[int, int] = field(default_factory=dict)  # how many, by a paragraph's index
    reworded: Collection[str] | None = None  # as in `Document.encode`
    transfers: Transfers = field(default_factory=Transfers)


def saved(package: Package, new: NewText, track_changes: bool) -> bytes:
    """The file with `new` in place of its own text."""
    parts, strays = _edited(package, new, track_changes, ())
    if strays:
        parts, _ = _edited(package, new, track_changes, strays)
    return parts.encode()


def write_stories(
    parts: Parts,
    reader: Reader,
    stories: Sequence[Story],
    texts: Sequence[NewText],
    track_changes: bool,
) -> None:
    """Give each story its text among `texts`. A note that gets no paragraph is deleted."""
    before = notes.references(parts)
    revisions = cache(lambda part: Revisions(parts.edit(part)))
    work = list(zip(stories, texts, strict=True))
    emptied = {
        story.reference for story, text in work[1:] if not (text.paragraphs or story.is_text_box)
    }
    edited: dict[str, Revisions] = {}
    # Backwards, so that a text box is finished before the paragraph that holds it is copied.
    for story, text in reversed(work):
        old, new = story.paragraphs, text.paragraphs
        loses_notes = bool(emptied) and story.part == parts.main and not story.is_text_box
        is_same = [paragraph.whole_text for paragraph in old] == new and not text.empty_before
        if story.reference in emptied or (is_same and not loses_notes):
            continue
        edited[story.part] = own = revisions(story.part)
        if move_blocks(story.container, old, new, own if track_changes else None):
            old, _ = reader.read(story.container)
        apply_text(story.container, old, new, own, emptied, text.transfers, text.reworded)
        if text.empty_before:
            add_empty_paragraphs(reader.read(story.container)[0], text.empty_before, own)
        story.update_fallback()
    if track_changes:
        notes.duplicate_moved(parts)
    else:
        for each in edited.values():
            each.accept()
        notes.remove_unreferenced(parts, before)
    for each in edited.values():
        each.number()


def _edited(
    package: Package, new: NewText, track_changes: bool, in_body: Collection[int]
) -> tuple[Parts, set[int]]:
    """Also the new paragraphs that were taken for a note which proved to be deleted."""
    parts = Parts(package)
    reader, stories = read_stories(parts)
    outline = outline_of(stories) if stories[1:] else ()
    grouped = group_paragraphs(outline, new.paragraphs) if outline else []
    numbers, unrelated = _divided(outline, new.paragraphs, grouped)
    texts = [NewText(reworded=new.reworded) for _ in stories]
    places = {}
    for index, paragraph in enumerate(new.paragraphs):
        number = 0 if index in in_body else numbers.get(index, 0)
        at = len(texts[number].paragraphs)
        places[index] = number, at
        texts[number].paragraphs.append(paragraph)
        if index in new.empty_before and (at or not number):
            texts[number].empty_before[at] = new.empty_before[index]
    for number, each in find_transfers(parts, stories, new.paragraphs, grouped, places).items():
        texts[number].transfers = each
    write_stories(parts, reader, stories, texts, track_changes)
    marks = parts.body.iter(*NOTE_REFERENCES) if unrelated else ()
    living = {(mark.tag, mark.get(ID)) for mark in marks if not is_deleted(mark)}
    own = {index: stories[numbers[index]] for index in unrelated}
    return parts, {
        i for i, story in own.items() if not (story.is_text_box or story.reference in living)
    }


def _divided(
    outline: Outline, new: Sequence[str], grouped: Sequence[Group]
) -> tuple[dict[int, int], set[int]]:
    """The story of each new paragraph, and those outside the body that must outlive their note:
    they resemble no old one, or were joined to the paragraph above."""
    old = [entry.text for entry in outline]
    numbers, unrelated, joined = dict[int, int](), set[int](), set[int]()
    deleted: set[str] = set()  # the stems of the paragraphs that are gone from just above
    follows_deletion = False  # from the body
    for group in grouped:
        story = story_of(outline, group)
        before: set[str] = set()
        if not group.is_same(old, new):
            before = stems(" ".join(old[i] for i in group.old))
            after = stems(" ".join(new[j] for j in group.new))
            if (gained := after - before) and len(gained & deleted) >= SPLIT_SHARE * len(gained):
                joined.update(group.new[:1])
            if likeness(before, after) < _RELATED:
                unrelated.update(group.new)
                # It may as well be what is left of the body's end.
                story = 0 if follows_deletion else story
        numbers |= dict.fromkeys(group.new, story)
        deleted = set() if group.new else before
        follows_deletion = not group.new and not outline[group.old[0]].story
    moved = {j: outline[i].story for i, j in moved_units(old, new, grouped)}
    numbers |= _stories_of_moved(moved, numbers, unrelated)
    unrelated -= moved.keys()
    if len(unrelated) == len(new) != len(old):  # The whole text was replaced.
        return {}, set()
    return numbers, {index for index in unrelated | joined if numbers[index]}


def _stories_of_moved(
    moved: Mapping[int, int], numbers: Mapping[int, int], unrelated: Collection[int]
) -> dict[int, int]:
    """A paragraph that moved whole keeps its story, unless it now lies within another.

    A note amid the body's last paragraphs is as it would be had those been moved to the very end.
    """
    staying = [index for index in sorted(numbers) if index not in moved and index not in unrelated]
    last_aside = max((index for index in staying if numbers[index]), default=-1)
    stories = dict(moved)
    for index in moved:
        at = bisect_left(staying, index)
        around = {numbers[each] for each in staying[max(at - 1, 0) : at + 1]}
        around |= set() if at else {0}  # The text starts with the body.
        is_clear = index < last_aside or len(staying) - at > at
        if at < len(staying) and len(around) == 1 and is_clear:
            stories[index] = around.pop()
    return stories
