"""Finds text that was moved between the body, a text box and a note, with what it takes along."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace

from assistant.text.alignment import Group
from assistant.text.documents.word.names import RELATIONSHIP, Element, tags
from assistant.text.documents.word.parts import Parts
from assistant.text.documents.word.pasting import Transfers, lift, pasted_as
from assistant.text.documents.word.pieces import Piece
from assistant.text.documents.word.stories import Story
from assistant.text.moves import Excerpt, find_moves

_CARRIED = tags("hyperlink fldSimple")


def find_transfers(
    parts: Parts,
    stories: Sequence[Story],
    new: Sequence[str],
    grouped: Sequence[Group],
    places: Mapping[int, tuple[int, int]],
) -> dict[int, Transfers]:
    """By story. `places` gives each new paragraph's story, and its index within that.

    Notes, comments and pictures stay behind, since Word allows few of them outside the body.
    """
    old = [(number, each) for number, story in enumerate(stories) for each in story.paragraphs]
    found: dict[int, Transfers] = defaultdict(Transfers)
    for cut, paste in find_moves([each.whole_text for _, each in old], new, grouped):
        (origin, paragraph), (target, index) = old[cut.paragraph], places[paste.paragraph]
        if origin == target:
            continue
        initial = paragraph.drop_cap.pieces if paragraph.drop_cap else []
        source = replace(paragraph, pieces=[*initial, *paragraph.pieces])
        lifted: dict[Excerpt, list[Piece]] = defaultdict(list)
        lift(source, [cut], lifted)
        kept = [piece for piece in lifted[cut] if piece.text or piece.unit]
        pieces = pasted_as(replace(source, pieces=kept), paste.of(new))
        relinked = _relinked(parts, pieces, stories[origin].part, stories[target].part)
        found[origin].sources.add(paragraph.element)
        found[target].arrivals[paste._replace(paragraph=index)] = list(relinked)
    return found


def _relinked(parts: Parts, pieces: Sequence[Piece], origin: str, target: str) -> Iterator[Piece]:
    """Each part of the file has its own list of the addresses of its links."""
    copies: dict[Element, Element] = {}
    for piece in pieces:
        wrappers = [wrapper for wrapper in piece.wrappers if wrapper.tag in _CARRIED]
        for wrapper in wrappers:
            if wrapper not in copies:
                copies[wrapper] = copy(wrapper)
                if origin != target and (link := wrapper.get(RELATIONSHIP)):
                    copies[wrapper].set(RELATIONSHIP, parts.copy_link(link, origin, target))
        yield piece._replace(wrappers=tuple(map(copies.__getitem__, wrappers)))
