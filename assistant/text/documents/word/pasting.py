"""Carries formatting, links, notes and comments along with sentences that were cut and pasted."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from assistant.text.alignment import Pair
from assistant.text.documents.word import formatting
from assistant.text.documents.word.names import BOOKMARKS, COMMENT_MARKS, ID, Element, is_line_break
from assistant.text.documents.word.pieces import Paragraph, Piece, State, Unit
from assistant.text.documents.word.revising import revise
from assistant.text.documents.word.stretch import Stretch, closes, is_content, opens
from assistant.text.moves import Excerpt, find_moves
from assistant.text.outline import Entry, Role, group_paragraphs, pair_paragraphs

_RANGES = BOOKMARKS | COMMENT_MARKS


@dataclass
class Transfers:
    """The paragraphs of one story from which text went to another, and what came from another."""

    sources: set[Element] = field(default_factory=set)
    arrivals: dict[Excerpt, list[Piece]] = field(default_factory=dict)


class Pasting:
    """`old` and `new` are the paragraphs without the text that moved, which `pasted` puts back."""

    def __init__(self, old: Sequence[Paragraph], new: Sequence[str], transfers: Transfers) -> None:
        self.old, self.new = list(old), list(new)
        # For a new paragraph, what is pasted at each offset of its remaining text.
        self.arrivals: dict[int, list[tuple[int, list[Piece]]]] = {}
        # For a new paragraph that was pasted whole, the one whose format it takes.
        self.formats: dict[int, Element] = {}

        outline = _outline(old)
        grouped = group_paragraphs(outline, new)
        self._in_cells = {
            j for g in grouped if g.old and old[g.old[0]].role is Role.CELL for j in g.new
        }
        moves = find_moves([entry.text for entry in outline], new, grouped)
        cuts: dict[int, list[Excerpt]] = defaultdict(list)
        for move in moves:
            cuts[move.cut.paragraph].append(move.cut)
        self.sources = {*cuts, *(i for i, p in enumerate(old) if p.element in transfers.sources)}
        lifted: dict[Excerpt, list[Piece]] = defaultdict(list)
        for index, excerpts in cuts.items():
            self.old[index] = replace(old[index], pieces=lift(old[index], excerpts, lifted))

        pastes = dict(transfers.arrivals)
        for cut, paste in moves:
            source = old[cut.paragraph]
            pastes[paste] = pasted_as(replace(source, pieces=lifted[cut]), paste.of(new))
            if source.role is not Role.CELL and not self.old[cut.paragraph].text.strip():
                self.formats.setdefault(paste.paragraph, source.element)
        removed: Counter[int] = Counter()
        for paste in sorted(pastes):
            index, text = paste.paragraph, "".join(piece.text for piece in pastes[paste])
            at = paste.start - removed[index]
            is_in_order = at >= self.arrivals.get(index, [(0, [])])[-1][0]
            # A transfer was found in the whole text, and may overlap a move that is found here.
            if is_in_order and self.new[index].startswith(text, at):
                removed[index] += len(text)
                self.new[index] = self.new[index][:at] + self.new[index][at + len(text) :]
                self.arrivals.setdefault(index, []).append((at, pastes[paste]))

    def pairs(self) -> list[Pair]:
        """A paragraph that moved whole has no partner. A cell stays where it is."""
        olds = [
            i
            for i, paragraph in enumerate(self.old)
            if i not in self.sources or paragraph.text.strip() or paragraph.role is Role.CELL
        ]
        news = [j for j, text in enumerate(self.new) if text.strip() or j in self._in_cells]
        paired = pair_paragraphs(_outline(self.old[i] for i in olds), [self.new[j] for j in news])
        return [(olds[i], news[j]) for i, j in paired]

    def pasted(self, draft: list[Piece], indices: Iterable[int]) -> list[Piece]:
        """The pieces of the new paragraphs at `indices`, with what was pasted into them."""
        waiting: deque[tuple[int, list[Piece]]] = deque()
        start = 0
        for index in indices:
            waiting += ((start + at, pieces) for at, pieces in self.arrivals.get(index, ()))
            start += len(self.new[index]) + 1
        if not waiting:
            return draft
        result: list[Piece] = []
        at = 0
        for whole in draft:
            for piece in (whole._replace(text=each) for each in whole.shown or [whole.text]):
                is_next = piece.shown or (opens(piece) and piece.state is not State.DELETED)
                while is_next and waiting and waiting[0][0] <= at:
                    result += waiting.popleft()[1]
                result.append(piece)
                at += len(piece.shown)
        return result + [piece for _, pieces in waiting for piece in pieces]


def _outline(paragraphs: Iterable[Paragraph]) -> list[Entry]:
    return [Entry(paragraph.text, paragraph.role) for paragraph in paragraphs]


def pasted_as(excerpt: Paragraph, text: str) -> list[Piece]:
    """The pieces of what was cut, as insertions, with any rewording that makes it `text`."""
    return list(_copied(revise([excerpt], text, keep_anchors=True)[:-1]))


def lift(
    paragraph: Paragraph, cuts: Sequence[Excerpt], lifted: dict[Excerpt, list[Piece]]
) -> list[Piece]:
    """The paragraph's pieces, with those of each cut deleted and added to `lifted`."""
    stretch = Stretch([paragraph])
    text = stretch.text
    inside = {at: cut for cut in cuts for at in range(cut.start, cut.end)}

    def cut_of_unit(unit: Unit) -> Excerpt | None:
        found = {inside.get(at) for at in stretch.units[unit] if not text[at].isspace()}
        return found.pop() if len(found) == 1 and unit.is_whole else None

    def cut_of(anchor: Piece, at: int) -> Excerpt | None:
        left, right = inside.get(at - 1), inside.get(at)
        if anchor.unit and anchor.unit in stretch.units:
            return cut_of_unit(anchor.unit)
        if anchor.state is State.DELETED or (anchor.unit and not anchor.unit.is_whole):
            return None
        if anchor.unit:  # a field that shows no text, whose marks must not be parted
            return (left or right) if left == right or at in (0, len(text)) else None
        if not (is_content(anchor) or anchor.tag in _RANGES):
            return left if left == right and is_line_break(anchor.element) else None
        if closes(anchor) or at == len(text):
            return left
        return right if opens(anchor) or at == 0 or left == right else None

    placed: list[tuple[Piece, Excerpt | None]] = []
    for at in range(len(text) + 1):
        placed += ((anchor, cut_of(anchor, at)) for anchor in stretch.anchors.get(at, ()))
        if at < len(text):
            placed.append((stretch.owners[at]._replace(text=text[at]), inside.get(at)))
    ranges: dict[object, list[tuple[Piece, Excerpt | None]]] = defaultdict(list)
    for piece, cut in placed:
        if piece.tag in _RANGES:
            ranges[_range_of(piece)].append((piece, cut))
    pieces: list[Piece] = []
    for piece, cut in placed:
        if cut is None or (piece.tag in _RANGES and not _is_within(ranges[_range_of(piece)], cut)):
            pieces.append(piece)
            continue
        lifted[cut].append(piece)
        if piece.tag not in BOOKMARKS:  # A bookmark's name must not occur twice.
            pieces.append(piece._replace(state=State.DELETED, unit=None))
    return pieces


def _range_of(mark: Piece) -> object:
    return mark.tag in BOOKMARKS, None if mark.element is None else mark.element.get(ID)


def _is_within(marks: Sequence[tuple[Piece, Excerpt | None]], cut: Excerpt) -> bool:
    """Whether both ends of a bookmark or a comment are in the cut."""
    has_both_ends = any(opens(mark) for mark, _ in marks) and any(closes(mark) for mark, _ in marks)
    is_point = len(marks) == 1 and marks[0][0].run is not None
    return (has_both_ends or is_point) and all(own == cut for _, own in marks)


def _copied(pieces: Iterable[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        if piece.state is not State.DELETED:
            state = State.KEPT if piece.tag in BOOKMARKS else State.INSERTED
            yield formatting.formatted(piece.text, piece)._replace(
                element=piece.element, state=state
            )
