"""Rebuilds resources/words/spellings.tsv.

    pip install breame==0.1.2; apt-get install wamerican wbritish
    python packaging/recipes/spellings.py /usr/share/dict

breame and the regular endings propose pairs, and SCOWL's two dictionaries must agree to each.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from breame.data.spelling_constants import BRITISH_ENGLISH_SPELLINGS

from assistant.paths import RESOURCES

_ENDINGS = (("iz", "is"), ("yz", "ys"), ("or", "our"), ("er", "re"), ("l", "ll"), ("ll", "l"))
# Pairs that neither source proposes.
_ADDED = {
    "centering": "centring",
    "enrollment": "enrolment",
    "enrollments": "enrolments",
    "equaled": "equalled",
    "equaling": "equalling",
    "fueled": "fuelled",
    "fueling": "fuelling",
    "grayer": "greyer",
    "medalist": "medallist",
    "medalists": "medallists",
    "meagerly": "meagrely",
    "snowplows": "snowploughs",
    "sulfuric": "sulphuric",
    "totaled": "totalled",
    "totaling": "totalling",
    "unlabeled": "unlabelled",
}
# By American form: a second sense, or a form that most Americans do not use. Words that British
# English has too (check, tire, program, meter, story, draft, license, practice) never get this far.
_LEFT_OUT = re.compile(
    r"accouter.*|archeolog.*|ax|binging|cancelation|chili|(?:dia|epi|mono|pro|trave)logs?|esthet.*"
    r"|exorciz.*|gag(?:e|ed|es|ing)|glamor(?:s|ed|ing)?|minibusses|(?:ap)?priz.*|programe?[dr].*"
    r"|molders?|pummeled|flutists?|draftsm.*|checkering|(?:de|of)fens(?:ed|ing)|niter|philters?"
    r"|tranquilliz.*"
)


def _regular(american: str) -> Iterator[str]:
    for old, new in _ENDINGS:
        for match in re.finditer(old, american):
            yield american[: match.start()] + new + american[match.end() :]


def main(folder: Path) -> None:
    us, uk = (
        set(filter(re.compile("[a-z]+").fullmatch, (folder / name).read_text("utf-8").split()))
        for name in ("american-english", "british-english")
    )
    pairs = {a: b for a in sorted(us - uk) for b in _regular(a) if b in uk and b not in us}
    for british, american in BRITISH_ENGLISH_SPELLINGS.items():
        # The list pairs a few singulars with plurals.
        if british.endswith("s") == american.endswith("s"):
            pairs.setdefault(american, british)
    rows = [
        f"{american}\t{british}\n"
        for american, british in sorted((pairs | _ADDED).items())
        if american in us and american not in uk and british in uk
        if not _LEFT_OUT.fullmatch(american)
    ]
    (RESOURCES / "words" / "spellings.tsv").write_text("".join(rows), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
