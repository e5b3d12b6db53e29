"""E-mail files, written and read back by the standard library."""

import email
import email.policy
from email.message import EmailMessage
from pathlib import Path

import pytest

from assistant.errors import InputError
from assistant.text.documents.opening import parse_document
from assistant.text.documents.output import as_saved
from tests.text.documents.test_kinds import shouted

PLAIN = "i cant meet Zoë\n\nOn Tue, 4 Mar 2025, Robin wrote:\n> can u come\n"
HTML = "<p>i cant meet Zoë</p><blockquote>can u come</blockquote>\n"


def message(text=PLAIN, **options):
    mail = EmailMessage(email.policy.SMTP)
    mail["From"], mail["To"], mail["Subject"] = "a@example.org", "b@example.org", "cant come lol"
    mail.set_content(text, **options)
    return mail


def bodies(content):
    mail = email.message_from_bytes(content, policy=email.policy.default)
    parts = [part for part in mail.walk() if part.get_content_maintype() == "text"]
    assert not any(part.defects for part in mail.walk())
    return [part.get_content().replace("\r\n", "\n") for part in parts]


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
@pytest.mark.parametrize("cte", ["8bit", "quoted-printable", "base64"])
def test_both_forms_of_the_message_change_and_nothing_else(cte, charset):
    mail = message(cte=cte, charset=charset)
    mail.add_alternative(HTML, subtype="html", cte=cte, charset=charset)
    mail.add_attachment("notes i dont want changed", filename="notes.txt")
    mail.add_attachment(message("an attached mail\n"))
    content = mail.as_bytes()
    saved = shouted(content, "a.eml")
    own = [text.replace("i cant meet Zoë", "I CANT MEET ZOË") for text in (PLAIN, HTML)]
    assert bodies(saved) == [*own, *bodies(content)[2:]]
    head, tail = content.index(b"text/plain"), content.index(b"attachment;")
    assert saved.startswith(content[:head])
    assert saved.endswith(content[tail:])


@pytest.mark.parametrize(
    "content", [message("its late\n").as_bytes(), b"To: a@b.org\n\nits late\n"]
)
@pytest.mark.parametrize("text", ["It is late — Zoë.\nGo.\n", "word " * 300 + "end\n"])
def test_a_part_that_cannot_hold_the_new_text_states_another_encoding(content, text):
    saved = parse_document(content, "a.eml").encode(text)
    assert saved.isascii()
    assert max(map(len, saved.splitlines())) < 80
    assert bodies(saved) == [text] == [parse_document(saved, "a.eml").text]


def test_a_deleted_label_is_refused_and_text_can_still_be_saved():
    mail = message()
    mail.add_alternative(HTML, subtype="html")
    document = parse_document(mail.as_bytes(), "a.eml")
    with pytest.raises(InputError, match="its own line"):
        document.encode("only this")
    assert as_saved(document, Path("a.txt")).encode("only this") == b"only this"


@pytest.mark.parametrize(
    ("headers", "cause"),
    [
        (b"Content-Type: multipart/signed; boundary=b", "signed or encrypted"),
        (b"Content-Type: image/png", "no text"),
        (b"Content-Transfer-Encoding: base64", "damaged"),
    ],
)
def test_refusals(headers, cause):
    with pytest.raises(InputError, match=cause):
        parse_document(b"To: a@example.org\n" + headers + b"\n\nabcde", "a.eml")
