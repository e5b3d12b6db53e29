"""Quoted mail and signatures, as mail programs write them. The texts are model-written."""

import pytest

from assistant.text.segments.syntax import Syntax
from tests.text.documents.word_files import opened
from tests.text.segments.marking import check, masked, reasons

REPLY = "«yep thats fine by me»\n\n"
HEADERS = "From: Robin Hale <robin@example.org>\n{}\nTo: Sam\nSubject: cant get in\n\n"
THEIRS = "hiya, any chance u can do thurs?\n\ncant get into the storeroom lol\n"
QUOTED = "> hiya, any chance u can do thurs?\n>\n>> cant get into the storeroom lol\n"
SENT, DATE = "Sent: Tuesday, March 4, 2025 9:12 AM", "Date: Tuesday, 4 March 2025 at 09:12"
EARLIER = {
    "Gmail": f"On Tue, Mar 4, 2025 at 9:12\u202fAM Robin <robin@example.org> wrote:\n\n{QUOTED}",
    "Gmail, wrapped": "On Tue, Mar 4, 2025 at 9:12 AM Robin Hale-Featherstonehaugh <\n"
    f"robin@example.org> wrote:\n\n{QUOTED}",
    "Gmail, wrapped late": f"On Tue, 4 Mar 2025 at 09:12, Robin <r@example.org>\nwrote:\n{QUOTED}",
    "Gmail, from the screen": f"On Tue, 4 Mar 2025 at 09:12, Jo <j@example.org> wrote:\n{THEIRS}",
    "Gmail, with no time": f"On Tuesday, March 4, 2025, Jo <j@example.org> wrote:\n{THEIRS}",
    "Gmail, forwarded": f"---------- Forwarded message ---------\n{HEADERS.format(DATE)}{THEIRS}",
    "Outlook": HEADERS.format(SENT) + THEIRS,
    "Outlook, plain": f"-----Original Message-----\n{HEADERS.format(SENT)}{THEIRS}",
    "Outlook, web": f"{'_' * 32}\n{HEADERS.format(SENT)}{THEIRS}",
    "Outlook, Mac": HEADERS.format(DATE) + THEIRS,
    "Outlook, German": f"Von: Robin\nGesendet: Dienstag, 4. März\nAn: Sam\nBetreff: hi\n\n{THEIRS}",
    "Apple Mail": f"> On 4 Mar 2025, at 09:12, Robin <robin@example.org> wrote:\n> \n{QUOTED}",
    "Apple Mail, forwarded": f"Begin forwarded message:\n\n{HEADERS.format(DATE)}{THEIRS}",
    "Thunderbird": f"On 04/03/2025 09:12, Robin Hale wrote:\n{QUOTED}",
    "Thunderbird, short": f"Robin Hale wrote:\n{QUOTED}",
    "Thunderbird, French": f"Le 04/03/2025 à 09:12, Robin Hale a écrit :\n{QUOTED}",
    "Thunderbird, forwarded": f"-------- Forwarded Message --------\nSubject: \tlate\n\n{THEIRS}",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("program", EARLIER)
def test_the_earlier_message_is_left_alone(program, line_end):
    earlier = EARLIER[program].replace("\n", line_end)
    check(REPLY + earlier)
    assert reasons(f"yep thats fine{line_end}{earlier}") == [("QUOTED", earlier.rstrip())]


@pytest.mark.parametrize(
    "expected",
    [
        "On 04/03/2025 09:12, Robin wrote:\n> can u do thurs?\n«yep ok»\n> and fri?\n\n«nope»",
        "> we could meet at the place by the river where we went last time\nmaybe\n> no\n«ok»",
        "> can u send it to the\nnew address\n\n«yeah will do»",
        "«my teacher always said:»\n\n> dont sweat it\n\n- > nor this\n- «but do this»",
        "> [!TIP]\n> «dont sweat it»",
        ">«5 people turned up»",
        ">can u do thurs?\n>5 of us are coming\n\n«yep ok»",
        f"-----Original Message-----\n{HEADERS.format(SENT)}> thurs?\n\n«yep»\n\n> fri?\n\n«nope»",
        f"«see below»\n\n{HEADERS.format(DATE)}> can u do thurs?\n\n«yep ok»",
        f"«fyi»\n\n-------- Forwarded Message --------\n{HEADERS.format(DATE)}> thurs?\n\nyep ok",
        "On 4 Mar 2025, at 09:12, Jo <j@example.org> wrote:\n\n\ufeff\n> thurs?\n\n«yep ok»",
        "«On 3 March 2024 at 10.30 I wrote to you as follows:»\n\n«my boiler is broke»",
        "«at 10:30 on 3 May 2024 the landlord wrote:»\n\n«rent's going up»\n\n«i wont pay»",
        "«send it to jo@example.org with this bit:»\n\n> i agree\n\n«thx»",
        "jo@example.org wrote:\n> i agree\n\n«thx»",
        "«MEMO»\n\nFrom: Sam\nDate: 4 March 2025\nTo: Staff\n\n«dont park out front»",
        HEADERS.format(SENT) + THEIRS,
        HEADERS.format(DATE) + THEIRS,
        "«On monday the landlord wrote to us:»\n«rent's going up lol»",
        "«see this»\n\n```\n-----Original Message-----\n```\n\n«its how outlook does it»",
        "«see below»\n--- Forwarded message ---\nsry\n--- End forwarded message ---\n«ideas?»",
    ],
)
def test_own_words_among_quoted_ones(expected):
    check(expected)


def test_a_markdown_quotation_runs_to_the_end_of_its_paragraph():
    check("> he said so\nand meant it\n\n«i dont buy it»", Syntax.MARKDOWN)


@pytest.mark.parametrize(
    "signature",
    [
        "-- \nDana Example\nwe're nuts about bread!\n\nfollow us, u wont regret it",
        "-- \nlife's too short for bad coffee",
        "--\nlife's too short for bad coffee\nwww.example.org",
        "Sent from my iPhone",
        "Get Outlook for Android<https://aka.example/x>",
        "Dana Example\nHead Baker\nwe're nuts about bread!\n+44 20 7946 0958",
        "Dana Example | Baker\nExample Bakery\ndana@example.org\n\nThis e-mail is confidential. "
        "If it isnt for you, pls bin it.",
        "Dana\n\nThis message is confidential and is intended solely for the addressee.",
    ],
)
@pytest.mark.parametrize("sign_off", ["", "«cheers,»\n"])
def test_signatures(sign_off, signature):
    check(f"{REPLY}{sign_off}{signature}\n\nP.S. «bring ur own cup»")
    assert reasons(f"yep thats fine\n\n{signature}") == [("SIGNATURE", signature)]


@pytest.mark.parametrize(
    "expected",
    [
        "«thanks,»\nSam\n\n«oh and bring the keys»",
        "«thanks»\nSam\n«where r u btw»",
        "«first idea is meh»\n\n--\n\n«second ones better»\n\n--\n\n«third is the best tho»",
        "«hi»\n\n«Dana»\n\n«this email is confidential so dont pass it on»",
        "«first idea is meh»\n\n--\n«oh and can u bring the keys»",
        "«first idea is meh»\n--\n«second idea sucks»",
        "«Sent from my office so it might be late»",
    ],
)
def test_what_only_looks_like_a_signature(expected):
    check(expected)


def test_mail_pasted_into_word_ends_before_the_footnotes():
    document = opened("yep thats fine¹", "From: Robin", SENT, "To: Sam", "any chance u can come")
    assert masked(document.text, document.outline) == ["yep thats fine", "a note"]


def test_word_quotations_and_signatures():
    letter = [
        "Q:dont do it",
        "we ≁hate≁ like it",
        "cheers,",
        "Dana Example",
        "oh and we need flour",
    ]
    document = opened(*letter)
    assert masked(document.text, document.outline) == ["we like it", "cheers,", letter[-1]]
    assert reasons(document.text, document.outline) == [
        ("QUOTED", "dont do it"),
        ("STRUCK", "hate"),
        ("SIGNATURE", "Dana Example"),
    ]
