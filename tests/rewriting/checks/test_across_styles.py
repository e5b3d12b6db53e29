"""The rules must let each style be itself, and still hold it to the facts."""

import pytest

from assistant.rewriting.checks.facts import check
from assistant.styles.pool import find_style

FAITHFUL = [
    ("archaic", "We sail tomorrow.", "We sail on the morrow."),
    ("archaic", "It froze last night and this morning.", "It froze yesternight and this morn."),
    ("archaic", "I think the gate is open.", "Methinks the gate standeth open."),
    ("archaic", "Can you row? Did you learn?", "Canst thou row? Didst thou learn?"),
    ("archaic", "Does the well run dry?", "Runneth the well dry?"),
    ("archaic", "He never pays.", "He ne'er payeth."),
    ("clean-dictation", "it isn't um it isn't locked", "It isn't locked."),
    ("clean-dictation", "W-we, uh, painted it.", "We painted it."),
    ("clean-dictation", "Call Wanjiru, sorry, call Keiko.", "Call Keiko."),
    ("clean-dictation", "it's gate 12 no gate 21", "It's gate 21."),
    ("clean-dictation", "bring six no eight chairs", "Bring eight chairs."),
    ("concise", "I wanted to ask whether you have had any chance to sign it.", "Did you sign it?"),
    ("confident", "I'm no expert, but maybe the fuse blew.", "The fuse blew."),
    ("confident", "I don't mean to rush you, but we close at 5.", "We close at 5."),
    ("confident", "Sorry, could I maybe have the key?", "Please give me the key."),
    ("plain", "Patients exhibiting epistaxis require observation.", "Watch those with nosebleeds."),
]
UNFAITHFUL = [
    ("archaic", "We sail today.", "We sail on the morrow.", "date"),
    ("clean-dictation", "Call Wanjiru, sorry, call Keiko.", "Call Wanjiru.", "name"),
    ("clean-dictation", "it's gate 12 no gate 21", "It's gate 12.", "number"),
    ("concise", "It is the case that it is late.", "", "length"),
    ("concise", "It is the case that it is late.", "It is late. It is late.", "length"),
]


@pytest.mark.parametrize(("style", "source", "candidate"), FAITHFUL)
def test_a_style_is_not_vetoed(style, source, candidate):
    assert check(source, candidate, may_change=find_style(style).may_change) == ()


@pytest.mark.parametrize(("style", "source", "candidate", "kind"), UNFAITHFUL)
def test_no_style_changes_a_fact(style, source, candidate, kind):
    found = check(source, candidate, may_change=find_style(style).may_change)
    assert kind in {notice.kind for notice in found}
