"""Reads Grammarly's Yahoo Answers Formality Corpus (Rao and Tetreault, 2018).

    GYAFC_Corpus/DOMAIN/train/          informal, formal
    GYAFC_Corpus/DOMAIN/{tune,test}/    informal, formal.ref0-3; formal, informal.ref0-3

Each file has a sentence a line. Outside train/, `informal` and `formal` are not aligned.
"""

import random
from pathlib import Path

from assistant.errors import InputError
from assistant.saving import reading
from assistant.text.documents.plain import PlainDocument
from assistant.text.examples.case import Case, cases_of
from assistant.text.examples.pair import Pair
from assistant.text.examples.table import tidy
from assistant.text.segments.decoding import decode

WORDS = range(5, 26)  # FormalStyler's filter
_MOST_BYTES = 20_000_000  # of one file; the corpus's have about 50,000 lines
_OTHER_SIDE = {"informal": "formal", "formal": "informal"}
_UNALIGNED = ("tune", "test")


def is_gyafc(path: Path) -> bool:
    """Whether it is a folder, or one side of a split, and so no table of pairs."""
    other = _OTHER_SIDE.get(path.name)
    return path.is_dir() or (other is not None and any(path.parent.glob(f"{other}*")))


def read_gyafc(path: Path, split: str) -> list[Case]:
    """`path` is the corpus or a domain, of which `split` is read, or else a split or its side.

    Rewrites go from informal to formal, unless `path` is a file named `formal`.
    """
    cases = [
        case
        for file in _source_files(path, split)
        for case in _cases(file)
        if _fits(case.source) and any(map(_fits, case.references))
    ]
    if not cases:
        raise InputError(f"{path} has no pair with {WORDS[0]} to {WORDS[-1]} words on each side")
    return cases_of(Pair(case.source, each) for case in cases for each in case.references)


def gyafc_pairs(path: Path, most: int) -> list[Pair]:
    """To train on: a fixed random sample, if there are more than `most`."""
    cases = read_gyafc(path, "train")
    pairs = [Pair(case.source, each) for case in cases for each in case.references if _fits(each)]
    return random.Random(0).sample(pairs, most) if len(pairs) > most else pairs


def _source_files(path: Path, split: str) -> list[Path]:
    if not path.is_dir():
        return [path]
    for folder in ("", f"{split}/", f"*/{split}/", f"GYAFC_Corpus/*/{split}/"):
        if files := sorted(file for file in path.glob(f"{folder}informal") if file.is_file()):
            return files
    raise InputError(
        f"{path} is a folder, and has no {split}/informal as GYAFC does; choose a file of pairs"
    )


def _cases(file: Path) -> list[Case]:
    other = _OTHER_SIDE[file.name]
    references = sorted(file.parent.glob(f"{other}.ref[0-9]"))
    if not references and file.resolve().parent.name.lower() in _UNALIGNED:
        raise InputError(f"{file} has no references: {other}.ref0 is missing from its folder")
    sources, columns = _lines(file), []
    for path in references or [file.with_name(other)]:
        columns.append(_lines(path))
        if len(columns[-1]) != len(sources):
            raise InputError(
                f"{path} has {len(columns[-1]):,} lines and {file.name} has {len(sources):,}, "
                "so they cannot be paired"
            )
    rows = zip(sources, *columns, strict=True)
    return [Case(source, tuple(filter(None, targets))) for source, *targets in rows]


def _lines(path: Path) -> list[str]:
    with reading(path) as file:
        content = file.read(_MOST_BYTES + 1)
    if len(content) > _MOST_BYTES:
        raise InputError(f"{path} is larger than 20 MB, which no file of GYAFC is")
    text = PlainDocument(*decode(content, str(path))).text
    return [tidy(line) for line in text.rstrip().split("\n")]


def _fits(text: str) -> bool:
    return len(text.split()) in WORDS
