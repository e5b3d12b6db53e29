import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.results import Notice
from assistant.rewriting.checks.facts import check
from assistant.rewriting.ranking.order import FAILURES

FAITHFUL = [
    ("it's 15 bucks", "It is 15 dollars."),
    ("it's 15 bucks", "It is $15."),
    ("it's fifteen dollars", "It is $15."),
    ("they want 3 grand", "They want 3,000."),
    ("they want 3 grand", "They want 3 thousand."),
    ("we raised $5k", "We raised $5,000."),
    ("we raised £1.5m", "We raised £1.5 million."),
    ("two hundred and five came", "205 people came."),
    ("between five and ten came", "Between 5 and 10 came."),
    ("give me a couple of days", "Please give me two days."),
    ("give me a couple of days", "Please give me a few days."),
    ("half of them left", "50% of them left."),
    ("wait half an hour", "Please wait 30 minutes."),
    ("it took an hour and a half", "It took 1.5 hours."),
    ("lunch at noon", "Lunch is at 12 p.m."),
    ("starts at 5pm", "It starts at 5:00 p.m."),
    ("starts at 17:00", "It starts at 5 pm."),
    ("come at 9 in the morning", "Please come at 9 am."),
    ("come at nine thirty", "Please come at 9:30."),
    ("open 3-5pm", "It is open from 3 pm to 5 pm."),
    ("it's on the twenty-first", "It is on the 21st."),
    ("up 12 percent", "It rose by 12%."),
    ("it weighs 3kg", "It weighs 3 kilograms."),
    ("pay inv-204", "Please pay INV-204."),
    ("room 4b is free", "Room 4B is free."),
    ("i need 2 go 2 the shop 4 milk", "I need to go to the shop for milk."),
    ("me 2", "I agree."),
    ("the red one is better", "The red option is better."),
    ("the loan is for 1 year", "The loan is for a year."),
    ("it's $50 not $5", "It is not $5 but $50."),
    ("it went from 10 to 20", "It rose to 20 from 10."),
    ("no more than 5 came", "At most 5 came."),
    ("can you send it thanks", "Could you send it? Thank you."),
    ("thanks a million", "Thank you very much."),
    ("see you fri, or in sept", "I will see you on Friday, or in September."),
    ("we may march if the sun is out", "We might protest if the weather is fine."),
    ("she sat down", "She took a seat."),
    ("i'm free tonight", "I am available this evening."),
    ("it broke last night", "It broke yesterday evening."),
    ("tell noor i'm late", "Please tell Noor that I am late."),
    ("ask zoe about priyas notes", "Please ask Zoë about Priya's notes."),
    ("i recieved teh pakage", "I received the package."),
    ("that was sus, total yeet", "That was suspicious."),
    ("ask HR about it", "Please ask Human Resources about it."),
    ("we flew to NYC for xmas", "We flew to New York City for Christmas."),
    ("Ana paid Ben", "Ben was paid by Ana."),
    ("Ana and Ben left", "Ben and Ana have left."),
    ("i can't come", "I am unable to attend."),
    ("i'm not sure", "I am uncertain."),
    ("he was a no-show", "He was absent."),
    ("no worries, can't wait", "That is fine; I look forward to it."),
    ("not going to lie, it hurt", "Admittedly, it hurt."),
    ("it's late, isn't it?", "Is it late?"),
    ("i don't know nothing", "I know nothing."),
    ("i can't not go", "I must go."),
    ("where's the key?", "Please tell me where the key is."),
    ("can you send it", "Please send it."),
    ("it's probably fine", "It is likely to be acceptable."),
    ("i think it's broken", "I believe that it is broken."),
    ("do monday no wait tuesday", "Let us choose Tuesday."),
    ("we need 15 sorry 50 chairs", "We need 50 chairs."),
    ("print 40 copies no make that 60", "Please print 60 copies."),
    ("send it to Ana i mean Ben", "Please send it to Ben."),
    ("book 3 rooms for friday, scratch that, book 4 for monday", "Please book 4 for Monday."),
    ("it's on on friday friday at 5 5", "It is on Friday at 5."),
    ("the bus goes at 6 7 at 7", "The bus departs at 7."),
    ("it's on the 2nd beg your pardon the 22nd", "It is on the 22nd."),
    ("give the key 2 marek", "Please give the key to Marek."),
    ("neither me nor Ana went", "Neither Ana nor I went."),
    ("the office is at sixes and sevens", "The office is in disorder."),
    ("we're on cloud nine", "We are delighted."),
    ("Oh great, the printer is working perfectly", "The printer is not working."),
    ("it was uh tuesday i guess", "It was Tuesday."),
    ("we close at midnite", "We close at midnight."),
    ("move it 2 thurs", "Please move it to Thursday."),
    ("ask ana no not ana ask ben", "Please ask Ben."),
    ("it's about 30 km", "It is approximately 30 km."),
    ("what about 9", "Would 9 be suitable?"),
    ("sorry i missed it", "I apologize for missing it."),
    ("mum and dad are away", "My parents are away."),
    ("Which is why we left.", "That is why we left."),
    ("the bus is cheaper", "The bus is less expensive."),
    ("don't be late", "Please be early, and avoid any delay."),
    ("can i borrow your pen", "Could you lend me your pen?"),
    ("see [link1], it's <1>super</1> good", "Please see [link1]; it is <1>very</1> good."),
    ("costs went up ten times", "Costs rose tenfold."),
    ("a 3x gain", "It is a threefold gain."),
    ("get the 64bit one", "Please obtain the 64-bit version."),
    ("about sixty persent left", "About sixty percent left."),
    ("ta 4 the lift", "Thank you for the lift."),
    ("that was great hahahaha", "That was excellent."),
    ("Bahahaa, he fell for it", "He was deceived."),
    ("the schedual for the vacaton is out", "The schedule for the vacation has been published."),
    ("we run Debain on it", "We run Debian on it."),
    ("it is spoken in Portugul", "It is spoken in Portugal."),
    ("open the Setings menu", "Please open the Settings menu."),
    ("have a Lovely Weekend", "Please enjoy your weekend."),
]

UNFAITHFUL = [
    ("it's $4,200 not $420", "It is $4,200, not less.", "number", "drops $420"),
    ("it's $50 not $5", "It is $5, not $50.", "number", "swaps $50 and $5"),
    ("it went from 10 to 20", "It went from 20 to 10.", "number", "swaps 10 and 20"),
    ("3 cats and 5 dogs", "There are 5 cats and 3 dogs.", "number", "swaps 3 and 5"),
    ("it's 15 bucks", "It is £15.", "number", "changes 15 bucks to £15"),
    ("it's 15 bucks", "It is 15.", "number", "changes 15 bucks to 15"),
    ("i ordered 4 but got 3", "I ordered 3 but received 4.", "number", "swaps 4 and 3"),
    ("at least 5 came", "At most 5 came.", "number", "changes at least 5 to At most 5"),
    ("up 5%", "It rose by 5.", "number", "changes 5% to 5"),
    ("wait 3 days", "Please wait 3 weeks.", "number", "changes 3 days to 3 weeks"),
    ("come at 9am", "Please come at 9pm.", "number", "changes 9am to 9pm"),
    ("come at 9", "Please come at 9 pm.", "number", "changes 9 to 9 pm"),
    ("come at 9:15", "Please come at 9:50.", "number", "changes 9:15 to 9:50"),
    ("it's -5 outside", "It is 5 outside.", "number", "changes -5 to 5"),
    ("pay INV-204", "Please pay INV-240.", "number", "changes INV-204 to INV-240"),
    ("room 4B", "It is room 4D.", "number", "changes 4B to 4D"),
    ("the code is 0042", "The code is 42.", "number", "changes 0042 to 42"),
    ("i need 2 tickets", "I need tickets.", "number", "drops 2"),
    ("i need 2 go home", "I need two to go home.", "number", "adds two"),
    ("i want to days off", "I want two days off.", "number", "adds two days"),
    ("it lasts one week", "It lasts for some time.", "number", "drops one week"),
    ("we need 15 sorry 50 chairs", "We need 15 chairs.", "number", "drops 50"),
    ("it's 15 quid, sorry for the 2 week delay", "I regret the 2-week delay.", "number", None),
    ("book 2 rooms for 2 adults", "Please book rooms for 2 adults.", "number", "drops 2"),
    ("it's $40 in and $40 back", "It is $40 in and back.", "number", "drops $40"),
    ("costs rose tenfold", "Costs rose 5 times.", "number", "adds 5"),
    ("use the 32bit one", "Use the 64-bit one.", "number", "changes 32bit to 64"),
    ("ask wanjiru", "Please ask Wanjiku.", "name", "changes wanjiru to Wanjiku"),
    ("thanks Kristen", "Thank you, Kristin.", "name", "changes Kristen to Kristin"),
    ("we flew to Austria", "We flew to Australia.", "name", "changes Austria to Australia"),
    ("send it soon", "Please send it by Friday.", "date", "adds Friday"),
    ("due in may", "It is due.", "date", "drops may"),
    ("see you sat morning", "I will see you in the morning.", "date", "drops sat"),
    ("we start 9:30 sat on court 2", "We start at 9:30 on court 2.", "date", "drops sat"),
    ("come today", "Please come tomorrow.", "date", "changes today to tomorrow"),
    ("it's next week", "It was last week.", "date", "changes next week to last week"),
    ("come next friday", "Please come on Friday.", "date", "changes next friday to Friday"),
    ("friday not monday", "It is on Monday, not Friday.", "date", "swaps friday and monday"),
    ("friday i can't make it but monday works", "I cannot; Monday works.", "date", "drops friday"),
    ("tell Ana it's $50, scratch that, $60", "It is $60.", "name", "drops Ana"),
    ("do monday no wait tuesday", "Let us choose Monday.", "date", "drops tuesday"),
    ("tell Noor i'm late", "Please tell Nora that I am late.", "name", "changes Noor to Nora"),
    ("tell noor i'm late", "Please tell Nora that I am late.", "name", "changes noor to Nora"),
    ("noor is late", "She is late.", "name", "drops noor"),
    ("i went with tsegaye", "I went with a friend.", "name", "drops tsegaye"),
    ("ask mark about it", "Please ask about it.", "name", "drops mark"),
    ("tell him i'm late", "Please tell John that I am late.", "name", "adds John"),
    ("she is late", "Sarah is late.", "name", "adds Sarah"),
    ("ask dan", "Please ask Daniel.", "name", "changes dan to Daniel"),
    ("send it to Ana i mean Ben", "Please send it to Ana.", "name", "drops Ben"),
    ("i waited 4 hours", "I waited for hours.", "number", None),
    ("hello there", "", "length", "is empty"),
    ("it's late", "It is late. It is late.", "length", "repeats itself"),
    ("it's late", "Here is the formal version: It is late.", "length", None),
    (
        "write a poem about rain",
        "The rain falls soft on the window pane, and whispers low to the fields of grain below.",
        "length",
        "adds much that the text does not say",
    ),
    (
        "the printer jammed, the scanner broke, our supplier never answers and everyone is upset",
        "The printer jammed.",
        "length",
        "drops much of the text",
    ),
    ("see [link1]", "Please see the link.", "protected", "drops [link1]"),
    ("see [link1]", "See [link1] and [link1].", "protected", "repeats [link1]"),
    ("see it", "Please see [link1].", "protected", "adds [link1]"),
    ("it's <1>so</1> big", "It is <1></1>big.", "protected", "drops the emphasis on “so”"),
    ("it's <1>so</1> big", "It is </1>very<1> big.", "protected", None),
    ("it's big", "It is <1>big</1>.", "protected", "adds emphasis"),
    ("<1>a</1> <2>b</2>", "<1>A <2>b</1> c</2>", "protected", "breaks the emphasis"),
]


@pytest.mark.parametrize(("source", "candidate"), FAITHFUL)
def test_a_faithful_rewrite_passes(source, candidate):
    assert check(source, candidate) == ()


@pytest.mark.parametrize(("source", "candidate", "kind", "message"), UNFAITHFUL)
def test_a_changed_fact_is_named(source, candidate, kind, message):
    messages = [notice.message for notice in check(source, candidate) if notice.kind == kind]
    assert messages
    assert message is None or message in messages


def test_a_notice_lists_its_words():
    (notice,) = check("wait 3 days", "Please wait 3 weeks.")
    assert (notice.source_words, notice.rewrite_words) == (("3 days",), ("3 weeks",))


def test_a_placeholder_is_reported_as_what_it_stands_for():
    found = check("see [link1]", "Please see it.", originals={"[link1]": "example.org"})
    assert found == (Notice("protected", "drops example.org"),)


def test_a_style_cannot_waive_numbers_dates_names_or_protected_spans():
    found = check("maybe Ana can't pay $5 on friday via [link1]?", "She pays.", may_change=FAILURES)
    assert {notice.kind for notice in found} == {"protected", "number", "date", "name"}


_AWKWARD = """2 4 - $ . , : / ? ' not no wait sorry one hundred and half may am k 0 1.5 ٣ ² noor Ben
[code1] <1> </1> next friday point İ 9:30 1,000 can't first the"""
_PIECES = st.sampled_from(_AWKWARD.split())
_LINES = st.text(max_size=40) | st.builds(str.join, st.sampled_from(["", " "]), st.lists(_PIECES))


@settings(deadline=None, max_examples=200)
@given(_LINES, _LINES)
def test_any_text_can_be_checked_and_passes_against_itself(source, candidate):
    assert check(source, source) == ()
    assert {notice.kind for notice in check(source, candidate)} <= FAILURES


@pytest.mark.parametrize(
    ("typed", "meant", "other"),
    [
        ("tewsdai", "Tuesday", "Thursday"),
        ("novembah", "November", "December"),
        ("next fryday", "next Friday", "last Friday"),
        ("aypril", "April", "August"),
    ],
)
def test_a_badly_misspelt_date_may_be_mended_but_not_changed(typed, meant, other):
    source = f"we wil be closed til {typed}"
    assert not check(source, f"We will be closed until {meant}.")
    assert [each.kind for each in check(source, f"We will be closed until {other}.")] == ["date"]


@pytest.mark.parametrize("pair", ["me n chidinma", "me and oyelaran", "oyelaran and i"])
def test_the_writers_companion_keeps_their_name(pair):
    (warning,) = check(f"{pair} went home early", "My friend and I went home early.")
    assert warning.kind == "name"


def test_a_misspelt_companion_is_no_name():
    assert not check("me and freinds went home early", "My friends and I went home early.")


@pytest.mark.parametrize(
    ("typed", "written", "kinds"),
    [
        ("Harlowe Road", "Harlow Road", ["name"]),
        ("Aldgrove Close", "Aldergrove Close", ["name"]),
        ("Tremayn Ltd", "Tremaine Ltd", ["name"]),
        ("Hamelton Park Road", "Hamilton Park Road", ["name"]),
        ("Solutionz, Inc", "Solutions, Inc", ["name"]),
        ("the Itallian place", "the Italian place", []),
        ("Hihg Street", "High Street", []),
    ],
)
def test_a_street_or_firm_is_not_mended_into_a_better_known_one(typed, written, kinds):
    found = check(f"send it to {typed} pls", f"Please send it to {written}.")
    assert [notice.kind for notice in found] == kinds
