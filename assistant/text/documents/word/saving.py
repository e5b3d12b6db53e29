"""Divides an edited text among a Word file's stories, and writes each into its part."""

from collections.abc import Collection, Sequence
from functools import cache

from assistant.text.alignment import likeness, stems
from assistant.text.documents.word import notes
from assistant.text.documents.word.editing import apply_text
from assistant.text.documents.word.moving import move_blocks
from assistant.text.documents.word.names import ID, NOTE_REFERENCES, is_deleted
from assistant.text.documents.word.package import Package
from assistant.text.documents.word.parts import Parts
from assistant.text.documents.word.reading import Reader
from assistant.text.documents.word.revisions import Revisions
from assistant.text.documents.word.stories import Story, outline_of, read_stories
from assistant.text.moves import moved_units
from assistant.text.outline import Outline, group_paragraphs, story_of

_RELATED = 0.2  # the least likeness of a paragraph to the one that it is an edit of


def saved(package: Package, new: Sequence[str], track_changes: bool) -> bytes:
    """The file with the paragraphs `new` in place of its own."""
    parts, strays = _edited(package, new, track_changes, ())
    if strays:
        parts, _ = _edited(package, new, track_changes, strays)
    return parts.encode()


def write_stories(
    parts: Parts,
    reader: Reader,
    stories: Sequence[Story],
    texts: Sequence[Sequence[str]],
    track_changes: bool,
) -> None:
    """Give each story its paragraphs among `texts`. A note that gets none is deleted."""
    before = notes.references(parts)
    revisions = cache(lambda part: Revisions(parts.edit(part)))
    work = list(zip(stories, texts, strict=True))
    emptied = {story.reference for story, new in work[1:] if not (new or story.is_text_box)}
    edited: dict[str, Revisions] = {}
    # Backwards, so that a text box is finished before the paragraph that holds it is copied.
    for story, new in reversed(work):
        old = story.paragraphs
        loses_notes = bool(emptied) and story.part == parts.main and not story.is_text_box
        if story.reference in emptied or ([p.whole_text for p in old] == new and not loses_notes):
            continue
        edited[story.part] = own = revisions(story.part)
        if move_blocks(story.container, old, new, own if track_changes else None):
            old, _ = reader.read(story.container)
        apply_text(story.container, old, new, own, emptied)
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
    package: Package, new: Sequence[str], track_changes: bool, in_body: Collection[int]
) -> tuple[Parts, set[int]]:
    """Also the new paragraphs that were taken for a note which proved to be deleted."""
    parts = Parts(package)
    reader, stories = read_stories(parts)
    numbers, unrelated = _divided(outline_of(stories), new) if stories[1:] else ({}, set())
    texts: list[list[str]] = [[] for _ in stories]
    for index, text in enumerate(new):
        texts[0 if index in in_body else numbers.get(index, 0)].append(text)
    write_stories(parts, reader, stories, texts, track_changes)
    marks = parts.body.iter(*NOTE_REFERENCES) if unrelated else ()
    living = {(mark.tag, mark.get(ID)) for mark in marks if not is_deleted(mark)}
    own = {index: stories[numbers[index]] for index in unrelated}
    return parts, {
        i for i, story in own.items() if not (story.is_text_box or story.reference in living)
    }


def _divided(outline: Outline, new: Sequence[str]) -> tuple[dict[int, int], set[int]]:
    """The story of each new paragraph, and those outside the body that resemble no old one."""
    old = [entry.text for entry in outline]
    grouped = group_paragraphs(outline, new)
    numbers, unrelated = dict[int, int](), set[int]()
    follows_deletion = False  # from the body
    for group in grouped:
        story = story_of(outline, group)
        if not group.is_same(old, new):
            before, after = " ".join(old[i] for i in group.old), " ".join(new[j] for j in group.new)
            if likeness(stems(before), stems(after)) < _RELATED:
                unrelated.update(group.new)
                # It may as well be what is left of the body's end.
                story = 0 if follows_deletion else story
        numbers |= dict.fromkeys(group.new, story)
        follows_deletion = not group.new and not outline[group.old[0]].story
    for i, j in moved_units(old, new, grouped):
        numbers[j] = outline[i].story
        unrelated.discard(j)
    if len(unrelated) == len(new) != len(old):  # The whole text was replaced.
        return {}, set()
    return numbers, {index for index in unrelated if numbers[index]}
