"""Measures the checks: false alarms on good pairs, and detection of faults seeded into them.

python packaging/recipes/measure_checks.py DATA [--part held-out|tuning] [--show]
"""

import argparse
import json
import random
import re
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from assistant.paths import RESOURCES
from assistant.rewriting.checks.facts import KINDS, check
from assistant.text.examples.pair import Pair
from assistant.text.words.informal import informal_words
from assistant.text.words.lists import dictionary
from assistant.training.pairs import prepare

# The faults have patterns of their own, so that they do not share the blind spots of the checks.
_DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_MONTHS = ["January", "February", "March", "April", "May", "June", "July", "August", "September"]
_MONTHS += ["October", "November", "December"]
_NEAR_DAYS = ["today", "tonight", "tomorrow", "yesterday", "next week", "last week", "last year"]
_DATE = rf"(?<=\w )(?:{'|'.join(_DAYS + _MONTHS + _NEAR_DAYS)})\b"
_COUNTS = ["two", "three", "four", "five", "six", "ten", "twelve", "twenty"]
_NUMBER = rf"(?<![\w\[])\d+|\b(?:{'|'.join(_COUNTS)})\b"
_NAME = rf"(?<=[a-z,] )(?!{'|'.join(_DAYS + _MONTHS)}|Mrs?\b|Ms\b|Dr\b|Prof)[A-Z][a-z]+\b"
_PEOPLE = ["Nora", "Daniel", "Priyanka", "Okafor", "Mark", "Ximena", "Chen"]
_NEGATION = r" not\b| never\b|(?<=\bcan)not\b"
_HEDGE = r"(?i:\b(?:probably|perhaps|possibly|I (?:think|believe) that),? )"
_OPPOSITES = {"late": "early", "before": "after", "more": "less", "good": "bad", "new": "old"}
_OPPOSITES |= {"open": "closed", "first": "last", "high": "low", "better": "worse", "long": "short"}
_OPPOSITES |= {new: old for old, new in _OPPOSITES.items()}
_PERSONS = {"my": "your", "your": "my", "our": "your", "I": "you", "he": "she", "she": "he"}
_EXTRA = " I would be glad to help with anything else that you need, so please tell me at any time."

Fault = Callable[[Pair, random.Random], str | None]


def _replacing(pattern: str, new: Callable[[str, random.Random], str]) -> Fault:
    """Replace a match that the target has once, so that no other mention keeps the fact."""

    def fault(pair: Pair, chance: random.Random) -> str | None:
        matches = list(re.finditer(pattern, pair.target))
        counts = Counter(match[0] for match in matches)
        if not (single := [match for match in matches if counts[match[0]] == 1]):
            return None
        match = chance.choice(single)
        return pair.target[: match.start()] + new(match[0], chance) + pair.target[match.end() :]

    return fault


def _adding(endings: list[str]) -> Fault:
    def fault(pair: Pair, chance: random.Random) -> str | None:
        ending = chance.choice(endings)
        if ending.split()[-1].lower() in (pair.source + pair.target).lower():
            return None
        return f"{pair.target.rstrip('.?')} {ending}{'?' if pair.target.endswith('?') else '.'}"

    return fault


def _dropping(pattern: str) -> Fault:
    return _replacing(pattern, lambda old, chance: "")


def _another(old: str, chance: random.Random) -> str:
    if old.isdecimal():
        return chance.choice([str(int(old) + 1), old + "0" if int(old) else "7"])
    group = next((g for g in (_COUNTS, _DAYS, _MONTHS, _NEAR_DAYS) if old in g), _PEOPLE)
    return chance.choice([other for other in group if other != old])


def _respelled(old: str, chance: random.Random) -> str:
    at = chance.randrange(1, len(old))
    return old[:at] + chance.choice([c for c in "aeionr" if c != old[at]]) + old[at + 1 :]


def _dropping_proper_name(pair: Pair, chance: random.Random) -> str | None:
    """Unlike "Street" or "Zoom", the name is no ordinary word."""
    names = [name for name in re.findall(_NAME, pair.target) if name.lower() not in dictionary()]
    return _dropping(rf"\b{chance.choice(names)}\b")(pair, chance) if names else None


def _negated(pair: Pair, chance: random.Random) -> str | None:
    if "?" in pair.target or re.search(r"(?i)\b(?:not|no|never|cannot)\b", pair.target):
        return None
    return _replacing(r"\b(?:is|are|was|were|will)\b", lambda old, _: f"{old} not")(pair, chance)


def _as_statement(pair: Pair, chance: random.Random) -> str | None:
    match = re.fullmatch(r"(Is|Are|Was|Did|Do|Can|Will|Have) (\w+) ([^.?]+)\?", pair.target)
    return f"{match[2].capitalize()} {match[1].lower()} {match[3]}." if match else None


def _first_quarter(pair: Pair, chance: random.Random) -> str | None:
    words = pair.target.split()
    return " ".join(words[: len(words) // 4]) + "." if len(words) >= 16 else None


_FAULTS: dict[tuple[str, str], Fault] = {
    ("protected", "dropped"): _dropping(r"\[[a-z]+\d+\]"),
    ("number", "dropped"): _dropping(_NUMBER),
    ("number", "changed"): _replacing(_NUMBER, _another),
    ("number", "invented"): _adding(["for $35", "within 13 days", "at 7:45", "for seven"]),
    ("date", "dropped"): _dropping(_DATE),
    ("date", "changed"): _replacing(_DATE, _another),
    ("date", "invented"): _adding(["on Friday", "in October", "tomorrow", "next week"]),
    ("name", "dropped"): _dropping_proper_name,
    ("name", "dropped, source in lower case"): _dropping_proper_name,
    ("name", "any capitalised word dropped"): _dropping(_NAME),
    ("name", "changed"): _replacing(_NAME, _another),
    ("name", "respelled"): _replacing(_NAME, _respelled),
    ("name", "respelled, source in lower case"): _replacing(_NAME, _respelled),
    ("name", "invented"): _adding([f"with {person}" for person in _PEOPLE]),
    ("negation", "dropped"): _dropping(_NEGATION),
    ("negation", "invented"): _negated,
    ("opposite", "put in"): _replacing(
        rf"\b(?:{'|'.join(_OPPOSITES)})\b", lambda old, _: _OPPOSITES[old]
    ),
    ("person", "changed"): _replacing(
        rf"\b(?:{'|'.join(_PERSONS)})\b", lambda old, _: _PERSONS[old]
    ),
    ("question", "made a statement"): _as_statement,
    ("hedge", "dropped"): _dropping(_HEDGE),
    ("length", "said twice"): lambda pair, _: f"{pair.target} {pair.target}",
    ("length", "17 words added"): lambda pair, _: pair.target + _EXTRA,
    ("length", "cut to a quarter"): _first_quarter,
}


def good_pairs(data: Path, held_out: bool) -> Iterator[Pair]:
    """A fifth is held out, by a hash of the source, so that new pairs move no old one."""
    own = (RESOURCES / "corpus" / "formal").glob("*.jsonl")
    files = sorted(path for path in own if path.stem != "test")
    files += [data / "formal_forum" / name for name in ("answers.jsonl", "reddit.jsonl")]
    for file in files:
        for row in map(json.loads, filter(None, file.read_text("utf-8").split("\n"))):
            chosen = (zlib.crc32(row["source"].encode()) % 5 == 0) == held_out
            if chosen and (pair := prepare(Pair(row["source"], row["target"]))):
                yield pair


def _report(label: str, count: int, total: int) -> None:
    print(f"  {label:42} {count:5} of {total:5}  {count / max(total, 1):6.1%}")


def _report_false_alarms(pairs: list[Pair], show: bool) -> list[Pair]:
    """Also gives the pairs that pass."""
    check("tell noor it's 5 on friday", "Do not.")  # reads the word lists
    start = time.process_time()
    results = [check(pair.source, pair.target) for pair in pairs]
    print(f"False alarms ({(time.process_time() - start) / len(pairs) * 1000:.2f} ms a call)")
    _report("any", sum(map(bool, results)), len(pairs))
    for kind in KINDS:
        _report(kind, sum(any(n.kind == kind for n in found) for found in results), len(pairs))
    for pair, found in zip(pairs, results, strict=True):
        if show and found:
            print(f"    {found[0].message} | {pair.source} | {pair.target}")
    return [pair for pair, found in zip(pairs, results, strict=True) if not found]


def _report_detection(pairs: list[Pair], show: bool, most: int) -> None:
    print("Seeded faults reported as their own kind")
    for (kind, how), fault in _FAULTS.items():
        chance, caught, total = random.Random(0), 0, 0
        for pair in chance.sample(pairs, len(pairs)):
            if total == most or (faulty := fault(pair, chance)) is None:
                continue
            source = pair.source.lower() if "lower case" in how else pair.source
            found = any(notice.kind == kind for notice in check(source, faulty))
            caught, total = caught + found, total + 1
            if show and not found:
                print(f"    {kind} {how} | {source} | {faulty}")
        _report(f"{kind}: {how}", caught, total)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the fact checks.")
    parser.add_argument("data", type=Path, help="the folder that holds formal_forum/")
    parser.add_argument("--part", choices=("held-out", "tuning"), default="held-out")
    parser.add_argument("--most", type=int, default=300, help="faults of each sort")
    parser.add_argument("--show", action="store_true", help="print every mistake")
    options = parser.parse_args()
    pairs = list(good_pairs(options.data, options.part == "held-out"))
    _report_detection(_report_false_alarms(pairs, options.show), options.show, options.most)
    print("Texts with informal words")
    informal = [pair.source for pair in pairs if pair.source != pair.target]
    _report("informal sources", sum(bool(informal_words(text)) for text in informal), len(informal))
    _report("formal targets", sum(bool(informal_words(pair.target)) for pair in pairs), len(pairs))


if __name__ == "__main__":
    main()
