"""The engine rewrites the writer's own prose, and what the writer selects, on the small base."""

import pytest

from assistant.errors import InputError
from assistant.results import SegmentResult, assemble
from assistant.rewriting.engine import Engine
from assistant.text.glossary import Glossary, Replacement
from assistant.userdata.options import Options

OWN, QUOTED = "i cant come tmrw", "can u come tmrw?"
REPLY = f"{OWN}\n\nOn Tue, 4 Mar 2025 at 09:12, Robin wrote:\n> {QUOTED}\n"


@pytest.fixture(scope="module")
def rewrite(installed):
    engine = Engine(installed)

    def run(text, within=None, **options):
        events = engine.rewrite(text, Options(model="quick", candidates=1, **options), within)
        return assemble(
            text, (event for event in events if isinstance(event, SegmentResult))
        ).output

    return run


def test_quoted_words_change_only_if_they_are_selected(rewrite):
    own, _, rest = rewrite(REPLY).partition("\n")
    assert "tomorrow" in own
    assert rest == REPLY.partition("\n")[2]
    start = REPLY.index(QUOTED)
    selected = rewrite(REPLY, (start, start + len(QUOTED)))
    assert selected.startswith(REPLY[:start])
    assert "tomorrow" in selected[start:]


def test_a_glossary_replacement_is_escaped_in_latex(rewrite):
    glossary = Glossary(replacements=(Replacement("the lab", "R&D"),))
    output = rewrite("\\item we cant ask the lab % not yet\n", glossary=glossary)
    assert output.startswith("\\item ")
    assert "R\\&D" in output
    assert output.endswith(" % not yet\n")


def test_data_is_refused(rewrite):
    with pytest.raises(InputError, match="JSON"):
        rewrite('{"note": "cant come"}')
