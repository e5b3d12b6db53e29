"""The requests about training on the user's choices."""

from dataclasses import dataclass

from assistant.userdata.options import Options


@dataclass(frozen=True)
class CheckTraining:
    """Fails if the choices will not do. Else gives a `Forecast`, and a `Download` if one is due."""

    options: Options


@dataclass(frozen=True)
class Train:
    """Gives a `Forecast`, then `Progress` and any `Adjusted`, and ends with a `Verdict`.

    Missing models are installed only with `download`, when the user has agreed to it.
    """

    options: Options
    download: bool = False


LearningRequest = CheckTraining | Train
