import pytest

from assistant.text.segments.protected import find_protected


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("he said 'don't go' and left", ["quote 'don't go'"]),
        ("she said ‘we're goin’ home’ ok", ["quote ‘we're goin’ home’"]),
        ("it's the kids' toys, get 'em in the '90s, rock 'n' roll", []),
        ('a 27" screen and a 32" one, he\'s 5\'11"', []),
        ('he said "get the 27" one" twice', ['quote "get the 27" one"']),
        ('"Stop. Now." then “go”', ['quote "Stop. Now."', "quote “go”"]),
        ('an "open one and a "closed" one', ['quote "closed"']),
        ("(see https://a.org/Foo_(bar)).", ["link https://a.org/Foo_(bar)"]),
        ("at example.com/a?b=1, or bit.ly/x!", ["link example.com/a?b=1", "link bit.ly/x"]),
        ("mail o'neil@example.org.", ["email o'neil@example.org"]),
        (
            "in ~/notes, /etc/hosts or src/a_b.py:12",
            ["file ~/notes", "file /etc/hosts", "file src/a_b.py:12"],
        ),
        (r"in C:\Program Files\App\x.exe now", [r"file C:\Program Files\App\x.exe"]),
        ("and/or w/o 1/2/2025 24/7 e.g. this", []),
        ("ask @jo.b in #team-chat, we're #1", ["name @jo.b", "name #team-chat"]),
    ],
)
def test_protected_spans(text, found):
    assert [f"{span.kind} {text[span.start : span.end]}" for span in find_protected(text)] == found
