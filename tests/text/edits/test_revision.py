from hypothesis import given
from hypothesis import strategies as st

from assistant.text.edits.revision import Revision

PARTS = ["the", "cat", "it's", "é", "e\u0301", "😀", "👍🏽", ".", " ", "\u00a0", "\r\n", "\t"]
TEXTS = st.lists(st.sampled_from(PARTS)).map("".join) | st.text()


@given(TEXTS, TEXTS, st.booleans(), st.data())
def test_rejecting_every_change_gives_the_text_and_accepting_the_rewrite(old, new, accept, data):
    revision = Revision.between(old, new)
    for piece in data.draw(st.permutations(revision.undecided)):
        revision = revision.decide(piece, accept=accept)
    assert revision.undecided == []
    assert revision.text.encode() == revision.proposal.encode() == (new if accept else old).encode()


def test_one_change_is_decided_alone():
    revision = Revision.between("cant go tmrw", "I cannot go tomorrow")
    first, second = revision.undecided
    assert revision.decide(first, accept=True).text == "I cannot go tmrw"
    assert revision.decide(second, accept=False).proposal == "I cannot go tmrw"
