import json

import pytest

from assistant.errors import InputError
from assistant.text.examples.case import Case
from assistant.text.examples.references import read_cases

CASES = [Case("hi all", ("Hello all.", "Good day.")), Case("thx a lot", ("Thank you.",))]
BODY = "hi all,Hello all.,Good day.\nthx a lot,Thank you.,\n"


def lines(*records):
    return "\n".join(map(json.dumps, records))


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "pairs").write_text(text)
        return read_cases(tmp_path / "pairs")

    return read


@pytest.mark.parametrize(
    "text",
    [
        f"source,target 1,target 2\n{BODY}",
        f"My pairs\n\nsource,ref0,ref1\n{BODY}source,ref0,ref1\n",
        f"source,target,Reference 2\n{BODY}",
        f"informal,formal.ref0,formal.ref1\n{BODY}",
        "ref 2,ref 1,source\nGood day.,Hello all.,hi all\n,Thank you.,thx a lot",
        f"before,rewrite 1,rewrite 2\n{BODY}",
        "hi all,Hello all.\nthx a lot,Thank you.\nhi all,Good day.\nhi all,Good day.",
        "source,output,ref 1,ref 2\nhi all,Hi all.,Hello all.,Good day.\nthx a lot,Ta.,Thank you.,",
        "ref,source,target\nA1,hi all,Hello all.\nA2,hi all,Good day.\nB1,thx a lot,Thank you.",
        *(
            lines(*({"source": case.source, key: case.references} for case in CASES))
            for key in ("target", "targets", "references")
        ),
        lines(
            {"source": "hi all", "target": "Hello all.", "references": ["", "Good day."]},
            {"source": "thx a lot", "target": "Thank you.", "tags": ["a b", "c d"]},
        ),
    ],
    ids=range(13),
)
def test_several_references(read, text):
    assert read(text) == CASES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"source,ref0,ref1\n{BODY}ok then,Fine.,#N/A", "line 4: column 3 holds the error #N/A"),
        (f"source,ref0,ref1\n{BODY}ok, then,Fine.,", "line 4: it has 4 cells"),
        (f"source,formal,concise\n{BODY}".replace(",\n", ",Many thanks."), "which is the target"),
        (lines({"source": "a b", "targets": ["c d"]}, {"source": "e f", "targets": []}), "line 2"),
    ],
)
def test_what_is_unclear_is_named(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
