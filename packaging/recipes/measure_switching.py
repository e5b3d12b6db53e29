"""Time a change of style beside a rewrite, in one run."""

import argparse
import time
from statistics import median

from style_corpus import held_out_pairs

from assistant.models.manifest import BASES
from assistant.models.runtimes.tree import ROOT
from assistant.rewriting.engine import Engine
from assistant.styles.pool import parse_blend, styles
from assistant.userdata.options import Options


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", choices=BASES)
    base = parser.parse_args().base

    engine = Engine()
    engine.rewrite_in(parse_blend("formal:0.5"), "warming up", Options(model=base))
    shipped = [style.name for style in styles().values() if style.shipped]
    switching, preamble, rewriting = [], [], []
    for choice in [*shipped, "formal:0.7,concise:0.3"]:
        options, blend = Options(style=choice, model=base), parse_blend(choice)
        started = time.perf_counter()
        rewriter = engine.rewriter(options)
        switched = time.perf_counter()
        # New adapters empty the cache, so the next rewrite would read the preamble again.
        runtime, tokens = rewriter.runtime, rewriter.prompt.preamble
        runtime.feed(tokens, runtime.tree.chain(ROOT, len(tokens)), last=1)
        ready = time.perf_counter()
        engine.rewrite_in(blend, held_out_pairs(blend[0][0].name)[0].source, options)
        switching.append(switched - started)
        preamble.append(ready - switched)
        rewriting.append(time.perf_counter() - ready)
    whole = median(rewriting)
    print(f"a rewrite: {whole:.2f} s")
    for name, times in (("switching", switching), ("reading the preamble again", preamble)):
        print(f"{name}: {median(times):.3f} s, {median(times) / whole:.3f} of a rewrite")


if __name__ == "__main__":
    main()
