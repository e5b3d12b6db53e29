"""Checks that protected spans and emphasis can be put back."""

from collections import Counter
from collections.abc import Mapping

from assistant.text.words.line import MARKER, PLACEHOLDER


def problems(source: str, candidate: str, originals: Mapping[str, str]) -> list[str]:
    before, after = Counter(PLACEHOLDER.findall(source)), Counter(PLACEHOLDER.findall(candidate))
    found = [f"drops {originals.get(name, name)}" for name in before - after]
    for name in after - before:
        found.append(f"repeats {originals.get(name, name)}" if name in before else f"adds {name}")
    return found + _emphasis_problems(source, candidate, originals)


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
