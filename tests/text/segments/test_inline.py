"""Maths, struck words and paths within a sentence."""

import pytest

from tests.text.segments.marking import check, masked, reasons, rewritten


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("so $u$ beats $2r$ and $a_i * b_i [0](x)$", "so [code1] beats [code2] and [code3]"),
        ("so $ u_i = 2 $ is it", "so [code1] is it"),
        ("so \\(u + r\\) is $$u^2$$ ok", "so [code1] is [code2] ok"),
        ("its $5 per $u$, so $10", "its $5 per [code1], so $10"),
        ("run `echo $a` on $u$", "run [code1] on [code2]"),
        ("so u = r + k y, but f(u) < 2u^2 tho", "so [code1], but [code2] tho"),
        ("got it w n=8,200 each", "got it w [code1] each"),
        ("so $$ u v $$ is it", "so [code1] is it"),
        ("so E = mc^2 ok", "so [code1] ok"),
        *(
            (f"so {formula} is it", "so [code1] is it")
            for formula in [
                *["u = v + at", "v^2 = u^2 + 2as", "s = ut + 1/2 at^2", "s = ut + ½at²", "F = ma"],
                *["pV = nRT", "u = mgh", "s = (u + v)t/2", "du/dt = -ku", "|u| < 1", "u' = 2u"],
                *["f(u)", "g(u, r)", "sin(u)", "f'(u)", "2u + r", "u_1", "u²", "du/dx"],
            ]
        ),
        ("so u = 2 - but r u sure", "so [code1] - but r u sure"),
        ("if x = 2 u can stop (p<0.05)", "if [code1] u can stop ([code2])"),
        *(
            (text, text)
            for text in [
                *["its $40 and $15 more", "its $5-$10 or $20/$30", "its 5$ or 10$ each"],
                *["its $40, or 30$ used", "US$5 or AU$7 is fine", "its $5 > the $ i have"],
                *["this one is $$ but that one is $$$ so u pick", "its $$, and mine is $$ too"],
                *["i <3 u so much", "so 2 + 2 = 4 right", "u + me = trouble"],
                *[
                    "u + i should go b/c its w/o fees",
                    "u = my hero",
                    "we got 5k + a car",
                    "ask ur friend(s) at 5pm",
                ],
            ]
        ),
    ],
)
def test_maths_is_told_from_prices(text, expected):
    assert masked(text) == [expected]


@pytest.mark.parametrize(
    "display", ["$$\nu = r\n\n- k y\n$$", "\\[ u = r \\]", "\\begin{align*}\nu &= r\n\\end{align*}"]
)
def test_a_sentence_runs_on_around_displayed_maths(display):
    text = f"so we get\n{display}\nwhere its small"
    check(f"«so we get»\n{display}\n«where its small»")
    assert reasons(text) == [("MATHS", display)]
    formal = {"so we get": "We obtain.", "where its small": "Where it is small."}
    assert rewritten(text, formal.get) == f"We obtain\n{display}\nwhere it is small."


@pytest.mark.parametrize(
    ("text", "rewrite", "restored"),
    [
        ("we ~~hate~~ like it tbh", "Frankly, we like it.", "Frankly, we ~~hate~~ like it."),
        ("we ~~hate~~ dig it", "We admire it.", "We ~~hate~~ admire it."),
        ("it is ~~mon~~tues", "It is Tuesday.", "It is ~~mon~~Tuesday."),
        ("so ~~*not* ok~~ fine", "Fine.", "~~*not* ok~~ Fine."),
        ("we <del>u lot</del> go", "We will go.", "We will <del>u lot</del> go."),
        ("we ~u lot~ go", "We go.", "We ~u lot~ go."),
        ("its fine ~~not~~.", "It is fine [code1].", "It is fine ~~not~~."),
        ("~~no way. never.~~ ok we go", "We will go.", "~~no way. never.~~ We will go."),
    ],
)
def test_struck_words_are_not_read_and_return(text, rewrite, restored):
    assert rewritten(text, lambda _: rewrite) == restored
    assert [reason for reason, _ in reasons(text)] == ["STRUCK"]
    assert "~" not in masked(text)[0]


@pytest.mark.parametrize(
    ("path", "rest"),
    [
        (r"C:\my docs\old stuff\plan b.txt", " btw"),
        (r"D:\stuff for work\copy of plan.XLSX", ", ok"),
        (r"C:\Program Files (x86)\My App", " i think"),
        (r"C:\Users\jo\OneDrive - Acme Ltd\ur pics", " lol"),
        (r"\\nas\team share\q3 numbers.csv", " and more"),
        (r"%APPDATA%\my app\old saves", "."),
        (r"docs\old stuff\a.md", " btw"),
        ("~/my docs/old stuff/plan b.txt", " btw"),
        ("/Users/jo/Library/Application Support/My App", " now"),
        (r"~/my\ docs/u\ r\ here", " now"),
        ("Documents/ur stuff/notes.txt", " btw"),
        ("work/stuff for u/plan b.txt", ", ok"),
        ("Documents/ur stuff/old pics/", " btw"),
        ("~/pics of u/a.png", " btw"),
        (r"C:\Users\jo\old holiday pics", " i think"),
        ("~/stuff for work", ", ok"),
        ("~/notes", " dunno why"),
        ("~/old notes", " isnt working tho"),
        (r"C:\temp", " because its old"),
        ("old work stuff/notes.txt", " btw"),
        (r"my docs\old stuff\a.md", " btw"),
        (r"C:\temp", " and then open it"),
        ("/usr/bin/java", " - but its old"),
        ("~/notes", " and/or ur desk"),
        ("/etc/hosts", " file w/ the rest"),
    ],
)
def test_paths(path, rest):
    assert masked(f"its in {path}{rest}") == [f"its in [file1]{rest}"]


@pytest.mark.parametrize("path", ["docs/a.md", "my docs/a.md", "Work Stuff/old pics/a.png"])
def test_the_verb_before_a_relative_path_is_prose(path):
    assert masked(f"u need to open {path} now") == ["u need to open [file1] now"]


def test_a_slash_in_prose_starts_no_path():
    text = "u can read and/or send notes.txt by mon/tues if ur in"
    assert masked(text) == [text.replace("notes.txt", "[file1]")]


def test_two_paths_stay_apart():
    text = r"move C:\temp to D:\old stuff\a and open notes.txt"
    assert masked(text) == ["move [file1] to [file2] and open [file3]"]
