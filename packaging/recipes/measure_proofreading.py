"""Counts the underlines in a text, and lists them so that a person can judge each one.

    python packaging/recipes/measure_proofreading.py FILE [--spelling us]

FILE has one paragraph a line. In correct prose, the underlines that are not faults are the
false ones. The time is the CPU's, without loading the dictionaries.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from assistant.rewriting.proofreading.proofreader import Proofreader
from assistant.text.segments.document import split
from assistant.userdata.options import SPELLINGS

_CONTEXT = 25  # characters


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--spelling", choices=SPELLINGS, default="auto")
    args = parser.parse_args()
    proofreader = Proofreader(args.spelling)
    proofreader.check(split("This sentense loads the dictionaries.")[0])

    lines = args.file.read_text("utf-8").splitlines()
    kinds: Counter[str] = Counter()
    began = time.process_time()
    for line in lines:
        english = (segment for segment in split(line, is_whole=False) if segment.english)
        for start, end, advice in (each for s in english for each in proofreader.check(s)):
            kinds[advice.kind.value] += 1
            before, after = line[max(start - _CONTEXT, 0) : start], line[end : end + _CONTEXT]
            print(advice.kind.value, f"{before}[{advice.words}]{after}", *advice.fixes, sep="\t")
    seconds, words = time.process_time() - began, sum(len(line.split()) for line in lines)
    print(f"{words:,} words, {1e6 * seconds / words:.0f} ms for each thousand: {dict(kinds)}")


if __name__ == "__main__":
    main()
