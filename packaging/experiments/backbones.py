"""Formality and preservation by backbone (FormalStyler's Table 4).

Each base needs an adapter for `formal`, and is named as `--model` names it. The smallest comes
first and the largest last, since the page compares those two.
"""

from collections.abc import Sequence

from formalstyler_runs import best_overall, options_for, ranking_parser, sources_for, spec_of
from run_store import RunStore, positive

from assistant.cli.models import ensure
from assistant.models.manifest import for_scoring
from assistant.rewriting.engine import Engine


def scores(engine: Engine, sources: Sequence[str], texts: Sequence[str]) -> dict[str, list[float]]:
    return {
        "formality": list(map(engine.formality, texts)),
        "inner product": list(map(engine.preservation("embedding"), sources, texts)),
        "entailment": list(map(engine.preservation("entailment"), sources, texts)),
    }


def main() -> None:
    parser = ranking_parser(__doc__, texts=40)
    parser.add_argument("bases", nargs="+", metavar="BASE")
    parser.add_argument("-n", type=positive, default=4, help="candidates")
    arguments = parser.parse_args()

    stored, engine, sources = RunStore(arguments.work), Engine(), sources_for(arguments)
    chosen = {base: options_for(base, arguments.n) for base in arguments.bases}
    needs = {base: engine.needs(options) for base, options in chosen.items()}
    specs = {base: spec_of("scores", options, sources) for base, options in chosen.items()}
    stored.plan("backbones", {base: [spec] for base, spec in specs.items()})
    for base, spec in specs.items():
        if not stored.find(spec):
            ensure(engine.store, [*needs[base], *for_scoring("embedding")])
            # Not kept in a variable, which would hold this base while the next is loaded.
            texts = [best_overall(engine.rewriter(chosen[base]), s, arguments.n) for s in sources]
            found, copied = scores(engine, sources, texts), scores(engine, sources, sources)
            stored.add(spec, {"outputs": texts, "tally": found, "copy": copied})
        print(f"{base}: done", flush=True)


if __name__ == "__main__":
    main()
