"""What cannot be opened is named by its content, with little of it read."""

import struct
import tracemalloc
from io import BytesIO
from zipfile import ZipFile

import pytest

from assistant.errors import InputError
from assistant.text.documents.opening import open_document, parse_document, read_document
from tests.text.documents.word_files import MAIN, paragraph, word_file, word_parts, zipped

PARTS = word_parts(paragraph("hello"))
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)
FLAGS, SIZE = 8, 24  # offsets in an entry of a zip's directory


def with_last_entry(content, offset, number):
    at = content.rindex(b"PK\x01\x02") + offset
    return content[:at] + struct.pack("<I", number) + content[at + 4 :]


def with_main(old, new):
    return zipped(PARTS | {MAIN: PARTS[MAIN].replace(old, new)})


KINDS = {
    "a PDF": b"%PDF-1.7\nplain",
    "Rich Text": b"{\\rtf1 hello}",
    "an image": b"GIF89a....",
    "old Word file": COMPOUND + "WordDocument".encode("utf-16-le"),
    "encrypted Office file; remove": COMPOUND + "EncryptedPackage".encode("utf-16-le"),
    "OpenDocument text": zipped({"mimetype": "application/vnd.oasis.opendocument.text"}),
    "Excel": zipped({"xl/workbook.xml": ""}),
    "PowerPoint": zipped({"ppt/presentation.xml": ""}),
    "a zip archive": zipped({"notes.txt": "hello"}),
    "an encrypted zip": with_last_entry(zipped(PARTS), FLAGS, 1),
    "binary": bytes(range(256)),
    "cut short": zipped(PARTS)[:-100],
    "not well-formed": with_main("</w:p>", ""),
    "text is missing": zipped({name: part for name, part in PARTS.items() if name != MAIN}),
    "Strict": with_main("schemas.openxmlformats.org/wordprocessingml", "purl.oclc.org/ooxml"),
    "500 MB": with_last_entry(zipped(PARTS), SIZE, 500_000_001),
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_content_is_named_whatever_the_extension(kind):
    with pytest.raises(InputError, match=rf"^a\.txt .*{kind}"):
        parse_document(KINDS[kind], "a.txt")


@pytest.mark.parametrize("content", [b"", b"not a zip"])
def test_a_docx_that_is_no_zip_is_damaged(content):
    with pytest.raises(InputError, match="damaged"):
        parse_document(content, "a.docx")


def test_a_word_file_is_opened_whatever_the_extension():
    assert parse_document(word_file("hello"), "a.doc").text == "hello"


def test_folders_and_missing_files(tmp_path):
    with pytest.raises(InputError, match="it is a folder"):
        open_document(tmp_path)
    with pytest.raises(InputError, match=r"cannot read .*absent"):
        open_document(tmp_path / "absent")


@pytest.mark.parametrize(("byte", "message"), [(b"a", "5 MB"), (b"\0", "binary")])
def test_a_long_file_is_not_read_to_its_end(byte, message):
    file = BytesIO(byte * 9_000_000)
    with pytest.raises(InputError, match=message):
        read_document(file, "a.txt")
    assert file.tell() == 5_000_001


@pytest.mark.parametrize(("count", "size"), [(600, 10_000), (1, 12_000_000)])
def test_the_limit_on_text_holds_for_word(count, size):
    with pytest.raises(InputError, match="5 MB"):
        parse_document(zipped(word_parts(paragraph("§").replace("§", "a" * size) * count)), "a")


def test_too_much_text_is_refused_before_its_xml_is_parsed():
    body = "<unmatched></tags>" + paragraph("§").replace("§", "a" * 10_000) * 600
    with pytest.raises(InputError, match="5 MB"):
        parse_document(zipped(word_parts(body)), "a")


def test_millions_of_elements_are_refused_before_they_are_parsed():
    with pytest.raises(InputError, match="4 million"):
        parse_document(zipped(word_parts("</unopened>" + "<w:p/>" * 4_000_000)), "a")


def test_a_part_is_not_unpacked_beyond_its_stated_size():
    content = with_last_entry(zipped(PARTS | {"word/media/a": bytes(30_000_000)}), SIZE, 10)
    parse_document(word_file("imports are not counted"), "a.docx")
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="not of the size"):
            parse_document(content, "a.docx")
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


def test_entities_are_refused_and_never_read(tmp_path):
    (other := tmp_path / "other.txt").write_text("<unclosed")
    for entity in ('"hello"', f'SYSTEM "{other.as_uri()}"'):
        xml = f"<!DOCTYPE d [<!ENTITY e {entity}>]>" + PARTS[MAIN].replace("hello", "&e;")
        with pytest.raises(InputError, match="DOCTYPE"):
            parse_document(zipped(PARTS | {MAIN: xml}), "a.docx")


def test_a_damaged_byte_anywhere_is_harmless_or_refused():
    content = word_file("hello")
    directory = ZipFile(BytesIO(content)).start_dir
    for at in [*range(4, directory, 23), *range(directory, len(content), 3)]:
        damaged = content[:at] + bytes([content[at] ^ 0xFF]) + content[at + 1 :]
        try:
            document = parse_document(damaged, "a.docx")
        except InputError:
            continue
        assert parse_document(document.encode("goodbye"), "a.docx").text == "goodbye"
