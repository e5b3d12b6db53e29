"""What is recorded of one sentence."""

from dataclasses import dataclass

from assistant.userdata.choices.choice import Choice


@dataclass(eq=False)
class Decision:
    made: Choice | None = None  # as the user decided, if that stands and was recorded
    stored: Choice | None = None  # with what they have typed into it since
