"""Chooses the piece whose formatting new text takes."""

from collections.abc import Collection, Iterable, Sequence

from assistant.documents.word.names import INSERTIONS, R_PR, Element, tags
from assistant.documents.word.pieces import MARK, Kind, Piece, State, Unit
from assistant.documents.word.stretch import Stretch

_CONTROLS = tags("sdt sdtContent customXml smartTag")
_REACH = 400  # characters that are searched for ordinary text


def formatted(text: str, model: Piece) -> Piece:
    # New words must not pass for part of another author's tracked insertion.
    wrappers = tuple(wrapper for wrapper in model.wrappers if wrapper.tag not in INSERTIONS)
    return Piece(text, None, model.run, wrappers, None, State.INSERTED)


def plainest(pieces: Iterable[Piece]) -> Piece:
    """The first of those with the least formatting."""
    return min(pieces, key=_marks)


def base(pieces: Sequence[Piece]) -> Piece:
    """For a new paragraph that is modelled on these pieces."""
    ordinary = [piece for piece in pieces if _is_ordinary(piece)]
    return plainest(ordinary) if ordinary else Piece("")


def between(stretch: Stretch, at: int, clings_left: bool) -> Piece:
    """For text that replaces nothing: emphasis, links and code do not spread to it."""
    sides = stretch.owners[max(at - 1, 0) : at + 1]
    if len(sides) == 2 and sides[0].unit and sides[0].unit is sides[1].unit:
        return sides[0]
    ordinary = [side for side in sides if _is_ordinary(side)]
    if ordinary:
        return plainest(ordinary if clings_left else ordinary[::-1])
    return _nearby(stretch, at)


def replaced(
    stretch: Stretch, places: Sequence[int], at: int, gone: Collection[Unit]
) -> list[Piece]:
    """For text that replaces the characters at `places`: those that can lend their formatting."""
    owners = [stretch.owners[place] for place in places if not stretch.text[place].isspace()]
    units = {owner.unit for owner in owners}
    if len(units) == 1 and (unit := units.pop()) and unit.kind is not Kind.OBJECT:
        return [_nearby(stretch, at)] if unit in gone else owners
    ordinary = [owner for owner in owners if _is_ordinary(owner)]
    return ordinary or [between(stretch, at, clings_left=True)]


def controls(piece: Piece) -> tuple[Element, ...]:
    """The content controls and the like that hold it."""
    return tuple(wrapper for wrapper in piece.wrappers if wrapper.tag in _CONTROLS)


def _nearby(stretch: Stretch, at: int) -> Piece:
    before, after = stretch.owners[max(at - _REACH, 0) : at], stretch.owners[at : at + _REACH]
    found = next((owner for owner in (*before[::-1], *after) if _is_ordinary(owner)), Piece(""))
    sides = [controls(side) for side in (*before[-1:], after[0])]
    return found._replace(wrappers=sides[0] if sides[0] == sides[-1] else (), unit=None)


def _is_ordinary(piece: Piece) -> bool:
    is_free = piece.unit is None or piece.unit.kind is Kind.REVISION
    return is_free and piece.text not in ("", MARK)


def _marks(piece: Piece) -> int:
    properties = None if piece.run is None else piece.run.find(R_PR)
    return 0 if properties is None else len(properties)
