import pytest

from assistant.text.segments.document import split


@pytest.mark.parametrize(
    ("text", "rewrite", "restored"),
    [
        ("# big news", "Important news.", "Important news"),
        ("**next steps**", "The next steps.", "The next steps"),
        ("Subject: cant come", "Unable to attend.", "Unable to attend"),
        ("| a or b |\n|---|", "A | B.", "A \\| B"),
        ("- Fix it", "Repair it.", "Repair it"),
        ("- Fix it.", "Repair it.", "Repair it."),
        ("- Pens n stuff", "Pens, etc.", "Pens, etc."),
        ("- Fix *it*", "Repair <1>it.</1>", "Repair *it*"),
        ("- is it on", "Is it running?", "is it running?"),
        ("- buy milk", "Buy milk.", "buy milk"),
        ("- grab milk", "- Buy milk.", "buy milk"),
        ("- grab milk\n- Eat\n- Sleep", "Buy milk.", "Buy milk"),
        ("- gonna go", "I will go.", "I will go"),
        ("- priya's on it", "Priya is handling it.", "Priya is handling it"),
        ("- ask Mark", "Mark should be asked.", "Mark should be asked"),
        ("- api's down", "API is unavailable.", "API is unavailable"),
        ("can u get these:", "Could you obtain the following?", "Could you obtain the following:"),
        ("hey Sam,\nits on", "Hello, Sam.", "Hello, Sam,"),
        ("hey Sam\nits on", "Hello, Sam.", "Hello, Sam"),
        ("cheers,\nJo", "Thank you.", "Thank you,"),
        ("here is teh list: 👇", "Here is the list: 👇", "Here is the list: 👇"),
        ("hey Sam, :)\n\nits on", "Hey Sam, :)", "Hey Sam, :)"),
        ("- We won the game. 🎉", "We won the game.", "We won the game."),
        ("its late", "It is late.", "It is late."),
        ("its at www.example.org", "It is at [link1].", "It is at www.example.org"),
        ("its at www.example.org.", "It is at [link1].", "It is at www.example.org."),
        ("its [here](x)", "It is [link1].", "It is [here](x)."),
        ('he said "go."', "He said [quote1].", 'He said "go."'),
        ("its *so* big", "It is<1> very </1>large.", "It is *very* large."),
        ("its 10\xa0km", "It is 10 km.", "It is 10\xa0km."),
        ("ask @jo now", "Ask [name1], [name1] or [link7] <3>.", "Ask @jo, @jo or [link7] <3>."),
        ("ask @jo now", "", ""),
    ],
)
def test_a_rewrite_fits_its_place(text, rewrite, restored):
    assert split(text)[0].restore(rewrite) == restored


@pytest.mark.parametrize(
    ("text", "rewrite", "restored"),
    [
        (
            "> [!NOTE]\n> We went to the  \r\n> shop and got a\r> load of stuff.",
            "We visited the store and bought many things.",
            "We visited the  \r\n> store and bought\r> many things.",
        ),
        ("- we need the\n  big one", "We require the large one.", "we require the\n  large one"),
        ("It went to\nabout five.", "It rose by - 5. Or so.", "It rose\nby - 5. Or so."),
        ("Run the\n`a b c d` thing.", "Run [code1].", "Run\n`a b c d`."),
        ('He said "go\nhome" to me.', "He told me [quote1].", 'He told me "go\nhome".'),
        ("Thanks for the\nhelp.", "Thanks.", "Thanks."),
    ],
)
def test_line_breaks_are_put_back(text, rewrite, restored):
    assert split(text)[0].restore(rewrite) == restored


def test_a_cut_inside_a_clause_gets_no_full_stop_or_capital():
    first, second = split("red green blue " * 30)
    assert first.restore("Red and green.") == "Red and green"
    assert second.restore("Green and blue.") == "green and blue."
