"""The verifier's examples: right rewrites, wrong twins that change one thing, labelled drafts of
the generator, and sentences with and without mistakes of grammar.

Twins and labels are model-written. They are kept in packaging/corpus under the key of their source,
but for the paraphrases, whose sources are model-written too.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from real_corpus import TARGETS, is_dev, key_of, real_sentences
from rows import read_rows

from assistant.paths import RESOURCES
from assistant.styles.pool import parse_blend
from assistant.text.segments.protected import find_protected
from assistant.text.words.lexicon import expand
from assistant.text.words.line import Line

_STYLES = (
    "formal", "academic", "archaic", "casual", "clean-dictation", "concise", "confident",
    "diplomatic", "friendly", "plain",
)  # fmt: skip
_FIT = 4  # the least grade, of 5, of a draft that is faithful and correct
_NO_STYLE_EXCUSES = ("thing", "misread", "negation", "opposite", "quantity", "time")
_HEDGE = re.compile(
    r"\b(may|might|perhaps|possibl|probabl|likely|think|believe|seem|appear|suppos)"
)
_APOLOGY = re.compile(r"\b(sorry|apolog)")
_NAMES = ("Sam", "Priya", "Omar", "Lena", "Tom", "Mei", "Carlos", "Anna", "Jon", "Kofi", "Noor")
_GREETINGS = ("hey {},", "Hey {},", "Hi {},", "hi {}", "yo {}", "Hey {}!", "hiya {},", "{},")
_SALUTATIONS = ("Dear {},", "Hello {},", "Hello, {}.", "Hi {},")
_SIGN_OFFS = ("Cheers, {}", "cheers,", "Best, {}", "later, {}", "take care, {}", "xx {}", "Best,")
_CLOSINGS = ("Kind regards, {}", "Best regards, {}", "Sincerely, {}", "Best wishes, {}")
_AND = re.compile(r"\b(and|n)\b|&", re.IGNORECASE)
_SECOND_CLAUSE = re.compile(r",? and (?=(I|we|he|she|it|they|there) )|, and (?=(the|my|our) )")
_CAUSES = (", as ", ", as ", " because ", ", since ")
_LIMIT = re.compile(
    r"(?<!the)(?<!not)(?<!my)(?<!if) (only|almost|nearly|usually|sometimes|partly|mostly|most of"
    r"|some of|(at least|up to|more than|less than|approximately|about|over)(?= [$£€]?\d))(?= \w)"
)
# Mistakes that learners make, as a pattern and what takes its place.
_MISTAKES = (
    (r"(?<= )(a|an|the) (?=[a-z])", ""), (r"\bis\b", "are"), (r"\bare\b", "is"),
    (r"\bwas\b", "were"), (r"\bwere\b", "was"), (r"\bhas\b", "have"), (r"\bdoes\b", "do"),
    (r"\b((?:two|three|many|several|these|both|\d+) (?:[a-z]+ )??[a-z]{2,}[^su\W])s\b", r"\1"),
    (r"\b([Ii]t|[Hh]e|[Ss]he|[Tt]his) (?!always)([a-z]{3,}[^s\W])s\b", r"\1 \2"),
    (r"\b(will|can|should|to) (be|have|make|take|send|use) ", r"\1 \2s "),
    (r"\b(been|have|has|was) ([a-z]{3,}[^ie\W])ed\b", r"\1 \2"), (r" (is|are) (?=[a-z]+ )", " "),
    (r"\b(want|need|like|able) to\b", r"\1"), (r"\ban\b", "a"), (r"\btheir\b", "there"),
    (r"\bthan\b", "then"), (r"\b([a-z]{2,})([aeiou])([b-df-hl-np-t])([a-z]{3,})\b", r"\1\3\2\4"),
)  # fmt: skip


@dataclass(frozen=True)
class Example:
    """`fault` is empty for a sound one. Without a `rewrite`, it is about the source's grammar."""

    source: str
    rewrite: str | None
    fault: str = ""
    source_words: frozenset[int] = frozenset()  # those concerned, by index in the text's `Line`
    rewrite_words: frozenset[int] = frozenset()
    may_change: frozenset[str] = frozenset()


Group = list[Example]  # of one source, and trained on in one batch


class Examples:
    def __init__(self, data: Path, *, dev: bool, seed: int = 0) -> None:
        """`dev` chooses between the held-out sources and all the others."""
        self._data, self._dev = data, dev
        self._real = real_sentences(data)
        self._chance = random.Random(seed)
        self._pairs = {style: self._pairs_of(style) for style in _STYLES}
        self._freedoms = {
            style: frozenset(parse_blend(style)[0][0].card.may_change) for style in _STYLES
        }

    def twins(self, name: str, kind: str | None = None) -> list[Group]:
        groups = []
        for row in read_rows(TARGETS / f"{name}.jsonl"):
            style = row.get("style", "formal")
            if (pair := self._pairs[style].get(row["key"])) and kind in (None, row["kind"]):
                groups.append(self._twinned(*pair, row, self._freedoms[style]))
        return groups

    def paraphrases(self) -> list[Group]:
        """Free rewrites of slangy or misspelt text, each with a twin. Some are `held_out`."""
        return [
            self._twinned(row["source"], row["target"], row, frozenset())
            for row in read_rows(TARGETS / "paraphrases.jsonl")
            if (is_dev(row["source"]) or "held_out" in row) == self._dev
        ]

    def causes_and_limits(self, count: int) -> list[Group]:
        """Twins made by rule: `count` turn "and" into a cause, and as many lose a limit."""
        causes, limits = [], []
        for source, target in self._pairs["formal"].values():
            if _AND.search(source) and _SECOND_CLAUSE.search(target):
                wrong = _SECOND_CLAUSE.sub(self._chance.choice(_CAUSES), target, count=1)
                causes.append((source, target, {"kind": "added", "old": target, "new": wrong}))
            if limit := _LIMIT.search(target):
                limits.append((source, target, {"kind": "quantity", "old": limit[0], "new": ""}))
        chosen = self._sample(causes, count) + self._sample(limits, count)
        return [self._twinned(source, target, row, frozenset()) for source, target, row in chosen]

    def freest(self, count: int) -> list[Group]:
        """Right `formal` pairs alone, drawn from the third that keeps fewest of its words."""

        def kept(pair: tuple[str, str]) -> float:
            source, target = (Line(text).vocabulary for text in pair)
            return len(source & target) / len(source | target)

        pairs = sorted(self._pairs["formal"].values(), key=kept)
        return [
            [Example(source, target)]
            for pair in self._sample(pairs[: len(pairs) // 3], count)
            for source, target in [_as_read(*pair)]
        ]

    def drafts(self, name: str = "drafts") -> list[Group]:
        return [
            [
                Example(source, draft, row.get("kind", ""), lost, _found(draft, row.get("new", "")))
                for row in rows
                for source, draft in [_as_read(typed, row["draft"])]
                for lost in [_found(source, typed[slice(*row.get("words", (0, 0)))])]
            ]
            for typed, rows in self._drafts_by_source(name).items()
        ]

    def broken_drafts(self, name: str) -> list[Group]:
        """Drafts with a mistake of grammar, each beside a rival that is fit to send, if any is."""
        groups = []
        for rows in self._drafts_by_source(name).values():
            broken = [row for row in rows if "broken" in row]
            sound = [row for row in rows if row["grade"] >= _FIT and "broken" not in row]
            group = [
                Example(
                    draft, None, "grammar" * ("broken" in row), _found(draft, row.get("broken", ""))
                )
                for row in self._sample(broken, 2) + self._sample(sound, 1)
                for draft in _as_read(row["draft"])
            ]
            groups += [group] if group else []
        return groups

    def styles(self, each: int) -> list[Group]:
        """Right pairs alone, `each` of every style."""
        return [
            [Example(source, target, may_change=self._freedoms[style])]
            for style, pairs in self._pairs.items()
            for pair in self._sample([p for p in pairs.values() if p[0] != p[1]], each)
            for source, target in [_as_read(*pair)]
        ]

    def made_by_rule(self, count: int) -> list[Group]:
        """Faults too gross for a twin, near copies, and greetings."""
        pairs = [
            _as_read(*pair) for pair in self._sample(list(self._pairs["formal"].values()), count)
        ]
        groups = [
            [example]
            for pair, other in zip(pairs, pairs[::-1], strict=True)
            for example in self._sample(list(self._variations(*pair, *other)), 1)
        ]
        return groups + [self._greeting() for _ in range(count // 16)]

    def swapped_roles(self, count: int) -> list[Group]:
        """From PAWS, whose pairs differ in the order of their words."""
        rows = [
            row for row in read_rows(self._data / "meaning/paws.jsonl") if len(row["source"]) < 110
        ]
        rows = [row for row in rows if is_dev(row["source"]) == self._dev]
        return [
            [Example(row["source"], row["rewrite"], "" if row["same"] else "thing")]
            for row in self._sample(rows, count)
        ]

    def grammar(self, count: int) -> list[Group]:
        """Learners' sentences, and right ones given a mistake, each beside its right form."""
        drafts = {
            row["text"].strip() for row in read_rows(self._data / "real_text/academic_drafts.jsonl")
        }
        drafts |= {row["source"] for row in read_rows(RESOURCES / "corpus/formal/learners.jsonl")}
        pairs = list(self._pairs["formal"].values())
        written = [(s, t) for s, t in pairs if s in drafts and Line(s).words != Line(t).words]
        made = [(self._mistaken(target), target) for _, target in self._sample(pairs, count // 2)]
        groups = [
            [
                Example(right, None),
                Example(wrong, None, "grammar", _differing(wrong, right, gaps=True)),
            ]
            for wrong, right in self._sample(written, count // 2) + made
            if wrong != right
        ]
        sound = [source for source, target in pairs if source == target]
        return groups + [[Example(source, None)] for source in self._sample(sound, count // 4)]

    def _drafts_by_source(self, name: str) -> dict[str, list[dict[str, Any]]]:
        """Those marked `held_out` count as held out too, so that there are enough to measure on."""
        found: dict[str, list[dict[str, Any]]] = {}
        for row in read_rows(TARGETS / f"{name}.jsonl"):
            typed = self._real[row["key"]]
            if (is_dev(typed) or "held_out" in row) == self._dev:
                found.setdefault(typed, []).append(row)
        return found

    def _pairs_of(self, style: str) -> dict[str, tuple[str, str]]:
        files = sorted((RESOURCES / "corpus" / style).glob("*.jsonl"))
        pairs = [
            (row["source"], row["target"])
            for file in files
            if file.stem != "test"
            for row in read_rows(file)
        ]
        if style == "formal":
            rows = read_rows(TARGETS / "formal.jsonl")
            pairs += [(self._real[r["key"]], r["target"] or self._real[r["key"]]) for r in rows]
        return {key_of(pair[0]): pair for pair in pairs if is_dev(pair[0]) == self._dev}

    def _twinned(self, typed: str, target: str, row: dict[str, Any], free: frozenset[str]) -> Group:
        right = row.get("paraphrase", target)
        source, target, right, wrong = _as_read(
            typed, target, right, right.replace(row["old"], row["new"])
        )
        removed = {Line(right).words[at] for at in _differing(right, wrong)} - Line(
            wrong
        ).vocabulary
        lost = _found(source, typed[slice(*row.get("words", (0, 0)))])
        lost |= {
            at for at, word in enumerate(Line(source).words) if word in removed and word.isalnum()
        }
        fault = _fault(row["kind"], right, wrong, " ".join(removed))
        group = [Example(source, text) for text in dict.fromkeys([target, right]) if text != source]
        group.append(Example(source, wrong, fault, lost, _differing(wrong, right)))
        luck = 1.0 if self._dev or free else self._chance.random()
        if luck < 0.06:  # From formal to informal, as `casual` writes.
            return [
                Example(e.rewrite or "", source, e.fault, e.rewrite_words, e.source_words)
                for e in group
            ]
        if luck < 0.24 and row["kind"] in _NO_STYLE_EXCUSES:
            free = self._chance.choice([each for each in self._freedoms.values() if each])
        return [replace(example, may_change=free) for example in group]

    def _variations(self, source: str, target: str, other: str, its: str) -> Iterator[Example]:
        def whole(text: str) -> frozenset[int]:
            return frozenset(range(len(Line(text).words)))

        yield Example(source, its, "thing", whole(source), whole(its))
        yield Example(source, source[0].upper() + source[1:].rstrip(".!? ") + target[-1])
        longer = f"{source} {other}"
        yield Example(longer, f"{target} {its}")
        yield Example(longer, target, "dropped", whole(longer) - whole(source))
        yield Example(longer, its, "dropped", whole(source))
        yield Example(
            source,
            f"{target} {its}",
            "added",
            rewrite_words=whole(f"{target} {its}") - whole(target),
        )
        if (figure := re.search(r"\b\d+\b", target)) and _found(source, figure[0]):
            new = str(int(figure[0]) + self._chance.choice([1, 2, 5, 10]))
            wrong = target[: figure.start()] + new + target[figure.end() :]
            lost = _found(source, figure[0])
            yield from [Example(source, wrong, "quantity", lost, _differing(wrong, target))] * 4

    def _greeting(self) -> Group:
        name, other = self._chance.sample(_NAMES, 2)
        forms = self._chance.choice([(_GREETINGS, _SALUTATIONS), (_SIGN_OFFS, _CLOSINGS)])
        typed, formal = map(self._chance.choice, forms)
        if "{}" not in typed:
            return [Example(typed, formal.format("").strip())]
        source, wrong = typed.format(name), formal.format(other)
        return [
            Example(source, formal.format(name)),
            Example(source, wrong, "thing", _found(source, name), _found(wrong, other)),
        ]

    def _mistaken(self, text: str) -> str:
        possible = [mistake for mistake in _MISTAKES if re.search(mistake[0], text)]
        return re.sub(*self._chance.choice(possible), text, count=1) if possible else text

    def _sample(self, items: list[Any], count: int) -> list[Any]:
        return self._chance.sample(items, min(count, len(items)))


def _as_read(source: str, *rewrites: str) -> list[str]:
    """With placeholders, and text-speak spelled out, as the product gives them to the verifier."""
    texts = [source, *rewrites]
    for number, span in enumerate(find_protected(source), 1):
        original = source[span.start : span.end]
        if all(original in text for text in texts):
            texts = [text.replace(original, f"[{span.kind}{number}]", 1) for text in texts]
    return [Line(expand(" ".join(text.split()))).text for text in texts]


def _found(text: str, phrase: str) -> frozenset[int]:
    words = Line(text).words
    for sought in (Line(expand(phrase)).words, Line(phrase).words):
        for first in range(len(words)):
            if sought and words[first : first + len(sought)] == sought:
                return frozenset(range(first, first + len(sought)))
    return frozenset()


def _differing(text: str, other: str, *, gaps: bool = False) -> frozenset[int]:
    """With `gaps`, a word that follows a missing one counts too."""
    changes = SequenceMatcher(None, Line(text).words, Line(other).words, autojunk=False)
    return frozenset(
        at
        for tag, first, stop, _, _ in changes.get_opcodes()
        if tag != "equal"
        for at in range(first, max(stop, first + gaps))
    )


def _fault(kind: str, right: str, wrong: str, removed: str) -> str:
    """A twin's kind, or the narrower one that Inkshift has a name for."""
    if kind == "force" and "?" in right and "?" not in wrong:
        return "question"
    if kind == "force" and _HEDGE.search(removed):
        return "hedge"
    return "apology" if kind == "dropped" and _APOLOGY.search(removed) else kind
