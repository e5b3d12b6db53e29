import pytest

from assistant.errors import InputError
from assistant.text.examples.case import Case
from assistant.text.examples.gyafc import gyafc_pairs
from assistant.text.examples.pair import Pair
from assistant.text.examples.references import read_cases
from tests.text.examples.gyafc_folder import DOMAINS, LINES, make_gyafc, sentence

MUSIC = DOMAINS[0]


@pytest.fixture
def root(tmp_path):
    return make_gyafc(tmp_path)


def cases(domains, split, source="informal", target="formal"):
    return [
        Case(
            sentence(domain, split, source, line),
            tuple(sentence(domain, split, f"{target}.ref{n}", line) for n in range(4)),
        )
        for domain in domains
        for line in range(LINES)
    ]


def test_evaluation_reads_the_test_split_or_what_is_pointed_at(root):
    assert read_cases(root) == read_cases(root.parent) == cases(DOMAINS, "test")
    assert read_cases(root / MUSIC) == cases([MUSIC], "test")
    assert read_cases(root / MUSIC / "tune") == cases([MUSIC], "tune")
    assert read_cases(root / MUSIC / "test/formal") == cases([MUSIC], "test", "formal", "informal")


def test_training_reads_the_training_split_or_a_sample_of_it(root):
    pairs = [
        Pair(*(sentence(domain, "train", side, line) for side in ("informal", "formal")))
        for domain in DOMAINS
        for line in range(LINES)
    ]
    assert gyafc_pairs(root, 100) == pairs
    assert len(set(gyafc_pairs(root, 5)) & set(pairs)) == 5


def test_both_sides_have_5_to_25_words(tmp_path):
    lengths = [(4, 9), (5, 25), (25, 5), (26, 9), (9, 4), (10, 26), (0, 9), (11, 0), (12, 12)]
    for name, counts in zip(("informal", "formal"), zip(*lengths, strict=True), strict=True):
        (tmp_path / name).write_text("\n".join("word " * count for count in counts))
    kept = [(len(p.source.split()), len(p.target.split())) for p in gyafc_pairs(tmp_path, 100)]
    assert kept == [(5, 25), (25, 5), (12, 12)]


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(root, codec):
    file = root / MUSIC / "test/formal.ref1"
    file.write_text(file.read_text() + "\n", codec, newline="\r\n")
    assert read_cases(root) == cases(DOMAINS, "test")


def test_files_that_do_not_align_are_never_paired(root):
    folder = root / MUSIC / "test"
    (folder / "formal.ref2").write_text("Only the one line here.")
    with pytest.raises(InputError, match=r"formal\.ref2 has 1 lines and informal has 7"):
        read_cases(root)
    for file in folder.glob("formal.ref*"):
        file.unlink()
    with pytest.raises(InputError, match=r"formal\.ref0 is missing"):
        read_cases(root)
