import pytest

from assistant.text.documents.opening import parse_document
from assistant.text.documents.output import WouldBeMisread, require_openable
from assistant.text.documents.plain import CannotEncode, PlainDocument, new_document

STORED = "café\r\nb\nc\r\n\r\nd\u2029e\u2028f\r"


@pytest.mark.parametrize(
    ("mark", "codec"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_a_file_is_saved_as_it_came(mark, codec):
    content = (mark + STORED).encode(codec)
    document = parse_document(content, "a.txt")
    assert document.text == "café\nb\nc\n\nd\ne\u2028f\n"
    assert document.encode(document.text) == content
    assert document.encode("new\n" + document.text) == f"{mark}new\r\n{STORED}".encode(codec)


def test_mixed_line_ends_swallow_no_blank_line():
    document = parse_document(b"a\rb\nc\nd\n", "a.txt")
    text = "a\n\nb\nc\nd\n"
    assert parse_document(document.encode(text), "a.txt").text == text


def test_a_character_that_the_encoding_lacks_is_named():
    document = parse_document("its £40 tbh\r\n".encode("cp1252"), "a.txt")
    assert document.encode("“é”\n") == "“é”\r\n".encode("cp1252")
    with pytest.raises(CannotEncode, match=r"Windows-1252 .* '😀'"):
        document.encode("😀\n")
    assert document.in_utf8().encode("😀\n") == "😀\r\n".encode()


def test_a_new_document_is_utf8_with_line_feeds():
    assert new_document().encode("é\n") == "é\n".encode()


def test_a_save_that_would_be_ambiguous_asks_for_another_encoding(tmp_path):
    content = "i cant meet Erdoğan".encode("cp1254")
    with pytest.raises(WouldBeMisread):
        require_openable(PlainDocument(codec="cp1254"), content, tmp_path / "a.txt")
