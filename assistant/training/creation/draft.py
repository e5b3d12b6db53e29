"""A style that is not installed yet, and its files."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from assistant.models.adapter import Adapter, save_adapter
from assistant.saving import save_atomically
from assistant.styles.card import CARD_FILE, Card, write_card
from assistant.styles.installing import add_adapter, install, staging
from assistant.styles.pool import Style
from assistant.styles.profile import Profile, save_profile
from assistant.styles.twist.svd import truncated
from assistant.text.examples.pair import Pair
from assistant.training.creation.habits import Habits
from assistant.training.creation.plan import CreationPlan

_EXAMPLE_LENGTH = 70  # characters; about what a card has room for


def card_for(creation: CreationPlan, pairs: Sequence[Pair], habits: Habits) -> Card:
    """Only its example holds any of the user's text, and export leaves that out."""
    things = "pairs" if creation.selection.pairs else "sample sentences"
    example = min(
        (pair for pair in pairs if pair.source != pair.target),
        key=lambda pair: abs(max(len(pair.source), len(pair.target)) - _EXAMPLE_LENGTH),
    )
    return Card(
        description=creation.description or f"Made from {len(pairs):,} {things}.",
        example=example,
        may_change=habits.may_change,
        informal=habits.informal,
        data=f"{len(pairs):,} {things}, given by its maker, on a merge of other styles.",
        terms="Its maker's, and those of the styles that it started from.",
        pet_phrases=habits.pet_phrases,
    )


@dataclass(frozen=True)
class PendingStyle:
    name: str
    base: str
    card: Card
    profile: Profile
    adapter: Adapter

    @contextmanager
    def staged(self) -> Iterator[Style]:
        """Saves it in a hidden folder, to rewrite with. That is erased unless it is installed."""
        rank = max(len(factors.down) for factors in self.adapter.layers.values())
        with staging() as folder:
            style = Style(self.name, self.card, folder, shipped=False)
            save_adapter(truncated(self.adapter, rank), style.adapter_file(self.base))
            save_profile(self.profile, style.profile_file)
            write_card(self.card, folder / CARD_FILE, [self.base])
            yield style


def install_for(creation: CreationPlan, staged: Style, pairs: Sequence[Pair]) -> Style:
    if creation.existing:
        return add_adapter(creation.existing, staged, creation.options.model)
    lines = (json.dumps(asdict(pair), ensure_ascii=False) + "\n" for pair in pairs)
    save_atomically(staged.pairs_file, "".join(lines).encode(), private=True)
    return install(staged.name, staged.folder)
