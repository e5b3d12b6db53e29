"""How far a text is in one style, in [-1, 1]."""

from dataclasses import dataclass

from assistant.styles.profile import Features, Profile


@dataclass(frozen=True)
class StyleScore:
    """Zero lies midway between the style's examples and the texts they were rewritten from."""

    profile: Profile
    features: Features

    def __call__(self, text: str) -> float:
        return self.profile.head(self.features(text))
