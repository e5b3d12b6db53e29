"""Checks that protected spans and emphasis can be put back."""

from collections import Counter
from collections.abc import Mapping

from assistant.results import Notice
from assistant.text.words.line import MARKER, PLACEHOLDER
from assistant.text.words.mentions import describe


def problems(source: str, candidate: str, originals: Mapping[str, str]) -> list[Notice]:
    before, after = Counter(PLACEHOLDER.findall(source)), Counter(PLACEHOLDER.findall(candidate))
    found = describe("protected", [originals.get(name, name) for name in before - after], [])
    for name in after - before:
        verb, text = ("repeats", originals.get(name, name)) if name in before else ("adds", name)
        found.append(Notice("protected", f"{verb} {text}", (), (text,)))
    emphasis = _emphasis_problems(source, candidate, originals)
    return found + [Notice("protected", message) for message in emphasis]


def _emphasis_problems(source: str, candidate: str, originals: Mapping[str, str]) -> list[str]:
    before, after = Counter(MARKER.findall(source)), Counter(MARKER.findall(candidate))
    found = []
    for opening in before:
        closing = opening.replace("<", "</")
        if closing in before and not _between(candidate, opening, closing):
            words = PLACEHOLDER.sub(
                lambda match: originals.get(match[0], match[0]), _between(source, opening, closing)
            )
            found += [f"drops the emphasis on “{words}”"] if words else []
    if found:
        return found
    if after - before:
        return ["adds emphasis"]
    if before - after or (_is_nested(source) and not _is_nested(candidate)):
        return ["breaks the emphasis"]
    return []


def _between(text: str, opening: str, closing: str) -> str:
    inside, closed, _ = text.partition(opening)[2].partition(closing)
    return MARKER.sub("", inside).strip() if closed else ""


def _is_nested(text: str) -> bool:
    open_markers = []
    for marker in MARKER.findall(text):
        if "/" not in marker:
            open_markers.append(marker)
        elif not open_markers or open_markers.pop() != marker.replace("/", ""):
            return False
    return not open_markers
