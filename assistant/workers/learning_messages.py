"""The requests about training on the user's choices."""

from dataclasses import dataclass

from assistant.userdata.options import Options


@dataclass(frozen=True)
class CheckTraining:
    """Fails if the choices are too few. The answers are a `TuningEstimate` and any `Download`."""

    options: Options


@dataclass(frozen=True)
class Train:
    """The answers are a `TuningEstimate`, then `Progress`, and last a `TuningOutcome`.

    Missing models are installed only with `download`, when the user has agreed to it.
    """

    options: Options
    download: bool = False


LearningRequest = CheckTraining | Train
