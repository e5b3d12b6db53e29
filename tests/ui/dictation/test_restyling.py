def test_a_dictation_is_rewritten_and_the_transcript_is_one_undo_away(writer, speaker):
    speaker.controls.actions.rewrite.trigger()
    writer.type("its typed.")
    speaker.dictate("Thanks u.|\n|See u tmrw, RISKY.")
    assert writer.text == "its typed. Thanks you.\nSee you tomorrow, RISKY."
    assert speaker.problem == "The rewrite drops a name."
    writer.press("Ctrl+Z")
    assert writer.text == "its typed. Thanks u.\nSee u tmrw, RISKY."
    assert writer.choices == []


def test_edits_made_during_the_rewrite_are_respected(writer, speaker):
    speaker.prefer(rewrite=True)
    restyling = speaker.controls.session.restyling
    for waiting, words in enumerate(("WAIT for u.", "See u tmrw."), 1):
        speaker.start()
        speaker.say(words)
        writer.press("F9")
        writer.wait_until(lambda waiting=waiting: len(restyling.tasks) == waiting)
    writer.select("for")
    writer.type("on")
    speaker.set("go")
    speaker.wait()
    assert writer.text == "WAIT on u. See you tomorrow."


def test_words_stay_as_spoken_if_they_cannot_be_rewritten(writer, speaker):
    speaker.prefer(rewrite=True)
    speaker.dictate("FAIL u.")
    assert speaker.problem == "Your words were kept as spoken: the model is <b>damaged</b>."
    speaker.set("missing")
    speaker.dictate("See u.")
    assert "not downloaded yet" in speaker.problem
    assert writer.text == "FAIL u. See u."


def test_words_due_just_before_a_rewritten_dictation_stay_before_it(writer, speaker):
    speaker.prefer(rewrite=True)
    speaker.start()
    speaker.say("WAIT for u.")
    writer.press("F9")
    writer.wait_until(lambda: speaker.controls.session.restyling.tasks)
    writer.press("Home")
    speaker.set("slow")
    speaker.start()
    speaker.say("First.")
    writer.press("F9")
    speaker.set("go")
    speaker.wait_for_text("WAIT for you.")
    speaker.unset("slow")
    speaker.wait()
    assert writer.text == "First. WAIT for you."


def test_a_mark_spoken_after_a_pause_replaces_the_guessed_one(writer, speaker):
    speaker.prefer(rewrite=True)
    speaker.dictate("See u tmrw.|?|Thanks u.|,|Ana.")
    assert writer.text == "See you tomorrow? Thanks you, Ana."
    writer.press("Ctrl+Z")
    assert writer.text == "See u tmrw? Thanks u, Ana."
