import json

import pytest

from assistant.errors import InputError
from assistant.paths import RESOURCES
from assistant.styles.card import card_fields, card_from, read_card
from assistant.styles.pool import styles
from tests.paths import FIXTURES
from tests.styles.tiny_pool import CARD


def test_version_1_is_read():
    assert read_card(FIXTURES / "style_v1.json") == CARD


def test_every_shipped_card_is_read():
    cards = {path.parent.name: read_card(path) for path in RESOURCES.glob("styles/*/style.json")}
    assert cards == {name: style.card for name, style in styles().items()}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "newer Inkshift"),
        ({"format": "1"}, "'format'"),
        ({"description": None}, "'description'"),
        ({"example": {"source": "a"}}, "'target'"),
        ({"may_change": "length"}, "'may_change'"),
        ({"informal": "no"}, "'informal'"),
    ],
)
def test_bad_cards(change, cause):
    fields = json.loads(json.dumps(card_fields(CARD, ["quick"]))) | change
    with pytest.raises(InputError, match=cause):
        card_from(fields, "the card")


def test_a_description_is_one_printable_line():
    fields = card_fields(CARD, []) | {"description": "a\n\x1b[2Jb \ud800", "may_change": []}
    fields["pet_phrases"] = []
    assert card_from(fields, "the card").description == "a [2Jb ?"
