import pytest

from assistant.errors import InputError
from assistant.text.segments.decoding import decode, require_text

TEXT = "café “ok”\r\nfine\r"


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        *((TEXT, codec) for codec in ("utf-8", "utf-8-sig", "cp1252", "utf-16-le", "utf-16-be")),
        ("\ufeff" + TEXT, "utf-16-le"),
        ("\ufeff" + TEXT, "utf-16-be"),
        ("", "utf-8"),
    ],
)
def test_text_is_written_back_as_it_came(text, codec):
    assert decode(text.encode(codec), "a.txt") == (text, codec)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bytes(range(256)), "binary"),
        (b"some\0text", "binary"),
        (b"\xff\xfea", "binary"),
    ],
)
def test_other_data_is_named(data, message):
    with pytest.raises(InputError, match=message):
        decode(data, "a.txt")


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "empty"), ("\ufeff \n", "empty"), ("a\0", "NUL"), ("a\udc80", "Unicode")],
)
def test_unusable_text_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        require_text(text)


def test_the_size_limit_counts_bytes():
    require_text("a" * 5_000_000)
    with pytest.raises(InputError, match="5 MB"):
        require_text("é" * 2_500_001)
