"""Finds the negations of a line, and tells those that carry meaning from those that do not."""

from assistant.rewriting.checks.dates import dates
from assistant.rewriting.checks.numerals import numbers
from assistant.text.words.corrections import abandoned, is_spoken, markers
from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary, phrases
from assistant.text.words.proper_names import proper_names

_PREFIXES = ("in", "im", "ir", "il", "dis", "non", "mis")
STOPS = frozenset(["", ".", ",", "!", "?", ";", ":", "—"])
CLAUSE_ENDS = STOPS | {"but", "so", "because", "although", "if", "n", "and"}
_REPLIES = ("no", "nope", "nah", "naw", "nay")


class Denials:
    """Token positions. `firm` ones, unlike idioms and tags, must be matched in the other line."""

    def __init__(self, line: Line) -> None:
        self.line = line
        silent = phrases("negation", "asides").covered(line)
        corrections = list(markers(line))
        # "No no" may be a stutter instead, so it can still account for a negation.
        marks = (span for span in corrections if line.words[span[0]] != line.words[span[-1]])
        silent.update(index for span in marks for index in span)
        self.explicit = sorted(phrases("negation", "explicit").covered(line) - silent)
        self.implicit = {span.start for span in phrases("negation", "implicit").find(line)}
        self.implicit |= {at for at, word in enumerate(line.words) if _has_negative_affix(word)}
        self.weak = {span.start for span in phrases("negation", "weak").find(line)}
        idle = phrases("negation", "idioms").covered(line) | set(range(abandoned(line)))
        idle.update(at for span in corrections for at in range(span.start, span.stop + 2))
        self.firm = self._one_a_clause(
            [at for at in self.explicit if at not in idle and not _is_rhetorical(line, at)]
        )

    def head(self, index: int) -> int:
        """Where the first word of substance that a negation governs stands, or -1."""
        for at in range(index + 1, index + 7):
            if (word := self.line.word(at)) in STOPS:
                break
            if word not in phrases("negation", "light") and at not in self.explicit:
                return at
        return -1

    def _one_a_clause(self, negations: list[int]) -> list[int]:
        words = self.line.words
        kept: list[int] = []
        for index in negations:
            if not kept or CLAUSE_ENDS.intersection(words[kept[-1] : index]):
                if kept and words[kept[-1]] == words[index] and self.head(kept[-1]) < 0:
                    kept.pop()  # a false start: "he didn't, he didn't stop"
                kept.append(index)
            elif words[index] == "not" and index - kept[-1] == 1:
                kept.pop()  # "can't not go" cancels out
            elif words[index] in ("not", "never") and index - kept[-1] > 3:
                kept.append(index)  # a clause within the clause; "don't know nothing" is one
        return kept


def _is_rhetorical(line: Line, index: int) -> bool:
    word, before, after = line.words[index], line.word(index - 1), line.word(index + 1)
    if word in _REPLIES:
        if after in STOPS or after[0].isdecimal() or after in phrases("negation", "after_reply"):
            return True
        if word == "no" and _parts_a_restart(line, index):
            return True
        # "joan no joanne" corrects, since no verb or preposition leads up to the "no".
        leads = before in phrases("negation", "before_no") or before.endswith(("ed", "ing"))
        return word != "no" or (before not in CLAUSE_ENDS and not leads and is_spoken(line))
    if word != "not":
        return False
    if after and after in line.words[:index] and "sorry" in line.words[max(index - 2, 0) : index]:
        return True  # "Nick, sorry, not Nick, Rick"
    # "Isn't it late?" and "..., isn't it?" ask the same as their positive forms.
    subjects = phrases("negation", "subjects")
    if before not in phrases("negation", "auxiliaries") or after not in subjects:
        return False
    earlier = line.word(index - 2)
    return earlier not in subjects and (earlier in STOPS or line.word(index + 2) in ("", "?"))


def _parts_a_restart(line: Line, index: int) -> bool:
    """Whether a "no" stands between two like facts, or before the speaker goes back a word:
    "on April 3 no April 10"."""
    if line.word(index - 1) in CLAUSE_ENDS or line.word(index - 1) in phrases(
        "negation", "before_no"
    ):
        return False
    if line.word(index + 1) == line.word(index - 2) and line.word(index - 3) != "no":
        return True
    for facts in (numbers(line), dates(line), proper_names(line)):
        if any(m.stop == index for m in facts) and any(m.first == index + 1 for m in facts):
            return True
    return False


def _has_negative_affix(word: str) -> bool:
    if len(word) < 5 or word in phrases("negation", "not_negative"):
        return False
    if word.startswith("un"):
        return not word.startswith(("under", "uni")) or word.startswith(("unim", "unin"))
    if word.endswith(("less", "lessly")):
        return True
    known = dictionary()
    return word in known and any(word.startswith(p) and word[len(p) :] in known for p in _PREFIXES)
