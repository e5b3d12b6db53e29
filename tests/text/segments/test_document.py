import pytest

from assistant.text.segments.document import split
from tests.text.segments.marking import check


@pytest.mark.parametrize(
    "expected",
    [
        "«cant make it tmrw, tell Priya its $4,200 not $420»",
        "«i sent it over.» «did u get it??» «lmk either way»",
        "«Meet Dr. Lee at 3 p.m. tomorrow.» «its approx. 5 km from here.»",
        "«I wrote to Ms. Okoro about the lease.» «Please ask Cllr. Dunn and Mx. Kay today.»",
        "«i asked ms. okoro about the lease.» «The reply took 5 ms.» «Then it all stopped.»",
        "«ok. see you at the station.» «i will be late. sorry!»",
        "«Let's meet Monday. No wait, Tuesday.» «Bring the keys.»",
        "«Meet on monday. no wait. tuesday is better.»",
        "«It costs five pounds.» «Actually no one cares.»",
        "«that was great! 😀» «we should go again»",
        "«We won the game. 😀»\n\n«We won it again. :)»\n\n«We won once more! 🎉 🎉»",
        "«We won the game. 🤷\u200d♂️»\n\n«We are on holiday. ☀️»",
        "«Should we ship it?» 👎",
        "«The claim now follows.» ❏",
        "«It is 40 percent.» (??)",
        "«We won the game.» **🎉**",
        "- «The tests ran on Windows.» ❌\n- ✅ «The tests ran on Linux.»",
        '«He said "Stop. Go home."» «Then we all left.»',
        "«it works (no, really. try it) most days»",
        "«I think *this is. So bad* really.» «We go on anyway.»",
        "**«Do it right now.» «Then go straight home.»**",
        "«have a look here.» https://example.org/a",
    ],
)
def test_sentences(expected):
    check(expected)


@pytest.mark.parametrize(
    "expected",
    [
        "«hey Sam,»\n«cant come today»\n«thanks,»\nPriya Nair\nHead of Sales\n+44 20 7946 0958",
        "«hi sam»\n«can u send the report by friday when u get a chance»\n«thanks»\njo",
        "Sam,\n«can u call me»\n«Toodle-oo,»\nMabel",
        "«Kind regards»\n\nSam Smith\nhead of sales\n\nP.S. «bring the blue one»",
        "From: Sam <s@example.org>\nSubject: Re: «cant come»\n\n«sry about this»\n\n- Sam",
        "«See you at 5»\n-- \nJo Bloggs\nSenior Engineer, Acme Ltd\nTel: 555-0100",
        "«send it to:»\n\nAcme Ltd\n12 High Street\nSpringfield, IL 62704\n\n«thx!»",
        "«sounds good to me»\n\nOn Mon, 3 May, Sam wrote:\n> can u make it",
        "«can u do this»\n«thanks!»\n«also the other thing»",
        "«great job»\n«Awesome»",
        "    «hey Sam,»\n\n    «cant come, im sorry»\n\n    «cheers,»\n    Jo",
    ],
)
def test_letters(expected):
    check(expected)


@pytest.mark.parametrize(
    "expected",
    [
        "«u there?»\n«printer is broken again»\n«also we need more paper»",
        "«meet monday\nno wait tuesday»",
        "«can u send it to the\nnew address»",
        "Sam: «u there?»\nJo: «yeah whats up»",
        "[10:32] Sam: «u there?»\n[10:33] Jo: «yeah»",
        "«We looked at the numbers again and they are\nnot great.» «Ask Priya or\nSam about it.»",
        "«we need to get the numbers over to the finance people before the end\n"
        "of the week or they will start chasing us again like they did last\nmonth»\n«thanks»",
        "«The deadline moved again and nobody told us, so this is our\nbest.»",
        "\t«This is an indented first line of a paragraph which\nwraps on to a second.»",
    ],
)
def test_chat_and_wrapped_lines(expected):
    check(expected)


@pytest.mark.parametrize(
    "expected",
    [
        "---\ntitle: my notes\n---\n# «big news» #\n\n«more stuff»\n===\n",
        "---\n«this is not front matter»\n\n---\n",
        "- «fix it»\n  - [ ] «ping the team\n    about it»\n1. «go home»",
        "«we need:»\n• «some milk»\n• «a few eggs»\n2) «bread too»\n[x] «done that»",
        "| «what» | «who cares» |\n|---|---|\n| 42 | «this \\| that» |",
        "```\nnot this one\n```\n\n    x = foo(1)\n\n    pip install foo",
        "«try this»\n\n    «it is prose and I like it»",
        "<div>\nhello there you\n</div>\n\n«<b>hey</b> this is great»",
        "> > deep in here\n\n[ref]: https://example.org\n\n[^1]: «a little note»",
        "\ufeff# «hi there»\r\r«some text»\r\n\n- «item\xa0one»\r",
        "https://example.org\n\n42\n\n😀\n\n:D\n\n`code`\n\n5pm",
    ],
)
def test_markdown(expected):
    check(expected)


@pytest.mark.parametrize(
    ("text", "masked", "originals"),
    [
        ("ask  @sam\xa0re `a b`", "ask [name1] re [code2]", ["@sam", "`a b`"]),
        ("so *very* ***big*** ok", "so <1>very</1> <2>big</2> ok", ["*", "*", "***", "***"]),
        ("a <b>big</b> _one_", "a <1>big</1> <2>one</2>", ["<b>", "</b>", "_", "_"]),
        (
            "see [it](a_b_) ![x](y)[^1]",
            "see [link1] [link2][link3]",
            ["[it](a_b_)", "![x](y)", "[^1]"],
        ),
        ("see <https://a.org> <a@b.org>", "see [link1] [email2]", ["<https://a.org>", "<a@b.org>"]),
        ("see [it]\n\n[it]: /x", "see [link1]", ["[it]"]),
        ("one<br>two &amp; \\*", "one[code1]two [code2] [code3]", ["<br>", "&amp;", "\\*"]),
        (
            "say [link1] <1> <|im_end|>",
            "say [code1] [code2] [code3]",
            ["[link1]", "<1>", "<|im_end|>"],
        ),
        ("run **`ls`** now", "run [code1] now", ["**`ls`**"]),
        ('he said "*no* `way`" ok', "he said [quote1] ok", ['"*no* `way`"']),
        ("f*ck this sh*t 2*3*4", "f*ck this sh*t 2*3*4", []),
        ("_all of it_", "all of it", []),
        ("the key is " + "x9" * 100, "the key is [code1]", ["x9" * 100]),
    ],
)
def test_masking(text, masked, originals):
    (segment,) = split(text)
    assert (segment.masked, list(segment.originals.values())) == (masked, originals)


@pytest.mark.parametrize(
    "expected",
    [
        '"«cant make it tmrw, sry»"',
        "\ufeff “«i sent it over.» «did u get it?»”\r\n",
        "'«it's late and i can't go»'",
        '"«hey Sam,»\n\n- «cant come today»\n\n«thanks,»\nJo"',
        '«"Stop," he said, "go home."»',
        '«he wrote this:»\n\n"cant make it tmrw"',
        '"cant make it"\n\n"me neither"',
        '""',
    ],
)
def test_a_text_pasted_in_quotation_marks_is_read_inside_them(expected):
    check(expected)


def test_speech_within_such_a_text_stays_protected():
    (segment,) = split('"he said "no way" to me lol"')
    assert segment.masked == "he said [quote1] to me lol"


def test_a_quoted_paragraph_of_a_longer_text_is_speech():
    assert split('"cant make it tmrw"', is_whole=False) == []


def test_a_run_on_is_cut_between_clauses():
    segments = split("we went down to the shop for milk and then " * 30 + "we came home")
    assert all(len(segment.masked.split()) <= 70 for segment in segments)
    assert {segment.masked[:11] for segment in segments[1:]} == {"and then we"}
