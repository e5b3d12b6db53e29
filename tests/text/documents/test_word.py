"""Word files as text, and edited text as Word files. See word_files.py for the shorthand."""

import random
from collections import Counter
from io import BytesIO

import docx
import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from assistant.text import alignment
from assistant.text.documents.opening import parse_document
from assistant.text.outline import find_paragraphs
from tests.text.documents.word_files import (
    MAIN,
    W,
    opened,
    paragraph,
    saved,
    shorthand,
    tree,
    unzipped,
    word_file,
    word_parts,
    zipped,
)

RICH = [
    "H:‹quick update›",
    "hey, the *big* launch is _kinda_ late.¹ see [the plan] n {Table 1} for «more stuff».",
    "",
    "▣",
    "L:grab the `keys` tmrw",
    "L:so ∑ holds ⊕for now⊙ ⊖i guess",
    [["cell one", "second bit"], [[["inner cell"]], ""], ["42"]],
    "S:\tname:\t⟦ur name⟧\nnext line↡",
    "thats all folks",
]


def test_the_text_is_clean():
    assert opened(*RICH).text.split("\n\n") == [
        "quick update",
        "hey, the big launch is kinda late. see the plan n Table 1 for more stuff.",
        "grab the keys tmrw",
        "so \ufffc holds for now i guess",
        *("cell one", "second bit", "inner cell", "42"),
        "\tname:\tur name\nnext line",
        "thats all folks",
        "a note",
    ]


@pytest.mark.parametrize("track_changes", [False, True])
def test_what_is_not_edited_keeps_its_bytes(track_changes):
    parts = word_parts(paragraph("hi there")) | {"word/media/a.png": bytes(range(256))}
    content = zipped(parts)
    document = parse_document(content, "a.docx")
    assert document.encode(document.text, track_changes=track_changes) == content
    before, after = unzipped(content), unzipped(document.encode("Hi.", track_changes=track_changes))
    assert list(before) == list(after)
    assert [name for name in before if before[name] != after[name]] == [MAIN]


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        ("a *big* deal", "A major deal.", "A *major* deal."),
        ("a *big* deal", "a very big deal", "a very *big* deal"),
        ("*friday* is when we all go", "We all go on Friday.", "We all go on *Friday*."),
        ("its *not* ok lol", "This is not acceptable.", "This is *not* acceptable."),
        ("see [the plan]", "Please see the plan.", "Please see [the plan]."),
        ("[this] has all u need", "All you need is in this.", "All you need is in [this]."),
        ("see [the plan] now", "see the new plan now", "see [the new plan] now"),
        ("see [here] now", "see there now", "see [there] now"),
        ("see [here] now", "see now", "see now"),
        ("[ISO]'s rule is by ISO", "ISO'd rule is by them", "[ISO]'d rule is by them"),
        ("[one] beats {Table 1}", "Table 1 loses to one.", "{Table 1} loses to [one]."),
        ("{Fig 1} beats {Fig 2}", "Fig 2 loses to Fig 1.", "{Fig 2} loses to {Fig 1}."),
        ("see {Table 1} now", "see below now", "see below now"),
        ("{Table 1}", "See Table 1.", "See {Table 1}."),
        ("run `ls` pls", "Please run ls first.", "Please run `ls` first."),
        ("so ∑ is big", "Large is \ufffc.", "Large is ∑."),
        ("nope.¹ gotta run.", "I disagree. I must leave.", "I disagree.¹ I must leave."),
        ("lol ok¹! ya sure", "Yes. Of course, I agree.", "Yes¹. Of course, I agree."),
        ("it is really¹ good", "it is good", "it is good¹"),
        ("a «super cool» plan", "an excellent plan", "an «excellent» plan"),
        ("H:‹quick update›", "A quick update", "H:‹A quick update›"),
        ("▣ cant go▣", " I cannot go.", "▣ I cannot go.▣"),
        ("↡hi\n\nu there↡", "Hello\nyou there.", "↡Hello\n\nyou there.↡"),
        ("one two↡three", "one\ntwo three", "one↡two three"),
        ("name:\t⟦cant go⟧", "Name:\tI cannot go.", "Name:\t⟦I cannot go.⟧"),
        ("so ⊕for now⊙ ⊖ok", "So for now yes.", "So ⊕for now⊙ ⊖yes."),
        ("⊕for now⊙", "for right now", "⊕for ⊙right ⊕now⊙"),
        ("a b", "a <w:p> & \x07😀 b", "a <w:p> & 😀 b"),
    ],
)
def test_words_keep_their_formatting_and_anchors(old, text, new):
    assert saved([old], text) == [new]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("need it by *tmrw* or were toast", "We will fail unless it arrives by *tomorrow*."),
        ("*tmrw* we gotta ship", "We must ship *tomorrow*."),
        ("u gotta do it *asap* ok", "You must complete this *as soon as possible*."),
        ("send it to *sam* by *fri*", "By *Friday*, please send it to *Sam*."),
        ("the boss wants *2* copies", "*Two* copies are required by the manager."),
        ("the *meeting* got moved", "The *meetings* were rescheduled."),
        ("read _War and Peace_ its great", "_War and Peace_ is excellent; please read it."),
        ("*$4,200* is what we all owe", "What we all owe is *$4,200*."),
        ("*all* of u r fired", "You are *all* dismissed."),
        ("we will be *late*", "We will be *late*, unfortunately."),
        ("*big* problem", "This is a *significant* problem."),
        ("its a *huge* mess and _nobody_ cares", "It is a *serious* problem, and _none_ object."),
        ("we got *a ton of* bugs n _zero_ time", "We have *numerous* defects and _no_ time."),
        ("thats *so* freakin awesome", "That is *excellent*."),
        ("*we cant go*.", "*Unfortunately, we cannot go*."),
        ("ok so *we gotta bail on it* tho", "However, *we must withdraw from it*."),
        ("*5*_th_ is when we all go", "We all go on the *5*_th_."),
    ],
)
def test_emphasis_stays_on_the_corresponding_words(old, new):
    assert saved([old], new.replace("*", "").replace("_", "")) == [new]


def test_emphasis_is_told_from_properties_that_do_not_show():
    plain = '<w:r w:rsidR="00A1"><w:rPr><w:b w:val="0"/><w:lang w:val="en-GB"/></w:rPr>'
    bold = '<w:r w:rsidR="00B2"><w:rPr><w:b/></w:rPr>'
    body = (
        f'<w:p>{plain}<w:t>its a </w:t></w:r><w:proofErr w:type="spellStart"/>'
        f"{bold}<w:t>hu</w:t></w:r>{bold}<w:t>uge</w:t></w:r>"
        f'<w:proofErr w:type="spellEnd"/>{plain}<w:t> deal</w:t></w:r></w:p>'
    )
    document = parse_document(zipped(word_parts(body)), "a.docx")
    (read,) = docx.Document(BytesIO(document.encode("It is a major deal."))).paragraphs
    assert "".join(run.text for run in read.runs if run.bold) == "major"


@pytest.mark.parametrize(("old", "new"), [("4,200", "5,200"), ("3.5", "3.75"), ("e", "e\u0301")])
def test_a_tracked_change_is_of_whole_words(old, new):
    root = tree(opened(f"take {old} now").encode(f"take {new} now", track_changes=True))
    assert ["".join(each.itertext()) for each in root.iter(W + "del", W + "ins")] == [old, new]


@pytest.mark.parametrize(
    ("old", "text", "new"),
    [
        (["L:one *two*.¹ so on"], "one two.\n\nso on", ["L:one *two*.¹", "L:so on"]),
        (["S:one two"], "one\n\ntwo", ["one", "S:two"]),
        (["H:one two", "*so* on"], "one two so on", ["H:one two *so* on"]),
        (["H:top", "L:a b"], "top\n\na b\n\nc\n\nd", ["H:top", "L:a b", "L:c", "L:d"]),
        (["H:top", "a b"], "top\n\nnew\n\na b", ["H:top", "new", "a b"]),
        (["H:top"], "first\n\ntop\n\nlast", ["first", "H:top", "last"]),
        (["a", "H:b", "L:c"], "a\n\nc", ["a", "L:c"]),
        (["H:a", "L:b", "L:c"], "a", ["H:a"]),
        (["a", "b▣¹", "c"], "a\n\nc", ["a", "c"]),
        (["a", "b↡", "c"], "a\n\nc", ["a", "↡", "c"]),
        (["a", "S:b", "c"], "a\n\nc", ["a", "S:", "c"]),
        (["a", "H:b", "c"], "b\n\nnew one\n\nc", ["H:b", "new one", "c"]),
        ([[["a"], ["b"], ["c"]], ""], "a\n\nc", [[["a"], [""], ["c"]], ""]),
        ([[["a"], ["b"]], ""], "a\n\nx\n\nb\n\ny", [[["a", "x"], ["b"]], "y", ""]),
        ([[["a b"], ["c d"]], ""], "a b c d", [[["a b c d"], [""]], ""]),
        ([[["ok"], ["Yes"]], ""], "Yes\n\nSure", [[["Yes"], ["Sure"]], ""]),
        (["a ∑ b", "c d"], "a b\n\nc \ufffc d", ["a b", "c ∑ d"]),
        (["a", "b"], "", [""]),
        ([""], "a\nb\n\n\n\nc", ["a\nb", "", "c"]),
        (["a", "H:b"], "\na\n\n\nb\n\n\n", ["", "a", "", "H:b"]),
        (["L:a", "", "b"], "a\n\n\n\n\n\nb", ["L:a", "", "", "", "b"]),
        (["a", [["b"], ["c"]], "d"], "a\n\n\nb\n\n\nc\n\n\nd", ["a", "", [["b"], ["c"]], "", "d"]),
    ],
)
def test_paragraphs_are_split_joined_added_and_deleted(old, text, new):
    assert saved(old, text) == new


def test_a_control_around_paragraphs_is_text():
    body = f"<w:sdt><w:sdtPr/><w:sdtContent>{paragraph('hi u')}</w:sdtContent></w:sdt>"
    content = parse_document(zipped(word_parts(body)), "a.docx").encode("Hello.")
    assert "".join(tree(content).find(f".//{W}sdtContent").itertext()) == "Hello."


def test_a_file_from_another_library_is_read_by_it_again():
    made, content = docx.Document(), BytesIO()
    made.add_heading("quick update")
    made.add_paragraph("its ", "List Bullet").add_run("huge").bold = True
    made.add_table(1, 2).cell(0, 1).text = "thx"
    made.save(content)
    document = parse_document(content.getvalue(), "a.docx")
    assert [entry.role.name for entry in document.outline] == ["HEADING", "ITEM", "CELL"]
    read = docx.Document(BytesIO(document.encode("Update\n\nIt is large\n\nThank you")))
    assert [p.style.name for p in read.paragraphs] == ["Heading 1", "List Bullet"]
    assert [run.text for run in read.paragraphs[1].runs if run.bold] == ["large"]
    assert [cell.text for cell in read.tables[0].rows[0].cells] == ["", "Thank you"]


TYPED = [
    "",
    "",
    " ",
    "so ",
    "Word",
    ". ",
    "\n",
    "\n\n",
    "\n\nnew words\n\n",
    "\t",
    "the plan",
    "😀",
]
edits = st.tuples(st.integers(0, 200), st.integers(0, 40), st.sampled_from(TYPED))


@settings(max_examples=150, phases=[Phase.generate])
@given(st.lists(edits, min_size=1, max_size=4))
@example([(67, 111, "")])  # A content control moves.
@example([(14, 35, ""), (171, 12, " ")])  # The body's end runs into a note that is deleted.
def test_any_edit_is_saved_and_can_be_rejected(changes):
    document = opened(*RICH)
    text = document.text
    for at, size, typed in changes:
        text = text[:at] + typed + text[at + size :]
    plain, tracked = document.encode(text), document.encode(text, track_changes=True)
    # A bookmark is no revision, and stays where its text was pasted.
    unmarked = str.maketrans("", "", "‹›")
    assert str(shorthand(tracked, "reject")).translate(unmarked) == str(RICH).translate(unmarked)
    assert shorthand(tracked, "accept") == shorthand(plain)
    signs = str(shorthand(plain))
    # The note comes last whatever is typed after it, and goes with its sentence.
    expected = [match[0] for match in find_paragraphs(text)]
    kept = parse_document(plain, "a.docx").outline
    in_order = iter(expected)
    assert all(entry.text in in_order for entry in kept if not entry.story)
    assert len(kept) <= len(expected)
    # The space that opens a note is saved, but not shown.
    lost = Counter(map(str.lstrip, expected)) - Counter(entry.text.lstrip() for entry in kept)
    of_body = alignment.stems(document.text) - alignment.stems(" ".join([*TYPED, "a n note"]))
    for words in map(alignment.stems, lost):
        assert "¹" not in signs
        assert words & {"a", "note"}
        assert not words & of_body
    assert [signs.count(sign) for sign in "‹›↡⊖"] == [1] * 4
    assert all(signs.count(sign) <= 1 for sign in "¹▣«")
    assert [signs.count(sign) for sign in "{«"] == [signs.count(sign) for sign in "}»"]
    numbers = [each.get(W + "id") for each in tree(tracked).iter(W + "ins", W + "del")]
    assert None not in numbers
    assert len(set(numbers)) == len(numbers)


def test_a_long_rewrite_is_aligned_in_linear_work(monkeypatch):
    calls = []
    likeness = alignment.likeness
    monkeypatch.setattr(alignment, "likeness", lambda *both: calls.append(1) or likeness(*both))
    words = random.Random(0).choices([f"w{number}" for number in range(5000)], k=8000)
    old = [" ".join(words[at : at + 8]) for at in range(0, len(words), 8)]
    new = [f"So {text}." for text in old[:300] + old[500:]]
    expected = [(i, i) for i in range(300)] + [(i, i - 200) for i in range(500, 1000)]
    assert alignment.pairs(old, new) == expected
    alignment.pairs(["same old"] * 1000, ["all new"] * 900)
    assert len(calls) < 60 * 1000


def test_a_template_is_a_word_file_too():
    parts = unzipped(word_file("hi"))
    types = parts["[Content_Types].xml"].replace(b"document.main", b"template.main")
    assert (
        parse_document(zipped(parts | {"[Content_Types].xml": types}), "a").word_suffix == ".dotx"
    )


@pytest.mark.parametrize("seed", range(40))
def test_a_rewrite_that_reorders_words_loses_nothing(seed):
    old = "so [the plan] n {Table 1} r *kinda* late¹ ⊕for now⊙. «ask» ∑ about `git add` ▣asap."
    parts = [
        ["so", "the plan", "and", "Table 1", "are", "rather", "late", "for now"],
        ["ask", "\ufffc", "about", "git add", "soon", "please"],
    ]
    for words in parts:
        random.Random(seed).shuffle(words)
    (new,) = saved([old], " ".join(" ".join(words) + "." for words in parts))
    first, second, _ = new.split(".")
    assert all(kept in first for kept in ("[the plan]", "{Table 1}", "¹", "⊕for now⊙")), new
    assert all(kept in second for kept in ("«", "»", "∑", "`git add`", "▣")), new


def test_new_words_take_the_commonest_font_of_their_sentence():
    made, content = docx.Document(), BytesIO()
    typed = made.add_paragraph()
    typed.add_run("gonna ship the whole thing ").font.name = "Arial"
    typed.add_run("today")
    made.save(content)
    document = parse_document(content.getvalue(), "a.docx")
    (read,) = docx.Document(BytesIO(document.encode("We ship the whole thing today"))).paragraphs
    assert [run.text for run in read.runs if run.font.name != "Arial"] == ["today"]
