"""Finds the spelling mistakes, grammar mistakes and informal words of a sentence.

Harper finds the mistakes. Its advice on matters of taste is left out, and so is what it says of
names and technical terms: a false underline costs more trust than a missed one.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial

import harper

from assistant.rewriting.conventions.spelling import as_typed, respellings, spelled
from assistant.rewriting.proofreading.advice import MISSPELT, MOST_FIXES, Advice, Finding, Kind
from assistant.rewriting.proofreading.informal_wording import informal_wording
from assistant.rewriting.proofreading.misspellings import corrections, is_common
from assistant.text.segments.fitting import Place
from assistant.text.segments.prose import PLACEHOLDER
from assistant.text.segments.segment import Segment

_KINDS_OF_TASTE = {"Enhancement", "Formatting", "Readability", "Redundancy", "Regionalism", "Style"}
_RULES_OF_TASTE = re.compile(
    "Expand.*|Prefer.*|AvoidCurses|CompoundNouns|DiscourseMarkers|DisjointPrefixes|DotInitialisms"
    "|UpdatePlaceNames|UseTitleCase"
)
_RULES_FOR_UNKNOWN_WORDS = ("SpellCheck", "SplitWords")
# These are wrong more often than right in published prose.
_RULES_THAT_GUESS = (
    "MassNouns",
    "MissingPreposition",
    "MissingTo",
    "NounVerbConfusion",
    "Overall",
    "PhrasalVerbAsCompoundNoun",
    "WrongNegative",
)

_STAND_IN = "Qz"  # for a link, code or a quotation, so that the sentence keeps its shape
_PIECE = re.compile(rf"{PLACEHOLDER.pattern}|.", re.DOTALL)
_NAME_OR_FIGURE = re.compile(r"(?<!^)\b(?!I\b)[A-Z]|\B[A-Z]|\d")
_SYMBOL = re.compile(r"(?<!\S)[b-hj-z](?![\w'’])")
_ABBREVIATION = re.compile(r"(?:\b[A-Z]\w{0,3}|\b\w\.\w|\b[a-z]{1,3}|\.)\.\W*$")
_SHORTEST_IN_COMPOUND = 6  # letters; "al-" and "-garde" are no mistakes
_SENTENCES_KEPT = 20_000
_LONGEST = 2000  # characters; some of Harper's rules slow down sharply on more


class Proofreader:
    """`spelling` is "us", "uk", or "auto" to accept both."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling
        self._respellings = spelled(spelling, ())
        dialect = harper.Dialect.BRITISH if spelling == "uk" else harper.Dialect.AMERICAN
        self._linter = harper.Linter(dialect)
        self._linter.set_lint_config(
            {
                rule: False
                for rule, description in self._linter.get_lint_descriptions().items()
                if _RULES_OF_TASTE.fullmatch(rule)
                or rule in _RULES_THAT_GUESS
                or "an initialism" in description
            }
        )
        self._findings = lru_cache(_SENTENCES_KEPT)(self._find)

    def check(self, segment: Segment) -> list[Finding]:
        """In order and not overlapping, at their places in the text that `segment` is from."""
        text, places = _as_read(segment)
        is_sentence = segment.fit.place is Place.BODY and not segment.fit.lower_case
        escape = partial(segment.fit.escape, source=segment.masked)
        found = []
        for start, end, advice in self._findings(text, is_sentence):
            first, stop = places[start].start, places[end - 1].stop
            typed = segment.source[first:stop]
            # Otherwise markup or hidden text lies within it, which a fix would destroy.
            if typed.split() in (advice.words.split(), escape(advice.words).split()):
                as_written = replace(advice, words=typed, fixes=tuple(map(escape, advice.fixes)))
                found.append(Finding(segment.start + first, segment.start + stop, as_written))
        return found

    def _find(self, text: str, is_sentence: bool) -> list[Finding]:
        spelling, grammar = list(self._other_variety(text)), list[Finding]()
        for part in re.finditer(rf"(?s).{{1,{_LONGEST}}}(?:\s|$)|.{{{_LONGEST}}}", text):
            lints = self._linter.organized_lints(part[0], language="plaintext", dedup=False)
            spelling += _moved(self._misspellings(part[0], lints), part.start())
            opens = is_sentence and not part.start()
            grammar += _moved(_mistakes(part[0], lints, opens), part.start())
        informal = list(informal_wording(text))
        with_fix = [each for each in informal if each.advice.fixes]
        # Of two findings for the same words, the one that is likelier to be right stays.
        kept: list[Finding] = []
        taken: set[int] = set()
        for finding in (*_beyond_short_forms(grammar, informal), *with_fix, *spelling, *informal):
            if taken.isdisjoint(covered := range(finding.start, finding.end)):
                taken.update(covered)
                fixes = tuple(dict.fromkeys(finding.advice.fixes))[:MOST_FIXES]
                kept.append(finding._replace(advice=replace(finding.advice, fixes=fixes)))
        return sorted(kept, key=lambda finding: finding.start)

    def _other_variety(self, text: str) -> Iterator[Finding]:
        reason = f"You have chosen {self.spelling.upper()} spelling."
        for start, end, fix in respellings(text, self._respellings):
            yield Finding(start, end, Advice(Kind.SPELLING, text[start:end], reason, (fix,)))

    def _misspellings(self, text: str, lints: dict[str, list[harper.Lint]]) -> Iterator[Finding]:
        splits = {lint.span.start: _fixes(lint) for lint in lints["SplitWords"]}
        for lint in lints["SpellCheck"]:
            word, start = lint.problem_text, lint.span.start
            if _is_part_of_word(text, start, lint.span.end) and len(word) < _SHORTEST_IN_COMPOUND:
                continue
            suggestions = [*_fixes(lint), *splits.get(start, ())]
            fixes = corrections(word, suggestions, opens_sentence=start == 0)
            if fixes is None:
                continue
            if self.spelling == "auto":
                fixes[1:1] = as_typed(fixes[:1])
            advice = Advice(Kind.SPELLING, word, MISSPELT, tuple(fixes))
            yield Finding(start, lint.span.end, advice)


def _as_read(segment: Segment) -> tuple[str, list[range]]:
    """Its words without markup, and where in `segment.source` each character is written."""
    letters: list[str] = []
    places: list[range] = []
    at, gaps, escapes = 0, iter(segment.gaps), dict(segment.fit.escapes)
    for piece in _PIECE.findall(segment.masked):
        typed = next(gaps) if piece == " " else segment.originals.get(piece, piece)
        if piece in escapes and segment.source.startswith(escapes[piece], at):
            typed = escapes[piece]
        read = piece if piece not in segment.originals else _STAND_IN if piece[0] == "[" else ""
        letters += read
        places += [range(at, at + len(typed))] * len(read)
        at += len(typed)
    return "".join(letters), places


def _mistakes(text: str, lints: dict[str, list[harper.Lint]], opens: bool) -> Iterator[Finding]:
    for rule, its_lints in lints.items():
        for lint in its_lints if rule not in _RULES_FOR_UNKNOWN_WORDS else ():
            if lint.lint_kind not in _KINDS_OF_TASTE and _is_sure(rule, lint, text, opens):
                yield _finding(lint, text)


def _is_sure(rule: str, lint: harper.Lint, text: str, opens: bool) -> bool:
    start, end, words = lint.span.start, lint.span.end, lint.problem_text
    before, after = text[:start].split()[-1:], text[end:].split()[:1]
    if not words.strip() or _STAND_IN in " ".join([*before, words, *after]):
        return False
    if _is_part_of_word(text, start, end) or _SYMBOL.search(words):
        return False
    if rule == "SentenceCapitalization":
        return opens and text.endswith((".", "?", "!")) and not _ABBREVIATION.search(text[:start])
    if rule == "AnA":  # Harper cannot know how an acronym, a symbol or a figure is said.
        following = after[0] if after else ""
        is_word = bool(re.match(r"[a-z]{2}|[AEIO][a-z]", following))
        return is_word and (words.islower() or start == 0)
    if lint.lint_kind == "Capitalization":
        return words.islower() and is_common(words)
    return not _NAME_OR_FIGURE.search(text, start, end)


def _is_part_of_word(text: str, start: int, end: int) -> bool:
    """Whether it is joined to more, as in a compound, a formula or a file's name."""
    before, after = text[max(start - 2, 0) : start + 1], text[end - 1 : end + 2]
    return bool(re.search(r"\w[^\s—–]?\w$", before) or re.match(r"\w[^\s—–]?\w", after))


def _finding(lint: harper.Lint, text: str) -> Finding:
    start, end, fixes = lint.span.start, lint.span.end, _fixes(lint)
    if not any(map(str.isalnum, text[start:end])):
        # A comma alone is too small to see underlined, or to click.
        lead = re.search(r"\S*\s*$", text[:start])
        start -= len(lead[0]) if lead else 0
        fixes = [text[start : lint.span.start] + fix for fix in fixes]
    kind = Kind.SPELLING if lint.lint_kind in ("Spelling", "Typo") else Kind.GRAMMAR
    reason = re.sub("`([^`]*)`", r"“\1”", lint.message)
    return Finding(start, end, Advice(kind, text[start:end], reason, tuple(fixes)))


def _fixes(lint: harper.Lint) -> list[str]:
    """What each suggestion puts in place of the words."""
    return [
        (lint.problem_text if fix.kind == harper.SuggestionKind.INSERT_AFTER else "")
        + (fix.replacement_text if " " in lint.problem_text else fix.replacement_text.rstrip())
        for fix in lint.suggestions
    ]


def _moved(findings: Iterator[Finding], shift: int) -> Iterator[Finding]:
    return (Finding(start + shift, end + shift, advice) for start, end, advice in findings)


def _beyond_short_forms(grammar: list[Finding], informal: list[Finding]) -> Iterator[Finding]:
    """Without those that are about a word of text-speak alone, such as "ur" or "thx"."""
    short_forms = {
        (start, end)
        for start, end, advice in informal
        if advice.fixes and advice.words.isalpha()  # "don't" may be the wrong form as well
    }
    return (finding for finding in grammar if finding[:2] not in short_forms)
