"""Finds where a glossary's replacements apply, and what goes there."""

import re
from collections.abc import Collection, Iterator

from assistant.text.glossary import Glossary, Replacement, folded, tidy
from assistant.text.segments.terms import Terms
from assistant.text.words.wording import article_for, capitalised, opens_sentence

Edit = tuple[int, int, str]  # start, end, and what takes their place

_ARTICLE = re.compile(r"(?<![\w'’-])(an?) \u2060*$", re.IGNORECASE)


class Replacer:
    def __init__(self, glossary: Glossary) -> None:
        self._rules = {rule.old: rule for rule in glossary.replacements}
        # With "Acme" → "Acme Group", a text that has "Acme Group" needs nothing.
        done = [rule.new for rule in glossary.replacements if _holds_itself(rule)]
        self._entries = Terms([*glossary.terms, *self._rules, *done] if self._rules else [])

    def find(self, text: str, settled: Collection[str] = ()) -> Iterator[tuple[Edit, Replacement]]:
        """Each edit with its rule. Words in `settled` came from a rule, and are left alone."""
        for found in self._entries.find(text):
            rule, typed = self._rules.get(found.entry), text[found.start : found.end]
            if rule and (folded(typed) not in settled or folded(rule.new) == folded(typed)):
                new = _cased(rule, typed, opens_sentence(text, found.start))
                yield (found.start, found.end, new), rule


def article_edits(text: str, edit: Edit) -> list[Edit]:
    """Turns "a" into "an", or back, where the new words begin with another kind of sound."""
    start, end, new = edit
    article = _ARTICLE.search(text, max(start - 12, 0), start)
    if not article or article_for(new) == article_for(text[start:end]):
        return []
    if article[1][0].islower():
        return [(*article.span(1), article_for(new))]
    is_letter = article[1] == "A" and not opens_sentence(text, article.start())  # "plan A"
    return [] if is_letter else [(*article.span(1), article_for(new).capitalize())]


def _holds_itself(rule: Replacement) -> bool:
    return folded(rule.old) != folded(rule.new) and any(Terms([rule.old]).find(rule.new))


def _cased(rule: Replacement, typed: str, opens: bool) -> str:
    """Capitals are carried over, unless they belong to the old words, as in "ASAP"."""
    new = tidy(rule.new)
    if folded(rule.old) == folded(new):
        return capitalised(new) if opens and typed[0].isupper() else new
    if typed.isupper() and len(typed) > 1 and not rule.old.isupper() and new.islower():
        return new.upper()
    return capitalised(new) if typed[0].isupper() and (opens or rule.old[0].islower()) else new
