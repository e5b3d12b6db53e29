"""How far the quantised base's next-token odds are from the unquantised one's, on test pairs."""

import argparse
from pathlib import Path

import numpy as np
from scipy.special import log_softmax
from style_corpus import held_out_pairs

from assistant.models.manifest import BASES
from assistant.models.runtimes.runtime import Logits
from assistant.models.runtimes.tree import ROOT
from assistant.rewriting.engine import Engine
from assistant.training.pairs import as_learned
from assistant.userdata.options import Options

_PAIRS = 30


def log_odds(base: str, kind: str) -> Logits:
    """A row for each token of the references."""
    rewriter = Engine().rewriter(Options(model=base, runtime=kind, device="cpu"))
    runtime, prompt, rows = rewriter.runtime, rewriter.prompt, []
    runtime.feed(prompt.preamble, runtime.tree.chain(ROOT, len(prompt.preamble)), last=1)
    for pair in as_learned(held_out_pairs("formal")[:_PAIRS]):
        runtime.cut(len(prompt.preamble))
        answer = prompt.answer(pair.target)
        tokens = prompt.request(pair.source) + answer[:-1]
        parents = runtime.tree.chain(len(runtime.tree) - 1, len(tokens))
        rows.append(runtime.feed(tokens, parents, last=len(answer)))
    return np.asarray(log_softmax(np.vstack(rows), axis=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", choices=BASES)
    parser.add_argument("--work", type=Path, default=Path("build"), help="for the exact odds")
    options = parser.parse_args()
    kept = options.work / f"exact-{options.base}.npy"
    if not kept.exists():
        options.work.mkdir(parents=True, exist_ok=True)
        np.save(kept, log_odds(options.base, "torch"))
    exact, quantised = np.load(kept), log_odds(options.base, "onnx")
    divergence = (np.exp(exact) * (exact - quantised)).sum(axis=1).mean()
    same = np.mean(exact.argmax(axis=1) == quantised.argmax(axis=1))
    print(f"{len(exact)} tokens: KL divergence {divergence:.4f} nats, same first choice {same:.1%}")


if __name__ == "__main__":
    main()
