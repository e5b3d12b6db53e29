"""The glossary and spelling through the whole engine, on the small base."""

import re

import pytest

from assistant.results import SegmentResult, assemble
from assistant.rewriting.engine import Engine
from assistant.text.glossary import Glossary, Replacement
from assistant.userdata.options import Options


@pytest.fixture(scope="module")
def rewrite(installed):
    engine = Engine(installed)

    def run(text, within=None, **options):
        events = engine.rewrite(text, Options(model="quick", device="cpu", **options), within)
        return assemble(text, (event for event in events if isinstance(event, SegmentResult)))

    return run


def test_a_rewrite_keeps_terms_and_makes_replacements(rewrite):
    glossary = Glossary(("snack drawer",), (Replacement("customer", "client"),))
    output = rewrite("the customer says the snack drawer is kinda empty", glossary=glossary).output
    assert re.fullmatch(r"The client .*snack drawer.*\.", output)
    assert "kinda" not in output


def test_formal_and_foreign_sentences_get_their_replacements(rewrite):
    text = "Acme will close at 6 pm on Friday.\n\nNous sommes très heureux de travailler avec Acme."
    glossary = Glossary(replacements=(Replacement("Acme", "Apex"),))
    assert rewrite(text, glossary=glossary).output == text.replace("Acme", "Apex")


@pytest.mark.parametrize(("spelling", "word"), [("us", "color"), ("uk", "colour")])
def test_a_caret_rewrites_one_sentence_in_the_chosen_spelling(rewrite, spelling, word):
    text = "i dont like the color tbh\n\ni dont like the colour tbh"
    for caret in (0, len(text)):
        (segment,) = rewrite(text, (caret, caret), spelling=spelling).segments
        assert word in segment.output
