"""A blend as the window shows it: shares that make 100%, and one strength that scales them all."""

from collections.abc import Mapping
from dataclasses import dataclass

from assistant.styles.pool import format_blend
from ui.names import title_of

MIN_STRENGTH, FULL_STRENGTH, MAX_STRENGTH = 25, 100, 150  # per cent


@dataclass(frozen=True)
class Blend:
    shares: tuple[tuple[str, int], ...] = (("formal", 100),)  # per cent, largest first
    strength: int = FULL_STRENGTH

    @classmethod
    def of(cls, weights: Mapping[str, float]) -> "Blend":
        """The strength is the sum of the weights, so the blend's text is all that is stored."""
        strength = round(100 * sum(weights.values()))
        return cls(shares_of(weights), min(max(strength, MIN_STRENGTH), MAX_STRENGTH))

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.shares]

    @property
    def text(self) -> str:
        """As `--style` takes it."""
        return format_blend((name, share * self.strength / 10_000) for name, share in self.shares)

    @property
    def title(self) -> str:
        if len(self.shares) == 1:
            return title_of(self.names[0])
        return " + ".join(f"{title_of(name)} {share}%" for name, share in self.shares)

    @property
    def title_with_strength(self) -> str:
        is_full = self.strength == FULL_STRENGTH
        return self.title if is_full else f"{self.title}, strength {self.strength}%"


def shares_of(weights: Mapping[str, float]) -> tuple[tuple[str, int], ...]:
    """Whole per cents that sum to 100, by the largest remainders. One that comes to 0 goes."""
    total = sum(weights.values())
    exact = {name: round(100 * weight / total, 6) for name, weight in weights.items() if weight}
    shares = {name: int(share) for name, share in exact.items()}
    shortest = sorted(exact, key=lambda name: shares[name] - exact[name])
    for name in shortest[: 100 - sum(shares.values())]:
        shares[name] += 1
    return tuple(sorted(((n, s) for n, s in shares.items() if s), key=lambda part: -part[1]))
