"""What a selection adds to a rewrite, and what is refused."""

import pytest

from assistant.errors import InputError
from assistant.text.edits.scope import segments_within
from assistant.text.segments.document import split_for_rewrite


def rewritten_of(shown):
    """The English segments that are rewritten when what is in «» is selected."""
    text = shown.replace("«", "").replace("»", "")
    within = (shown.index("«"), shown.index("»") - 1) if "«" in shown else None
    segments = segments_within(split_for_rewrite(text, (), None, within), text, within)
    assert all(text[each.start : each.end] == each.source for each in segments)
    return [segment.source for segment in segments if segment.english]


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("yep its fine\n\n> can u come\n", ["yep its fine"]),
        ("«yep its fine\n\n> can u come»\n", ["yep its fine"]),
        ("yep its fine\n\n> can «»u come\n", []),
        ("yep its fine\n\n> can «u» come. i hope so.\n", ["can u come."]),
        ("«yep its fine\n\n> can u come»\n\nsee u", ["yep its fine", "can u come"]),
        ("«> can u come»", ["can u come"]),
        ("«From: Jo\nSent: Monday\nSubject: cant get in\n\ncan u come»", ["can u come"]),
        ("yep its fine«\n\n> can u come\n\nsee u there»", ["see u there"]),  # an interrupted run
        ("yep its fine\n\n-- \n«we are nuts about bread»", ["we are nuts about bread"]),
        ("we «~~kinda hate~~» like it", ["kinda hate"]),
        ("«we ~~kinda hate~~ like» it", ["we ~~kinda hate~~ like it"]),
        ("see \\ref{a}. «% dont show this»\n", ["dont show this"]),
        ("so «$u + r$» is it", ["so $u + r$ is it"]),
        ('{"note": "«cant make it»"}', ["cant make it"]),
        ("«je ne peux pas venir»", []),
        ("«its on for today.\nje ne peux pas venir.»\nok then", ["its on for today."]),
        ("i cant come today.\n«je ne peux pas venir»", ["je ne peux pas venir"]),
    ],
)
def test_a_selection_is_rewritten_even_if_it_is_not_own_prose(shown, expected):
    assert rewritten_of(shown) == expected


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("id,name,comment\r\n2,ann,thx for the stuff\r\n", "CSV"),
        ("1,ann,thx for the stuff u sent\n2,bo,np\n3,cy,see u there", "CSV"),
        ('id;comment\n2;"thx; u rock"\n', "CSV"),
        ("name\tcomment\nann\tthx for it", "TSV"),
        ('[\n {"text": "thx for it"}\n]', "JSON"),
        ('{"text": "thx"}\n{"text": "np"}\n', "JSON"),
        ("1\n00:00:01,000 --> 00:00:02,000\nthx for it\n", "subtitle"),
        ("\ufeffWEBVTT\n\n00:01.000 --> 00:02.000\nthx", "subtitle"),
        ('<?xml version="1.0"?><a>thx for it</a>', "XML"),
        ("import os\n\n# u r here\ndef go(u):\n    return u + 1\n", "source code"),
        ("const u = 1;\nif (u) {\n  say('thx');\n}\n", "source code"),
        ("#!/bin/sh\necho thx", "source code"),
        ("From: a@b.org\nTo: c@d.org\nMIME-Version: 1.0\n\nthx", r"e-mail.*\.eml"),
    ],
)
def test_data_and_code_are_refused_by_name(text, kind):
    with pytest.raises(InputError, match=kind):
        rewritten_of(text)


@pytest.mark.parametrize(
    "text",
    [
        "hey, u there\nyeah, whats up",
        "hey,how r u\nim good,thx",
        "Sorry,I cant come\nMy mum is ill,I must stay home\nSee you soon,bye",
        "Hi Sam,\nthanks again,\n",
        "its $1,200 now\nit was $1,100 before",
        "1.\tbuy some milk\n2.\tgo back home",
        "Sam:\tu there\nJo:\tyeah whats up",
        '["sorry"] is all he said',
        "this wont run:\n\n```\nx = go(1);\ny = go(2);\nz = go(3);\n```",
        "import duty is going up\nreturn it if u can",
        "From: Sam\nTo: Jo\nSubject: cant come\n\nsry about this",
    ],
)
def test_prose_that_looks_like_data_is_rewritten(text):
    assert rewritten_of(text)


def test_words_selected_inside_a_command_are_escaped():
    text = "\\section{so far}\n\\mine{its five percent}\n"
    segment = split_for_rewrite(text, (), None, (text.index("its"), len(text) - 2))[-1]
    assert segment.restore("It is 5%.") == "It is 5\\%."
