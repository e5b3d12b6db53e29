from assistant.rewriting.candidates.plainer import with_plain_facts, without_leftovers


def test_only_slang_that_was_left_in_and_is_never_literal_is_replaced():
    source, draft = "i'm skint, knackered and toast", "I am skint, exhausted and toast."
    assert without_leftovers(source, draft) == "i'm without money, knackered and toast"


def test_names_and_days_are_made_plain_but_a_verb_is_not():
    source = "priya's class is at 9:30 sat and we sat there on fri"
    assert (
        with_plain_facts(source) == "Priya's class is at 9:30 Saturday and we sat there on Friday"
    )


def test_emphasis_is_never_lost():
    source = "<1>priya</1> is skint"
    assert without_leftovers(source, source) == with_plain_facts(source) == source
