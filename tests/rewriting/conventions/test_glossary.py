import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.errors import InputError
from assistant.text.glossary import Glossary, Replacement
from assistant.text.segments.document import split
from assistant.text.segments.fitting import Place
from assistant.text.words.wording import article_for
from tests.rewriting.conventions.parrot import offered, rewrite


@pytest.mark.parametrize(
    ("terms", "text", "masked"),
    [
        (
            ["Acme"],
            "ask ACME or acme's rep, not Acmeco",
            "ask [code1] or [code2]'s rep, not Acmeco",
        ),
        (["C++", "C#"], "we use c++ and C#, not C", "we use [code1] and [code2], not C"),
        (["C"], "we use C, not C++", "we use [code1], not C++"),
        ([".NET"], "its .NET, not ASP.NET", "its [code1], not ASP.NET"),
        (["go", "go live"], "we go  live and go home", "we [code1] and [code2] home"),
        (
            ["big deal"],
            "- It was not such a big\n  deal to us.",
            "It was not such a [code1] to us.",
        ),
        (["Node.js runtime"], "get the Node.js runtime now", "get the [code1] now"),
        (["acme"], "see www.acme.com or `acme` now", "see [link1] or [code2] now"),
        (["Acme"], "ask **Acme** or _Acme staff_ now", "ask [code1] or <1>[code2] staff</1> now"),
        (["Yahoo! Mail"], "i use Yahoo! Mail all the time", "i use [code1] all the time"),
        (["IT"], "ask IT about it", "ask [code1] about it"),
        (["can"], "we can but they can't", "we [code1] but they can't"),
        (["y'all", "café"], "y’all like the cafe\u0301 here", "[code1] like the [code2] here"),
        (["a.*z", "(", "\\d+"], "abc to z is not a.*z or 12", "abc to z is not [code1] or 12"),
    ],
)
def test_terms_are_masked_and_come_back_as_typed(terms, text, masked):
    (segment,) = split(text, terms)
    assert segment.masked == masked
    assert segment.restore(f"Well, {masked}").startswith(f"Well, {segment.source}")


def test_a_term_leaves_the_shape_of_a_letter_alone():
    text = "Hi Priya,\n\nWe all like Acme. It works well.\n\nThanks\nSam"
    plain, masked = split(text), split(text, ["Priya", "Sam", "Acme"])
    assert [(s.source, s.fit) for s in masked] == [(s.source, s.fit) for s in plain]
    assert masked[-1].fit.place is Place.SURE_SIGN_OFF


def test_a_rewrite_that_drops_a_term_fails_and_names_it():
    result = rewrite("its in Acme tho", {"its in [code1] tho": ["It is in there."]}, terms=["acme"])
    assert result.output == "its in Acme tho"
    assert "drops Acme" in result.warnings[0].message


def test_a_term_keeps_its_article():
    answers = {"we need an [code1] tho": ["We need a [code1]."]}
    assert rewrite("we need an SLA tho", answers, terms=["SLA"]).output == "We need an SLA."


@pytest.mark.parametrize(
    ("pairs", "text", "expected"),
    [
        ({"user": "client"}, "User, USER, user's, users.", "Client, CLIENT, client's, users."),
        ({"ASAP": "at once"}, "ASAP, and we mean ASAP.", "At once, and we mean at once."),
        ({"github": "GitHub"}, "We use github and Github.", "We use GitHub and GitHub."),
        ({"phone": "iPhone"}, "Phone sales rose.", "iPhone sales rose."),
        ({"US": "United States"}, "Tell us of the US.", "Tell us of the United States."),
        ({"guest": "attendee"}, "A guest met a *guest*.", "An attendee met an *attendee*."),
        ({"guest": "attendee"}, "Our plan A guest left.", "Our plan A attendee left."),
        ({"Acme": "Acme Group"}, "Acme is Acme Group.", "Acme Group is Acme Group."),
        ({"left": "right", "right": "left"}, "Go left, then right.", "Go right, then left."),
        ({"web site": "site"}, "Our  web site is\r\nopen now.", "Our  site is\r\nopen now."),
        ({"c++": r"\1 $& [x]"}, "Take c++, not ccc.", r"Take \1 $& [x], not ccc."),
        ({"code": "text"}, 'See `code`, "the code" and code.', 'See `code`, "the code" and text.'),
        ({"shop": "store"}, "The [shop](shop) is a shop.", "The [shop](shop) is a store."),
        ({"or": "|"}, "| a |\n|---|\n| this or that |", "| a |\n|---|\n| this \\| that |"),
    ],
)
def test_replacements_are_made_in_a_sentence_that_is_left_alone(pairs, text, expected):
    result = rewrite(text, replace=pairs)
    assert (result.output, result.warnings) == (expected, ())
    assert all(each.candidates[0].text == each.output for each in result.segments)


def test_a_term_shields_its_words_from_a_replacement():
    result = rewrite(
        "The user guide helps a user.", terms=["user guide"], replace={"user": "buyer"}
    )
    assert result.output == "The user guide helps a buyer."


def test_a_replaced_name_or_number_is_no_lost_fact():
    answers = {"ask Robert for 20 tho": ["Please ask Robert for 20."]}
    result = rewrite("ask Bob for a score tho", answers, replace={"Bob": "Robert", "a score": "20"})
    assert (result.output, result.warnings) == ("Please ask Robert for 20.", ())


def test_old_words_that_the_model_writes_are_replaced_too():
    answers = {"we use it lots": ["We utilize it often.", "We employ it often."]}
    result = rewrite("we utilize it lots", answers, replace={"utilize": "use"})
    assert offered(result) == ["We use it often."]


def test_one_replacement_does_not_undo_another():
    answers = {"go right ok": ["Please go right."]}
    result = rewrite("go left ok", answers, replace={"left": "right", "right": "left"})
    assert result.output == "Please go right."


def test_a_replacement_that_the_model_rewords_is_hidden_from_it():
    answers = {
        "staff are gonna help": ["The employees will help."],
        "[code1] are gonna help": ["[code1] will help."],
    }
    result = rewrite("folks are gonna help", answers, replace={"folks": "staff"})
    assert (offered(result), result.warnings) == (["Staff will help."], ())


def test_a_replacement_stands_when_every_rewrite_drops_it():
    answers = {"the staff will do": ["They will do."], "the [code1] will do": ["They will do."]}
    result = rewrite("the folks will do", answers, replace={"folks": "staff"})
    assert offered(result) == [result.output] == ["the staff will do"]
    assert "drops" not in result.warnings[0].message


def test_a_replacement_is_offered_first_when_no_rewrite_passes():
    answers = {"the client owes $420": ["The client owes money."]}
    result = rewrite("the user owes $420", answers, replace={"user": "client"})
    assert offered(result) == ["the client owes $420", "The client owes money."]
    assert result.output == "the client owes $420"
    assert result.warnings[0].message.startswith("only your glossary and spelling applied")


@pytest.mark.parametrize(
    "words",
    ["an hour", "a user", "an SLA", "a NATO plan", "a UK firm", "an update", "a one-off", "an MP"],
)
def test_the_article_goes_by_sound(words):
    article, _, rest = words.partition(" ")
    assert article_for(rest) == article


@pytest.mark.parametrize(
    ("terms", "pairs", "cause"),
    [
        ([" "], [], "cannot be empty"),
        (["Acme", "ACME"], [], "already among"),
        (["a\nb"], [], "one line"),
        (["x" * 201], [], "longer than 200"),
        ([], [("a", "")], "replacement for “a” cannot be empty"),
        ([], [("a", "a")], "with itself"),
        (["Acme"], [("acme", "b")], "never changes"),
        ([], [("a", "b"), ("A", "c")], "already becomes “b”"),
    ],
)
def test_a_glossary_that_cannot_be_followed_is_refused(terms, pairs, cause):
    with pytest.raises(InputError, match=cause):
        Glossary(tuple(terms), tuple(Replacement(*pair) for pair in pairs))


_BITS = ["a", "it", "C++", "*", "**", "_", "`", " ", " ", " ", ". ", "\n", "\n> ", "😀", '"', "["]
_TEXTS = st.lists(st.sampled_from([*_BITS, "we saw", "[code1]", "<1>"]), max_size=20).map("".join)
_ENTRIES = st.lists(st.sampled_from(_BITS), min_size=1, max_size=3).map(
    lambda bits: " ".join("".join(bits).split()) or "we"
)


@settings(max_examples=150)
@given(_TEXTS, _ENTRIES, _ENTRIES)
def test_any_term_gives_the_text_back_and_any_replacement_is_safe(text, term, new):
    assert rewrite(text, terms=[term]).output == text
    replaced = rewrite(text, replace={"saw": new}).output
    assert replaced == text or "saw" in text
