"""A rewrite whose changes are accepted or rejected one at a time."""

from dataclasses import dataclass

from assistant.text.edits.diff import Change, word_diff


@dataclass(frozen=True)
class Revision:
    """A change that has been decided becomes an unchanged piece, so no other piece moves."""

    pieces: tuple[Change, ...]

    @classmethod
    def between(cls, text: str, proposal: str) -> "Revision":
        return cls(tuple(word_diff(text, proposal)))

    @property
    def text(self) -> str:
        """With the changes that have been accepted."""
        return "".join(piece.before for piece in self.pieces)

    @property
    def proposal(self) -> str:
        """With every change that has not been rejected."""
        return "".join(piece.after for piece in self.pieces)

    @property
    def undecided(self) -> list[int]:
        return [index for index, piece in enumerate(self.pieces) if piece.changed]

    def decide(self, index: int, *, accept: bool) -> "Revision":
        piece = self.pieces[index]
        kept = piece.after if accept else piece.before
        return Revision((*self.pieces[:index], Change(kept, kept), *self.pieces[index + 1 :]))
