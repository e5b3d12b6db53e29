"""What the rules and the real verifier say of a rewrite, in each style."""

import pytest

from assistant.rewriting.engine import Engine
from assistant.rewriting.ranking.order import is_trusted, passes
from assistant.rewriting.verification import grammar_warnings
from assistant.text.words.line import Line
from assistant.userdata.options import Options

FAITHFUL = [
    ("formal", "Hey Sam,", "Dear Sam,"),
    ("formal", "Cheers, Ingrid", "Kind regards, Ingrid"),
    ("formal", "pls ring me 2moro", "Please ring me tomorrow."),
    ("formal", "Sure, I'll sign", "Certainly, I will sign."),
    ("formal", "i can't come", "I am unable to attend."),
    ("formal", "don't be late hahaha", "Please do not be late."),
    ("formal", "it's probably fine", "It is probably acceptable."),
    ("formal", "Ana paid Ben", "Ben was paid by Ana."),
    ("formal", "The van cost an arm and a leg.", "The van was very expensive."),
    ("formal", "do monday no wait tuesday", "Let us choose Tuesday."),
    ("formal", "its at www.example.org btw", "It is at www.example.org."),
    ("archaic", "He never pays.", "He ne'er payeth."),
    ("casual", "I am unable to find the receipt.", "I can't find the receipt."),
    ("clean-dictation", "it isn't um it isn't locked", "It isn't locked."),
    ("clean-dictation", "Call Wanjiru, sorry, call Keiko.", "Call Keiko."),
    ("clean-dictation", "She have went to school yesterday.", "She went to school yesterday."),
    ("concise", "I wanted to ask whether you have had any chance to sign it.", "Did you sign it?"),
    ("confident", "I don't mean to rush you, but we close at 5.", "We close at 5."),
    ("confident", "Sorry, could I maybe have the key?", "Please give me the key."),
    ("diplomatic", "Your essay is a mess, so redo it.", "The essay needs work; could you redo it?"),
    ("friendly", "Shut the gate.", "Could you shut the gate? Thanks so much!"),
]
CHANGED = [
    ("formal", "Sure, I'll sign", "I will not sign."),
    ("formal", "i can't make it", "I can attend."),
    ("formal", "don't sign it, it's not final", "Sign it; it is not final."),
    ("formal", "i'm available", "I am unavailable."),
    ("formal", "the train was early", "The train was late."),
    ("formal", "ask my sister", "Please ask my brother."),
    ("formal", "check ur inbox", "Check my inbox."),
    ("formal", "i owe you money", "You owe me money."),
    ("formal", "Ana owes Ben $50", "Ben owes Ana $50."),
    ("formal", "is it ready?", "It is ready."),
    ("formal", "is it ready?", "Is it ready? Yes, it is ready."),
    ("formal", "what's the capital of france", "The capital of France is Paris."),
    ("formal", "it's probably broken", "It is broken."),
    ("formal", "i might come", "I will come."),
    ("formal", "it's about 30 km", "It is 30 km."),
    ("formal", "sorry i missed it", "I missed it."),
    ("formal", "thanks for the cake tsegaye, loved it", "Thank you for the cake."),
    ("formal", "The van cost an arm and a leg.", "The van was very cheap."),
    ("confident", "it's late", "Here is the formal version: It is late."),
    ("archaic", "Take my horse.", "Take thy horse."),
    ("clean-dictation", "it isn't um it isn't locked", "It is locked."),
    ("clean-dictation", "come at 2 no wait 3 unless it rains", "Come at 3."),
    ("concise", "You may go, but only if the work is all done.", "You may go."),
    ("confident", "I'm no expert, but it isn't safe.", "It is safe."),
    ("confident", "Sorry, I guess I can stay until noon at most.", "I can stay."),
    ("diplomatic", "No, I won't pay for that junk.", "I would be glad to pay for that."),
]


@pytest.fixture(scope="module")
def engine(installed):
    return Engine(installed)


@pytest.fixture(scope="module")
def recheck(engine):
    return lambda source, text, **options: engine.recheck(source, text, Options(**options))


@pytest.mark.parametrize(("style", "source", "text"), FAITHFUL)
def test_a_faithful_rewrite_has_no_warning(recheck, style, source, text):
    assert recheck(source, text, style=style).warnings == ()


@pytest.mark.parametrize(("style", "source", "text"), CHANGED)
def test_a_changed_meaning_is_warned_of_and_scores_low(recheck, style, source, text):
    found = recheck(source, text, style=style)
    assert not is_trusted(found)
    assert found.preservation < 0.6


def test_a_greeting_keeps_its_meaning(recheck):
    assert recheck("Hey Sam,", "Dear Sam,").preservation >= 0.9


@pytest.mark.parametrize(
    ("source", "text", "kind"),
    [
        ("Sure, I'll sign", "I will not sign.", "negation"),
        ("oh great, i'll book it", "I will not book it.", "negation"),
        ("i owe you money", "You owe me money.", "person"),
        ("is the hall booked?", "The hall is booked.", "question"),
        ("oh sorry, i thought u had left", "I thought that you had left.", "apology"),
        ("bring the dog and the tent", "Please bring the tent.", "content"),
    ],
)
def test_a_sure_change_fails_with_its_kind(recheck, source, text, kind):
    found = recheck(source, text)
    assert (passes(found), found.warnings[0].kind) == (False, kind)


@pytest.mark.parametrize(
    ("source", "text", "message", "words"),
    [
        ("it seats up to 80", "It seats 80.", "may drop “up to”", (("up to",), ())),
        (
            "my cat is ill",
            "My kitten is ill.",
            "may change “cat” to “kitten”",
            (("cat",), ("kitten",)),
        ),
    ],
)
def test_the_words_concerned_are_named(recheck, source, text, message, words):
    (warning,) = recheck(source, text).warnings
    assert (warning.message, (warning.source_words, warning.rewrite_words)) == (message, words)


def test_what_one_style_may_drop_another_may_not(recheck):
    pair = "Sorry, I think maybe the fuse blew.", "The fuse blew."
    assert is_trusted(recheck(*pair, style="confident"))
    assert not is_trusted(recheck(*pair))


def test_a_changed_figure_scores_low_whatever_the_verifier_thinks(recheck):
    found = recheck("come at 9", "Please come at 9 pm.")
    assert (found.warnings[0].kind, found.preservation <= 0.1) == ("number", True)


def test_an_edited_link_is_named_as_typed(recheck):
    found = recheck("see www.example.org/a", "Please see www.example.org/ab.")
    assert found.warnings[0].message == "drops www.example.org/a"


def test_slang_is_pointed_at_only_where_the_style_has_none(recheck):
    pair = "I am going to leave.", "I am gonna leave."
    assert [warning.rewrite_words for warning in recheck(*pair).warnings] == [("gonna",)]
    assert recheck(*pair, style="casual").warnings == ()


def test_the_verifier_warns_whichever_score_is_shown(recheck):
    found = recheck("i owe you money", "You owe me money.", preservation="embedding")
    assert found.preservation > 0.6
    assert not passes(found)


def test_one_change_at_the_end_of_a_long_text_is_found(recheck):
    things = ("roof", "boiler", "fence", "stairs", "gutter", "garage door", "kitchen floor")
    source, text = (
        " ".join(form.format(thing) for thing in things)
        for form in (
            "we've had a good look at the {} and it's fine.",
            "We have inspected the {}, and it is fine.",
        )
    )
    assert is_trusted(recheck(f"{source} pls pay soon", f"{text} Please pay soon."))
    assert not is_trusted(recheck(f"{source} pls pay soon", f"{text} We will pay soon."))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The survey was sent to four different school.", "school"),
        ("The results of the trial was published in March.", "was"),
        ("The survey was sent to four different schools.", None),
        ("The results of the trial were published in March.", None),
    ],
)
def test_a_mistake_of_grammar_is_pointed_at(engine, text, word):
    found = grammar_warnings(Line(text), engine.verifier)
    assert [warning.rewrite_words for warning in found] == ([(word,)] if word else [])
