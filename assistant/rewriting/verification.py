"""Scores a rewrite and finds its warnings: by rule for what must be exact, and by the verifier
for the rest of its meaning."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from assistant.results import Candidate, Notice
from assistant.rewriting.checks.apologies import dropped_apology
from assistant.rewriting.checks.facts import Analysis, changed_facts
from assistant.rewriting.ranking.policy import StylePolicy
from assistant.rewriting.scores.scorer import Scorer
from assistant.rewriting.scores.verifier import Verdict, Verifier
from assistant.text.segments.protected import find_protected
from assistant.text.words.informal import informal_words
from assistant.text.words.lexicon import expand
from assistant.text.words.line import PLACEHOLDER, Line

# Under these probabilities of a kept meaning, a rewrite gets a warning, and fails.
WARN_BELOW, FAIL_BELOW = 0.3, 0.08
_GRAMMAR_BELOW = 0.15
# The verifier has seen no style that makes these changes, so a card that allows one waives it.
_REVERSALS = frozenset(["negation", "opposite"])


@dataclass(frozen=True)
class Source:
    """A text that is prepared once, for all of its rewrites."""

    typed: str
    analysis: Analysis  # of its masked form, with text-speak spelled out
    originals: Mapping[str, str]  # what each placeholder stands for
    restore: Callable[[str], str]  # turns a masked rewrite into document text


def verified(source: Source, rewrite: str, scorer: Scorer, policy: StylePolicy) -> Candidate:
    """`rewrite` is masked as the source is."""
    claims = policy.claims(source.analysis.masked, rewrite)
    analysis = Analysis(expand(claims))
    verdict = scorer.verifier.meaning(source.analysis.line, analysis.line, policy.may_change)
    kept = verdict.soundness
    warnings = changed_facts(source.analysis, analysis, source.originals, policy.may_change)
    if policy.is_formal and "apology" not in policy.may_change:
        warnings += dropped_apology(source.analysis.line, analysis.line)
    if warnings:
        kept = min(kept, FAIL_BELOW)  # A rule is sure where the verifier may not be.
    elif kept < WARN_BELOW and verdict.kind not in _REVERSALS & policy.may_change:
        warnings = (_meaning_warning(verdict, source, policy),)
    if not policy.informal:
        left = dict.fromkeys(each for each in informal_words(claims) if not policy.lets_stay(each))
        warnings += tuple(Notice("informal", f"still says “{each}”", (), (each,)) for each in left)
    if scorer.inner_product:
        kept = scorer.inner_product(source.typed, source.restore(claims))
    return replace(scorer.scored(source.restore(rewrite), kept), warnings=warnings)


def rechecked(source: str, text: str, scorer: Scorer, policy: StylePolicy) -> Candidate:
    """As `verified`, for two texts as they stand in a document."""
    originals: dict[str, str] = {}
    masked = [" ".join(side.split()) for side in (source, text)]
    kinds = {masked[0][span.start : span.end]: span.kind for span in find_protected(masked[0])}
    # The longest first, since one link may be the start of another.
    for original in sorted(kinds, key=len, reverse=True):
        if not PLACEHOLDER.fullmatch(original):
            placeholder = f"[{kinds[original]}{len(originals) + 1}]"
            originals[placeholder] = original
            masked = [_with_placeholder(side, original, placeholder) for side in masked]
    prepared = Source(source, Analysis(expand(masked[0])), originals, lambda _: text)
    return verified(prepared, masked[1], scorer, policy)


def grammar_warnings(text: Line, verifier: Verifier) -> tuple[Notice, ...]:
    verdict = verifier.grammar(text)
    if verdict.soundness >= _GRAMMAR_BELOW or not (words := verdict.source_words):
        return ()
    return (Notice("grammar", f"may have a mistake at “{words}”", (), (words,)),)


def _with_placeholder(text: str, original: str, placeholder: str) -> str:
    """Not where `original` is only part of a word, as "@sam" is of "@samira"."""
    return re.sub(rf"(?<![^\W_]){re.escape(original)}(?![^\W_])", placeholder, text)


def _meaning_warning(verdict: Verdict, source: Source, policy: StylePolicy) -> Notice:
    """A failure has the kind of the change. A doubt, or a change that the style or the writer's
    sarcasm may call for, has the kind `meaning`."""
    old, new = (
        PLACEHOLDER.sub(lambda match: source.originals.get(match[0], match[0]), words)
        for words in (verdict.source_words, verdict.rewrite_words)
    )
    if verdict.kind == "question":
        message = "may turn a question into a statement"
    elif old.casefold() == new.casefold():
        message = f"may change what is said of “{old}”" if old else "may not mean the same"
    elif old and new:
        message = f"may change “{old}” to “{new}”"
    else:
        message = f"may drop “{old}”" if old else f"may add “{new}”"
    may_be_sarcasm = source.analysis.may_be_ironic and verdict.kind != "negation"
    may_be_meant = verdict.kind in policy.may_change or may_be_sarcasm
    fails = verdict.soundness < FAIL_BELOW and not may_be_meant
    return Notice(
        verdict.kind if fails else "meaning", message, (old,) * bool(old), (new,) * bool(new)
    )
