"""Forget Everything: asks, erases, and offers to remove the adapters that were learned."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from assistant.styles.versions import forget_learned, learned_styles
from assistant.userdata.choices.forgetting import forget_everything
from ui import questions
from ui.names import title_of
from ui.review.recording import Recording
from ui.wording import count, sentence


def forget(parent: QWidget, recording: Recording, tell: Callable[[str], object]) -> None:
    def fail(problem: str) -> None:
        questions.tell(parent, sentence(problem))

    def erase() -> tuple[int, list[str]]:
        return forget_everything(recording.store), learned_styles()

    def offer_adapters(outcome: tuple[int, list[str]]) -> None:
        erased, styles = f"Erased {count(outcome[0], 'choice')}.", outcome[1]
        tell(erased)
        question = (
            f"{erased} What {', '.join(map(title_of, styles))} learned from your choices is still "
            "in adapters, which may repeat your wording. Remove those too?"
        )
        if styles and questions.ask(parent, question, "&Keep", destructive="&Remove") == "Remove":
            recording.write(forget_learned, lambda _: tell(f"{erased} Removed the adapters."), fail)

    question = "Erase every recorded choice from this computer? This cannot be undone."
    if questions.confirm(parent, question, "&Forget Everything"):
        recording.start_afresh()
        recording.write(erase, offer_adapters, fail)
