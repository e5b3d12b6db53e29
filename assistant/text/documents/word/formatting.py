"""Chooses the piece whose formatting new text takes."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from assistant.text.alignment import MARK
from assistant.text.documents.word.names import ALTERNATIVES, INSERTIONS, R_PR, Element, W, tags
from assistant.text.documents.word.pieces import Kind, Piece, State, Unit
from assistant.text.documents.word.stretch import Stretch

_CONTROLS = tags("sdt sdtContent customXml smartTag")
_EMPHASES = tags("b i u strike dstrike caps smallCaps highlight vertAlign rStyle")
_UNSEEN = tags("lang noProof rPrChange")
_OFF = ("0", "false", "off", "none", "baseline")
_REACH = 400  # characters that are searched for ordinary text


def formatted(text: str, model: Piece) -> Piece:
    # New words must not pass for part of another author's tracked insertion.
    wrappers = tuple(wrapper for wrapper in model.wrappers if wrapper.tag not in INSERTIONS)
    return Piece(text, None, model.run, wrappers, None, State.INSERTED)


def plainest(pieces: Iterable[Piece]) -> Piece:
    """The first of those with the least formatting."""
    return min(pieces, key=_marks)


def usual(letters: Sequence[Piece]) -> Piece:
    """Of those with the least emphasis, one with the commonest look."""
    pieces = {piece.run: piece for piece in letters}
    looks = {run: look(run) for run in pieces}
    counts = Counter(looks[piece.run] for piece in letters)
    return min(pieces.values(), key=lambda piece: (_marks(piece)[0], -counts[looks[piece.run]]))


def base(pieces: Sequence[Piece]) -> Piece:
    """For a new paragraph that is modelled on these pieces."""
    ordinary = [piece for piece in pieces if is_ordinary(piece)]
    return plainest(ordinary) if ordinary else Piece("")


def between(stretch: Stretch, at: int, clings_left: bool) -> Piece:
    """For text that replaces nothing: emphasis, links and code do not spread to it."""
    sides = stretch.owners[max(at - 1, 0) : at + 1]
    if len(sides) == 2 and sides[0].unit and sides[0].unit is sides[1].unit:
        return sides[0]
    ordinary = [side for side in sides if is_ordinary(side)]
    if ordinary:
        return plainest(ordinary if clings_left else ordinary[::-1])
    return _nearby(stretch, at)


def replaced(stretch: Stretch, places: range, gone: Collection[Unit]) -> list[Piece]:
    """For text that replaces the characters at `places`: those that can lend their formatting."""
    at = places.start
    owners = [stretch.owners[place] for place in places if not stretch.text[place].isspace()]
    units = {owner.unit for owner in owners}
    if len(units) == 1 and (unit := units.pop()) and unit.kind is not Kind.OBJECT:
        return [_nearby(stretch, at)] if unit in gone else owners
    ordinary = [owner for owner in owners if is_ordinary(owner)]
    return ordinary or [between(stretch, at, clings_left=True)]


def controls(piece: Piece) -> tuple[Element, ...]:
    """The content controls and the like that hold it."""
    return tuple(wrapper for wrapper in piece.wrappers if wrapper.tag in _CONTROLS)


def _nearby(stretch: Stretch, at: int) -> Piece:
    before, after = stretch.owners[max(at - _REACH, 0) : at], stretch.owners[at : at + _REACH]
    found = next((owner for owner in (*before[::-1], *after) if is_ordinary(owner)), Piece(""))
    sides = [controls(side) for side in (*before[-1:], after[0])]
    return found._replace(wrappers=sides[0] if sides[0] == sides[-1] else (), unit=None)


def is_free(piece: Piece) -> bool:
    """Whether it is outside any link, field, code, quotation or struck text."""
    return piece.unit is None or piece.unit.kind is Kind.REVISION


def is_ordinary(piece: Piece) -> bool:
    # Word sets an emoji in a font of its own.
    return is_free(piece) and piece.shown not in ("", MARK) and piece.tag != ALTERNATIVES


def look(run: Element | None) -> frozenset[str]:
    """Equal for runs that Word keeps apart only for its spelling checker and its history."""
    return frozenset(f"{each.tag}{sorted(each.attrib.items())}" for each in _shown(run))


def _shown(run: Element | None) -> list[Element]:
    properties = None if run is None else run.find(R_PR)
    return [] if properties is None else [each for each in properties if each.tag not in _UNSEEN]


def _marks(piece: Piece) -> tuple[int, int]:
    """Some programs write "not bold" on every ordinary run, so a count alone would not do."""
    shown = _shown(piece.run)
    emphases = sum(each.tag in _EMPHASES and each.get(W + "val") not in _OFF for each in shown)
    return emphases, len(shown)
