"""For each format, documents of prose and of what is not prose, in any order and encoding.

Only the prose holds the word "zonk", so the right result of changing it is known beforehand.
"""

import email
import email.policy
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.text.documents.opening import parse_document
from tests.text.segments.marking import rewritten

SENTENCES = [
    "we zonk the plan.",
    "did u zonk Zoë yet?",
    "so they zonk {} again.",
    "i zonk {} a lot.",
]
FORMATS = {
    # What may stand within a sentence, what may hold one, and what holds none.
    "a.txt": (
        ["$u + r$", r"C:\my docs\the plan b.txt", "https://example.org/the", "u = 2r"],
        ["{}", "- {}", "> the quoted one\n\n{}", "On Tue, 4 Mar 2025, Jo wrote:\n> the one\n{}"],
        ["> the plan is off", "Sent from my iPhone", "+44 20 7946 0958"],
    ),
    "a.md": (
        ["~~the old one~~", "`the code`", "[the link](the)", "$$the^2$$", "<del>the</del>"],
        ["{}", "# {}", "1. {}", "**{}**", "| {} | 4 |\n|---|---|"],
        ["```\nthe code\n```", "> the plan\nis off", "$$\nthe\n\n- x\n$$", "<!-- the note -->"],
    ),
    "a.tex": (
        [r"\cite{the}", "$the$", r"\sout{the}", "% the note\n", r"\verb|the %|", r"\mine{the one}"],
        [
            "{}",
            "\\section{{{}}}",
            "\\begin{{itemize}}\\item {}\\end{{itemize}}",
            "\\emph{{{}}} % the",
        ],
        [
            "% the note",
            "\\begin{align}the\n\\end{align}",
            "\\begin{quote}the plan\\end{quote}",
            "\\[the\\]",
        ],
    ),
    "a.html": (
        ["<code>the</code>", "<s>the</s>", "<!-- the -->", '<a href="the">the one</a>', "&amp;"],
        ["<p>{}</p>", '<h2 title="the one">{}</h2>', "<ul><li><b>{}</b></ul>", "<div>{}<br></div>"],
        ["<script>the(one)</script>", "<blockquote>the plan</blockquote>", "<pre>the one</pre>"],
    ),
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]
seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)


def documents(name):
    inline, holders, others = map(st.sampled_from, FORMATS[name])
    sentence = st.builds(str.format, st.sampled_from(SENTENCES), inline)
    paragraph = st.builds(
        str.format, holders, st.lists(sentence, min_size=1, max_size=3).map(" ".join)
    )
    return st.lists(paragraph | others, min_size=1, max_size=6).map("\n\n".join)


def change(masked):
    """Also changes "the", which all that is not prose holds, so that reading it would show."""
    return masked.replace("zonk", "ZONK").replace("the", "THE")


def changed(text):
    for sentence in SENTENCES:
        for words in sentence.split("{}"):
            text = text.replace(words, change(words))
    return text


def saved(content, name, rewriter):
    document = parse_document(content, name)
    return document.encode(rewritten(document.text, rewriter, document.outline))


@pytest.mark.parametrize("name", FORMATS)
@seeded
@given(st.data(), st.sampled_from(ENCODINGS), st.sampled_from(["\n", "\r\n", "\r"]))
def test_only_prose_changes(name, data, encoding, line_end):
    text = data.draw(documents(name)).replace("\n", line_end)
    content = text.encode(encoding)
    assert saved(content, name, str) == content
    assert saved(content, name, change) == changed(text).encode(encoding)


@seeded
@given(
    documents("a.txt"), documents("a.html"), st.sampled_from(["8bit", "quoted-printable", "base64"])
)
def test_only_the_prose_of_an_email_changes(plain, page, cte):
    mail = EmailMessage(email.policy.SMTP)
    mail["Subject"] = "we zonk the plan."
    mail.set_content(plain, cte=cte)
    mail.add_alternative(page, subtype="html", cte=cte)
    mail.add_attachment("we zonk the plan.", filename="the.txt")
    content = mail.as_bytes()
    assert saved(content, "a.eml", str) == content

    def parts(raw):
        read = email.message_from_bytes(raw, policy=email.policy.default)
        return [(part.items(), part.get_payload(decode=True)) for part in read.walk()]

    expected = parts(content)
    expected[2:4] = [(headers, changed(body.decode()).encode()) for headers, body in expected[2:4]]
    assert parts(saved(content, "a.eml", change)) == expected
