"""What the panel says when it has no suggestion to show."""

from dataclasses import dataclass

from assistant.workers.messages import Crashed, Failed, Finished, Outcome, Stopped
from ui.review.review import Review
from ui.review.rewriting import Phase, Rewriting
from ui.review.suggestion import Fate
from ui.widgets import keys
from ui.wording import count, download_offer, sentence


@dataclass(frozen=True)
class Message:
    title: str
    body: str = ""


def message_for(rewriting: Rewriting) -> Message:
    match rewriting.phase:
        case Phase.ASKING if rewriting.download:
            return Message("Download the models?", "\n\n".join(download_offer(rewriting.download)))
        case Phase.INSTALLING:
            return Message("Getting the models", "You can keep writing. The rewrite will follow.")
        case Phase.REWRITING if rewriting.glimpse:
            return Message("Rewriting", "Other rewrites are on their way, and may rank higher.")
        case Phase.CHECKING | Phase.REWRITING:
            return Message(
                "Rewriting", "Suggestions appear here as they come. You can keep writing."
            )
    tally = _tally(rewriting.review) if rewriting.review else ""
    match rewriting.outcome:
        case Finished() if rewriting.review and rewriting.review.fates.total():
            return Message("All done", tally)
        case Finished():
            return Message("Nothing to change", tally or "No sentences to rewrite were found.")
        case Stopped():
            return Message("Stopped", tally)
        case Failed() | Crashed():
            return Message("The rewrite did not finish", tally)
    return Message(
        "Say it in any style",
        f"Write the way you talk and pick a style. Press {keys('Ctrl+Return')} to rewrite the "
        f"selection or the whole text, or {keys('Ctrl+Shift+Return')} for one sentence.\n\n"
        "Nothing changes until you choose a rewrite.",
    )


def problem_of(outcome: Outcome | None) -> str:
    match outcome:
        case Failed(message):
            return sentence(message)
        case Crashed(message):
            return f"{sentence(message)} Your text is safe. Rewrite again to restart it."
    return ""


def _tally(review: Review) -> str:
    lines = (
        (review.fates[Fate.ACCEPTED], "rewritten"),
        (review.fates[Fate.REJECTED], "kept as you wrote"),
        (len(review.already_fine), "needed no change"),
        (review.fates[Fate.DROPPED], "left as you edited"),
    )
    return "\n".join(f"{count(number, 'sentence')} {fate}." for number, fate in lines if number)
