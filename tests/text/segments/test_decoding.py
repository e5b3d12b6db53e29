import pytest

from assistant.errors import InputError
from assistant.text.segments.decoding import AmbiguousEncoding, decode, require_text

TEXT = "café “ok”\r\nfine\r"


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        *((TEXT, codec) for codec in ("utf-8", "utf-8-sig", "cp1252", "utf-16-le", "utf-16-be")),
        ("\ufeff" + TEXT, "utf-16-le"),
        ("\ufeff" + TEXT, "utf-16-be"),
        ("", "utf-8"),
        ("i cant meet Иван tmrw.\n", "cp1251"),
        ("i cant meet 田中 tmrw.\n", "shift-jis"),
        ('source,target\nthx René,"Thank you, René."\n', "mac-roman"),
        ("ask Łukasz Wałęsa pls", "cp1250"),
        ("ask Łukasz Wiśniewski pls", "iso-8859-2"),
        ("i cant meet Наталья tmrw", "koi8-r"),
        ("i cant meet 田中さん tmrw", "euc-jp"),
        ("meet Νίκος tmrw", "cp1253"),
        ("meet 王伟 tmrw", "gb18030"),
        ("meet 김민수 tmrw", "cp949"),
        ("ask Müller for pages 3–5 of the Input–output plan", "cp1252"),
        ("i can’t go, its £40 – ask Søren", "cp1252"),
        pytest.param("a " * 300_000 + "thx José", "cp1252", id="an accent far from the start"),
    ],
)
def test_text_is_written_back_as_it_came(text, codec):
    read, found = decode(text.encode(codec), "a.txt")
    assert (read, read.encode(found)) == (text, text.encode(codec))


def letters(words):
    """A short and a long one."""
    filler = "we went over the plan again this morning, and it can be done in time. " * 30
    return f"i cant meet {words} tmrw\n", f"hi all,\n\n{filler}so {words} is what he sent\n{filler}"


@pytest.mark.parametrize("codec", ["cp1252", "mac-roman"])
@pytest.mark.parametrize(
    "words",
    [
        *["Chloé", "café", "£40", "“no way”", "the ‘big’ one", "I’m late — sorry"],
        *["don’t", "wait… what", "Yes—and no"],
    ],
)
def test_a_few_western_characters_are_enough(words, codec):
    for text in letters(words):
        assert decode(text.encode(codec), "a.txt")[0] == text


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        *[("Gdańsk", "cp1250"), ("Gdańsk", "iso-8859-2"), ("Győr", "cp1250")],
        *[("Erdoğan", "cp1254"), ("Yılmaz", "cp1254"), ("Émile", "mac-roman")],
    ],
)
def test_a_name_that_could_be_another_is_read_right_or_refused_with_both_readings(name, codec):
    for text in (*letters(name), f"a,b\nwe met in {name},We met."):
        try:
            assert decode(text.encode(codec), "a.txt")[0] == text
        except AmbiguousEncoding as error:
            assert f"'{name}' (" in str(error)  # noqa: PT017 - either outcome is right


def test_a_name_that_english_lacks_in_both_readings_is_refused():
    with pytest.raises(AmbiguousEncoding, match=r"'Győrffy' \(.*UTF-8"):
        decode("i cant meet Győrffy tmrw".encode("cp1250"), "a.txt")


@pytest.mark.parametrize("word", ["Niño", "façade"])
def test_a_word_that_english_uses_is_not_ambiguous(word):
    for text in letters(word):
        assert decode(text.encode("cp1252"), "a.txt")[0] == text


def test_a_page_is_read_as_it_says():
    page = (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="windows-1254">\n<p>ask Erdoğan'
    )
    assert decode(page.encode("cp1254"), "a.html") == (page, "cp1254")


@pytest.mark.parametrize(
    "data", [b"abc", b"page one\x0cpage two", b"it said \x1b[31mfailed\x1b[0m"]
)
def test_plain_ascii_is_utf8(data):
    assert decode(data, "a.txt") == (data.decode(), "utf-8")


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
