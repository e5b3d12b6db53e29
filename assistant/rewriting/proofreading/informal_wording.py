"""Advice on slang, text-speak and contractions, with the formal wording where it is certain."""

from collections.abc import Iterator

from assistant.rewriting.proofreading.advice import MISSPELT, Advice, Finding, Kind
from assistant.rewriting.proofreading.misspellings import is_misspelling_of
from assistant.text.words.informal import informal_spans
from assistant.text.words.lexicon import expand
from assistant.text.words.line import Line
from assistant.text.words.lists import dictionary
from assistant.text.words.slang import Term, slang

_TWO_READINGS = {"'s": ("is", "has"), "'d": ("would", "had")}


def informal_wording(text: str) -> Iterator[Finding]:
    line = Line(text)
    spans = informal_spans(line)
    # "cant" and "wont" are in the dictionary, but are seldom meant.
    spans += [
        (t.start, t.end) for t in line.tokens if t.text.islower() and _lacks_apostrophe(t.text)
    ]
    terms = {
        (line.tokens[term.first].start, line.tokens[term.stop - 1].end): term
        for term in (slang(line) if spans else ())
    }
    is_question = text.endswith("?")
    for start, end in spans:
        words, term = text[start:end], terms.get((start, end))
        is_in_compound = "-" in (text[start - 1 : start], text[end : end + 1]) and words.isalpha()
        if not (is_in_compound or _may_be_a_name(words, term)):
            yield Finding(start, end, _advice(words, term, is_question))


def _lacks_apostrophe(word: str) -> bool:
    expanded = expand(word)
    return expanded != word and expanded.replace("'", "").lower() == word.lower()


def _may_be_a_name(words: str, term: Term | None) -> bool:
    """As "Chuck" and "AMT" may."""
    if not (term and term.meanings) or expand(words) != words:
        return False
    return words.isupper() or (words.istitle() and words in dictionary())


def _advice(words: str, term: Term | None, is_question: bool) -> Advice:
    if words == "i":
        return Advice(Kind.GRAMMAR, words, "“I” is written with a capital.", ("I",))
    if not words.strip("!?"):
        return Advice(Kind.INFORMAL, words, "One mark is enough.", ("?" if "?" in words else "!",))
    if (expanded := expand(words)) != words:
        if _lacks_apostrophe(words):
            return Advice(Kind.SPELLING, words, "An apostrophe is missing.", (expanded,))
        if is_misspelling_of(words, expanded):
            return Advice(Kind.SPELLING, words, MISSPELT, (expanded,))
        return Advice(Kind.INFORMAL, words, "Formal writing spells this out.", (expanded,))
    line = Line(words)
    if len(line.tokens) == 2 and line.tokens[0].start == line.tokens[1].start:
        fixes = _spelled_out(line, is_question)
        return Advice(Kind.INFORMAL, words, "Formal writing avoids contractions.", fixes)
    if term and not term.meanings:
        return Advice(Kind.INFORMAL, words, "Formal writing leaves this out.", ("",))
    if term and tuple(line.words) == term.entry:
        fixes = tuple(_in_case_of(words, meaning) for meaning in term.meanings)
        if is_misspelling_of(words, fixes[0]):
            return Advice(Kind.SPELLING, words, MISSPELT, fixes)
        return Advice(Kind.INFORMAL, words, "Formal writing words this differently.", fixes)
    # A meaning is listed in its base form, which cannot take the place of "nicked" or "kids".
    meaning = f" It means “{'” or “'.join(term.meanings)}”." if term else ""
    return Advice(Kind.INFORMAL, words, f"Formal writing avoids this.{meaning}", ())


def _spelled_out(contraction: Line, is_question: bool) -> tuple[str, ...]:
    first, second = contraction.tokens
    # "Don't you agree?" changes its order, and "ain't" may be any of five verbs.
    if second.text == "n't" and (is_question or first.text.lower() == "ai"):
        return ()
    endings = ("us",) if first.word == "let" else _TWO_READINGS.get(second.text, (second.word,))
    fixes = (f"{first.word} {ending}".replace("can not", "cannot") for ending in endings)
    return tuple(_in_case_of("I" if first.word == "i" else first.text, fix) for fix in fixes)


def _in_case_of(typed: str, fix: str) -> str:
    return fix[:1].upper() + fix[1:] if typed[:1].isupper() and not typed[1:2].isupper() else fix
