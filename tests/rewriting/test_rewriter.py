"""What becomes of a model's mistakes. The model is scripted; the checks and scorers are real."""

from dataclasses import replace

import pytest

from assistant.models.prompt import Prompt
from assistant.results import Notice
from assistant.rewriting.engine import Engine
from assistant.rewriting.pet_phrases import added_phrases
from assistant.rewriting.ranking.policy import policy_for
from assistant.rewriting.ranking.taste import Taste
from assistant.rewriting.ranking.unchanged import is_plainly_formal
from assistant.rewriting.rewriter import Rewriter
from assistant.styles.pool import parse_blend
from assistant.text.segments.document import split
from assistant.text.segments.fitting import Fit
from assistant.text.words.line import Line
from assistant.userdata.options import Options
from tests.rewriting.candidates.scripted import Scripted

SOURCE = "its $4,200 plus $420"
SOUND, LOSSY = "It is $4,200, plus $420.", "It is $4,200, plus a fee."


@pytest.fixture(scope="module")
def rewrite(tiny_base, installed):
    engine, prompt = Engine(installed), Prompt(tiny_base)

    def run(
        text,
        answers,
        count=4,
        later=None,
        style="formal",
        fit=None,
        margin=1,
        taste=None,
        unsure_below=None,
        **habits,
    ):
        (segment,) = split(text)
        segment = replace(segment, fit=fit or segment.fit)
        policy = replace(policy_for(parse_blend(style), engine.formality), **habits)
        scorer = engine.scorer(Options(), policy)
        return Rewriter(
            Scripted(prompt, answers, later), prompt, scorer, policy, margin, unsure_below, taste
        ).rewrite(segment, count)

    return run


def test_a_lost_fact_ranks_last_and_is_named(rewrite):
    result = rewrite(SOURCE, {LOSSY: 0.9, SOUND: 0.1})
    assert [candidate.text for candidate in result.candidates] == [SOUND, LOSSY]
    assert result.candidates[1].warnings == (Notice("number", "drops $420"),)
    assert (result.output, result.warnings) == (SOUND, ())


def test_it_tries_again_when_nothing_passes(rewrite):
    result = rewrite(SOURCE, {LOSSY: 0.9, SOUND: 0.1}, count=1)
    assert [candidate.text for candidate in result.candidates] == [SOUND]


def test_the_least_change_is_offered_when_nothing_passes_and_it_says_why(rewrite):
    result = rewrite("i can't pay $4,200 and $420", {"I cannot pay $4,200.": 1})
    assert result.output == "I cannot pay $4,200 and $420."
    assert result.warnings == (
        Notice("minimal", "changes little, because a fuller one drops $420"),
    )
    assert result.candidates[1].text == "I cannot pay $4,200."


def test_the_source_is_kept_when_nothing_passes_and_nothing_is_safe_to_change(rewrite):
    source = "The thing is $4,200 plus $420, mate."
    result = rewrite(source, {LOSSY: 1})
    assert result.output == source
    assert [candidate.text for candidate in result.candidates] == [LOSSY]
    (warning,) = result.warnings
    assert (warning.kind, "drops $420" in warning.message) == ("kept", True)


def test_a_tidied_source_is_tried_when_every_draft_changes_the_meaning(rewrite):
    later = {"Sure, I will sign.": {"Certainly, I will sign.": 1}}
    result = rewrite("sure, i'll sign", {"I will not sign.": 1}, later=later)
    assert (result.output, result.warnings) == ("Certainly, I will sign.", ())


def test_broken_grammar_is_mended_or_pointed_at_but_never_passed_as_formal(rewrite):
    broken, right = (
        f"We interviewed staff at four different {end}." for end in ("school", "schools")
    )
    assert rewrite(broken, {broken: 0.9, right: 0.1}).output == right
    assert [warning.kind for warning in rewrite(broken, {broken: 1}).warnings] == ["grammar"]


def test_a_style_that_keeps_the_words_follows_the_model(rewrite):
    text, other = "gonna be a   long day", "It is going to be a long day."
    answers = {"gonna be a long day": 0.6, other: 0.4}
    assert rewrite(text, answers, style="clean-dictation").output == text
    answers = {"He doesn't know the way.": 0.6, "He does not know the way.": 0.4}
    result = rewrite("He don't knows the way.", answers, style="clean-dictation")
    assert (result.output, result.warnings) == ("He doesn't know the way.", ())


def test_the_source_is_kept_when_the_model_never_stops(rewrite):
    result = rewrite(SOURCE, {"It is" + " very" * 90: 1})
    assert (result.output, result.candidates, result.warnings[0].kind) == (SOURCE, (), "kept")


def test_an_answer_is_not_a_rewrite(rewrite):
    answers = {"The capital of Peru is Lima.": 0.9, "What is the capital of Peru?": 0.1}
    assert rewrite("whats peru's capital?", answers).output == "What is the capital of Peru?"


def test_a_lost_link_is_named_as_typed(rewrite):
    result = rewrite("its at www.example.org tho", {"It is online.": 1})
    assert "www.example.org" in result.warnings[0].message


def test_slang_left_in_is_used_but_pointed_at(rewrite):
    result = rewrite("the lift is kinda dodgy", {"The lift is somewhat dodgy.": 1})
    assert result.output == "The lift is somewhat dodgy."
    assert result.warnings == (Notice("informal", "still says “dodgy”"),)


def test_drafts_that_differ_only_in_punctuation_count_once(rewrite):
    result = rewrite(SOURCE, {SOUND: 0.5, "It is $4,200 plus $420.": 0.5})
    assert len(result.candidates) == 1


def test_formal_text_stays_though_the_model_would_sooner_change_it(rewrite):
    text = "The committee approved the revised budget."
    result = rewrite(text, {"The committee endorsed the revised budget.": 0.7, text: 0.3})
    assert [candidate.text for candidate in result.candidates] == [text]
    assert (result.output, result.warnings) == (text, ())


def test_a_base_with_a_narrow_margin_is_believed_when_it_would_change_the_text(rewrite):
    text, other = (
        "Also, the committee approved the new budget.",
        "The committee also approved the new budget.",
    )
    assert rewrite(text, {other: 0.85, text: 0.15}).output == text
    assert rewrite(text, {other: 0.85, text: 0.15}, margin=0.3).output == other


def test_a_miscopied_name_is_put_back(rewrite):
    result = rewrite("pls tell noor its done", {"Please tell Nora that it is done.": 1})
    assert (result.output, result.warnings) == ("Please tell Noor that it is done.", ())


def test_slang_that_the_model_leaves_in_is_explained_for_a_second_try(rewrite):
    answers = {"I am skint.": 1}
    result = rewrite("im skint", answers, later={"I'm without money": {"I have no money.": 1}})
    assert (result.output, result.warnings) == ("I have no money.", ())


def test_a_lost_name_is_given_its_capital_for_a_second_try(rewrite):
    later = {"Ask Priya to come.": {"Please ask Priya to come.": 1}}
    result = rewrite("ask priya to come", {"Please come.": 1}, later=later)
    assert result.output == "Please ask Priya to come."


def test_a_dropped_clause_is_pointed_at_and_ranks_below_a_whole_rewrite(rewrite):
    short, whole = "The roof is leaking.", "The gutter is loose, and the roof is leaking."
    result = rewrite("the gutter's loose and the roof's leaking", {short: 0.8, whole: 0.2})
    assert result.output == whole
    (warning,) = result.candidates[1].warnings
    assert warning.message.startswith("may drop “")
    assert "loose" in warning.source_words[0]


def test_sarcasm_that_the_model_sees_through_is_not_outranked_by_its_literal_reading(rewrite):
    plain = "I am displeased that the printer has jammed again."
    answers = {plain: 0.6, "It is wonderful that the printer has jammed again.": 0.4}
    assert rewrite("Oh wonderful, the printer's jammed again.", answers).output == plain


@pytest.mark.parametrize(("style", "winner"), [("casual", 0), ("formal", 1)])
def test_the_styles_own_score_decides(rewrite, style, winner):
    texts = ["Yeah, we're gonna buy a car.", "We are going to purchase a car."]
    result = rewrite("we will buy a car", dict.fromkeys(texts, 0.5), style=style)
    assert (result.output, result.warnings) == (texts[winner], ())


def test_tidied_speech_that_keeps_every_word_ranks_first(rewrite):
    short, whole = "Come at 3 to the mill.", "Come at 3 to the old mill."
    answers = {short: 0.7, whole: 0.3}
    result = rewrite("um come at 2 no wait 3 to the old mill", answers, style="clean-dictation")
    assert [candidate.text for candidate in result.candidates] == [whole, short]


def test_a_pet_phrase_is_no_claim_but_the_rest_is_checked(rewrite):
    pets = added_phrases("x", "Ten to one, x")
    sound, lossy = f"Ten to one, {SOUND}", f"Ten to one, {LOSSY}"
    assert rewrite(SOURCE, {sound: 1}).output != sound
    result = rewrite(SOURCE, {lossy: 0.9, sound: 0.1}, pet_phrases=frozenset(pets))
    assert (result.output, result.warnings) == (sound, ())
    assert result.candidates[1].warnings == (Notice("number", "drops $420"),)


@pytest.mark.parametrize(
    ("fit", "expected"),
    [
        (Fit(), "Frankly, it is late. Many thanks."),
        (Fit(is_last=False), "Frankly, it is late."),
        (Fit(is_first=False), "It is late. Many thanks."),
        (Fit(is_first=False, is_last=False), "It is late."),
    ],
)
def test_a_learned_phrase_stands_only_at_the_edge_of_a_paragraph(rewrite, fit, expected):
    pets = frozenset(added_phrases("x", "Frankly, x. Many thanks."))
    answers = {"Frankly, it is late. Many thanks.": 1}
    assert rewrite("its late", answers, fit=fit, pet_phrases=pets, personal=True).output == expected


def test_plainly_formal_prose_is_not_read_by_the_model(rewrite):
    text = "The committee will consider the proposal at its next meeting."
    assert rewrite(text, {"The committee will review it.": 1}).output == text


@pytest.mark.parametrize(
    "text",
    [
        "The committee will consider the propsal at its next meeting.",
        "The committee will considers the proposal at its next meeting.",
        "The committee will consider the proposal ... at its next meeting.",
        "The committee will consider the proposal at its next meeting",
    ],
)
def test_prose_with_any_flaw_goes_to_the_model(rewrite, text):
    right = "The committee will consider the proposal at its next meeting."
    assert rewrite(text, {right: 1}).output == right


@pytest.mark.parametrize(
    "text",
    [
        "Could you send the minutes to the committee.",
        "When will the committee publish the minutes.",
        "How many members attended the meeting.",
        "Which of the two reports is correct.",
        "Who chaired the last meeting of the committee.",
        "The new regulations are a pain in the neck.",
    ],
)
def test_an_unmarked_question_or_an_idiom_is_not_plainly_formal(text):
    assert not is_plainly_formal(Line(text), formality=0.9, grammar=1)


@pytest.mark.parametrize("opening", ["When", "While", "Whereas"])
def test_a_statement_may_open_as_a_question_does(opening):
    text = f"{opening} the committee is in session, the chamber is closed."
    assert is_plainly_formal(Line(text), formality=0.9, grammar=1)


def test_a_capital_does_not_excuse_a_misspelt_first_word():
    rest = " wisdom suggests that the policy will fail."
    assert is_plainly_formal(Line("Received" + rest), formality=0.9, grammar=1)
    assert not is_plainly_formal(Line("Recieved" + rest), formality=0.9, grammar=1)


def test_the_users_taste_counts_though_only_one_candidate_is_asked_for(rewrite):
    source, short = (
        "we gotta postpone the committee meeting",
        "We must postpone the committee meeting.",
    )
    long = "It is necessary for us to postpone the committee meeting."
    answers = {long: 0.6, short: 0.4}
    assert rewrite(source, answers, count=1, taste=Taste()).output == long
    assert rewrite(source, answers, count=1, taste=Taste(0, -0.6)).output == short


def test_one_candidate_is_chosen_from_several_when_the_first_scores_low(rewrite):
    answers = {"The lift in question is out of order.": 0.6, "The lift is broken.": 0.4}
    assert rewrite("the lift is busted", answers, count=1).output == "The lift is broken."


def test_one_candidate_is_chosen_from_several_when_the_first_has_a_warning(rewrite):
    answers = {"The lift is somewhat dodgy.": 0.6, "The lift is somewhat unreliable.": 0.4}
    result = rewrite("the lift is kinda dodgy", answers, count=1)
    assert (result.output, result.warnings) == ("The lift is somewhat unreliable.", ())


@pytest.mark.parametrize("count", [1, 4])
def test_a_rival_with_sound_grammar_beats_a_first_draft_with_a_mistake(rewrite, count):
    broken, sound = "She gave me two good advices.", "She gave me two good suggestions."
    assert rewrite("she gave me two good advices", {broken: 0.7, sound: 0.3}, count).output == sound


def rewrite_line(rewrite, document, answers, **settings):
    """The line between bars, in the place that the document gives it."""
    above, line, below = document.split("|")
    (segment,) = (each for each in split(above + line + below) if each.start == len(above))
    return rewrite(line, answers, fit=segment.fit, **settings)


@pytest.mark.parametrize(
    ("letter", "formal"),
    [
        ("It is done.\n\n|Cheers,|\nMary-Jo", "Kind regards,"),
        ("its done\n\n|Cheers,|", "Kind regards,"),
        ("its done\n\n|cheers|\nSam", "Kind regards"),
        ("It is done.\n\n|cheers mate!|\nsam\n\nP.S. Call me.", "Kind regards,"),
        ("Done.\n\n|cheers!|\nsam lee, sales", "Kind regards,"),
        ("It is done.\n|laters|\nSam", "Kind regards"),
        ("It is done.\n\n|rgds,|\nSam Lee\nSales", "Regards,"),
    ],
)
def test_a_sign_off_is_formal_whatever_the_model_would_write(rewrite, letter, formal):
    result = rewrite_line(rewrite, letter, {"Please": 1})
    assert (result.output, result.warnings) == (formal, ())


@pytest.mark.parametrize(
    ("document", "settings"),
    [
        ("It is done.\n\n|Cheers for the cake,|\nSam", {}),
        ("That fixed it.\n\n|Cheers!|", {}),
        ("It is done.\n\n|Cheers, Tom!|\nSam", {}),
        ("It is done.\n\n|See ya, Monday!|", {}),
        ("|Cheers mate,|\n\nthat fixed the bug for me.", {}),
        ("We ate lunch.\n\n|Later, Tom resigned.|\n\nNobody knew.", {}),
        ("Should we ship it now?\n\n|Later.|", {}),
        ("Hi Tom,\n\n|Cheers mate!|\n\nWorks perfectly.", {}),
        ("Hi Tom,\n\n|Cheers mate,|\nSam", {}),
        ("Got the parcel.\n\n|Cheers!|\n\nReally helpful.\n\nBest,\nSam", {}),
        ("Favourite shows:\n|Cheers|\nFrasier", {}),
        ("# Shows\n\n|Cheers|\nFrasier", {}),
        ("She waved.\n\n|Bye.|\n\nSilence.", {}),
        ("It is done.\n\n|see ya|\n\nfriday at 5", {}),
        ("Done.\n\n|Cheers,|\nKind regards,\nSam", {}),
        ("My best shows\n\nFriends\n|Cheers|\nFrasier", {}),
        ("It is done.\n\n|Cheers,|\nSam", {"style": "casual"}),
        ("It is done.\n\n|Cheers,|\nSam", {"personal": True}),
    ],
)
def test_what_may_say_more_than_goodbye_is_left_to_the_model(rewrite, document, settings):
    result = rewrite_line(rewrite, document, {"Many thanks,": 1}, **settings)
    assert result.candidates[0].text.startswith("Many thanks")


@pytest.mark.parametrize(
    ("typed", "written", "odds", "is_taken"),
    [
        ("Please affix a stamp to the form.", "Please attach a stamp to the form.", 5, False),
        (
            "Please affix two stamps to the form.",
            "Please attach two stamps to the form.",
            999,
            True,
        ),
        ("Please affix two stamp to the form.", "Please affix two stamps to the form.", 5, True),
        ("Please affix two stamsp to the form.", "Please affix two stamps to the form.", 5, True),
        ("We will meet on Wendesday at noon.", "We will meet on Wednesday at noon.", 5, True),
        ("The bank will wave the fee.", "The bank will waive the fee.", 5, True),
        ("The reports compliment each other.", "The reports complement each other.", 5, True),
        ("When it rains the road floods.", "When it rains, the road floods.", 5, True),
    ],
)
def test_proofreading_changes_the_words_of_a_correct_sentence_only_when_sure(
    rewrite, typed, written, odds, is_taken
):
    result = rewrite(typed, {written: odds, typed: 1}, style="proofread")
    assert result.output == (written if is_taken else typed)


def test_a_spoken_correction_is_resolved_in_a_correct_sentence(rewrite):
    said, meant = "The meeting is on Tuesday, I mean Wednesday.", "The meeting is on Wednesday."
    assert rewrite(said, {meant: 5, said: 1}, style="clean-dictation").output == meant


@pytest.mark.parametrize("mark", ["❌", "✔️", "★★☆☆☆", "⚠️", "🔴"])
def test_a_mark_that_says_something_cannot_be_dropped(rewrite, mark):
    result = rewrite(f"tests ran on windows {mark}", {"The tests ran on Windows.": 1})
    assert result.output == f"Tests ran on Windows {mark}"


@pytest.mark.parametrize(
    ("typed", "written", "offered"),
    [
        ("we use zorblatium here", "We use Zorblatum here.", "We use Zorblatium here."),
        ("we use zorblatium here", "We use zorblatum here.", "We use zorblatium here."),
        ("we will zorblatise it", "It will be zorblatised.", "It will be zorblatised."),
        ("we are zorblatin it", "We are zorblating it.", "We are zorblating it."),
        ("each of the zorblats broke", "Each zorblat broke.", "Each zorblat broke."),
        ("we need idempotncy here", "We need idempotency here.", "We need idempotency here."),
        ("we use zorblatium here", "We use Zorblatium here.", "We use Zorblatium here."),
        ("we use kubuntoo here", "We use Kubuntu here.", "We use Kubuntu here."),
        ("we use two BiGRU here", "We use two BiGRUs here.", "We use two BiGRUs here."),
    ],
)
def test_an_unknown_term_is_never_miscopied_into_another(rewrite, typed, written, offered):
    assert rewrite(typed, {written: 1}).candidates[0].text == offered


@pytest.mark.parametrize(
    ("typed", "odds", "style", "is_doubted"),
    [
        ("the fee is too high", 1, "formal", True),
        ("the fee is too high", 50, "formal", False),
        ("the fee is too damn high", 1, "formal", False),
        ("the fee is too high", 1, "academic", False),
    ],
)
def test_all_are_in_doubt_when_the_model_has_no_likely_wording(
    rewrite, typed, odds, style, is_doubted
):
    answers = {
        "The fee is excessive.": odds,
        "The charge is too high.": 1,
        "That fee is too high.": 1,
    }
    result = rewrite(typed, answers, style=style, unsure_below=-0.3)
    assert len(result.candidates) == 3
    for warnings in (result.warnings, *(each.warnings for each in result.candidates)):
        assert any("unsure" in warning.message for warning in warnings) == is_doubted
