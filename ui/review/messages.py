"""What the result view says: in place of a result, below one, and about one sentence."""

from assistant.results import Progress
from assistant.text.segments.left_alone import Reason
from assistant.workers.messages import Crashed, Failed, Finished, Outcome, Stopped
from ui.review.rewriting import Phase, Rewriting
from ui.review.sentence import Decision, Sentence, Status
from ui.wording import count, download_offer, sentence, warning_in_words


def in_place_of_result(rewriting: Rewriting) -> tuple[str, str] | None:
    """A title and a body, for when there is something to say and no result to show."""
    if rewriting.phase is Phase.ASKING and rewriting.download:
        return "Download the models?", "\n\n".join(download_offer(rewriting.download))
    if rewriting.phase is Phase.INSTALLING:
        return "Getting the models", "You can keep writing. The rewrite will follow."
    if rewriting.review or rewriting.is_set_aside:
        return None
    match rewriting.outcome:
        case Finished():
            return "Nothing to rewrite", "No sentences of yours were found here."
        case Stopped():
            return "Stopped", "Your text is as you left it."
        case Failed() | Crashed():
            return "The rewrite did not finish", ""
    return None


def status_of(rewriting: Rewriting) -> str:
    if rewriting.progress:
        return _progress(rewriting.progress, is_counted=rewriting.phase is Phase.REWRITING)
    if not (review := rewriting.review) or rewriting.phase is not Phase.IDLE:
        return ""
    if rewriting.outcome != Finished():
        return "Not finished. The rest is as you wrote it."
    if rewriting.is_outdated:
        return "Your text has changed. Rewrite again to update this."
    if review.counts[Status.LEFT_ALONE] == len(review.sentences):
        return "All of it was left alone. Click to see why."
    if not (changed := review.changed):
        return "Nothing was changed."
    return f"{count(changed, 'sentence')} changed. Click one for alternatives."


def problem_of(outcome: Outcome | None) -> str:
    match outcome:
        case Failed(message):
            return sentence(message)
        case Crashed(message):
            return f"{sentence(message)} Your text is safe. Rewrite again to restart it."
    return ""


def title_of_sentence(shown: Sentence) -> str:
    if shown.status is Status.LEFT_ALONE:
        return "Left alone"
    if shown.status is Status.DOUBTFUL:
        return "Check this sentence"
    if shown.decision is Decision.EDITED:
        return "Your own wording"
    if shown.decision is Decision.KEPT:
        return "Kept as you wrote it"
    if shown.text == shown.source and not shown.warnings:
        return "No change was needed"
    return "Choose a wording" if shown.candidates else "Left as you wrote it"


def reasons(shown: Sentence) -> str:
    """Why it is doubtful or was left alone, or nothing."""
    subject = "Your wording" if shown.decision is Decision.EDITED else "The rewrite"
    warnings = () if shown.is_approved else shown.warnings
    words = [warning_in_words(warning, subject) for warning in warnings]
    if any(warning.message == Reason.QUOTED.value for warning in warnings):
        words.append("To rewrite it anyway, select it in your text and press Rewrite.")
    return " ".join(words)


def _progress(progress: Progress, *, is_counted: bool) -> str:
    activity = progress.activity[:1].upper() + progress.activity[1:]
    if is_counted and progress.total > 1:
        return f"{activity} sentence {progress.done + 1:,} of {progress.total:,}…"
    share = min(progress.done / progress.total, 1) if progress.total else 0
    return f"{activity}… {share:.0%}" if share else f"{activity}…"
