"""Time by the number of candidates (FormalStyler's Table 2). Run it on an idle computer."""

import platform
import time
from dataclasses import replace

import psutil
from formalstyler_runs import best_overall, options_for, ranking_parser, sources_for, spec_of
from run_store import RunStore, positive

from assistant.cli.models import ensure
from assistant.rewriting.engine import Engine
from assistant.rewriting.ranking.policy import StylePolicy
from assistant.userdata.preferences.device import device_for, runtime_for


def main() -> None:
    parser = ranking_parser(__doc__, texts=40)
    parser.add_argument("--model", default="quick", help="the base")
    parser.add_argument("-n", type=positive, nargs="+", default=[1, 2, 4, 6, 8], help="candidates")
    parser.add_argument(
        "--hardware",
        default=f"{psutil.cpu_count()} {platform.machine()} cores",
        help="as the page is to name it",
    )
    arguments = parser.parse_args()

    stored, engine, sources = RunStore(arguments.work), Engine(), sources_for(arguments)
    options = options_for(arguments.model, 1)
    needs = engine.needs(options)
    where = f"the {runtime_for(options)} runtime ({device_for(options)}) and {arguments.hardware}"
    specs = {
        count: {**spec_of("time", replace(options, candidates=count), sources), "where": where}
        for count in sorted(arguments.n)
    }
    stored.plan("candidates", {str(count): [spec] for count, spec in specs.items()})
    for count, spec in specs.items():
        if not stored.find(spec):
            ensure(engine.store, needs)
            fresh = Engine()  # for its scorers, since the others remember the run before
            scorer = fresh.scorer(options, StylePolicy())
            rewriter = replace(engine.rewriter(options), scorer=scorer)
            best_overall(rewriter, "just warmin up", 1)
            seconds, overall = [], []
            for source in sources:
                started = time.perf_counter()
                output = best_overall(rewriter, source, count)
                seconds.append(time.perf_counter() - started)
                overall.append(rewriter.scorer.candidate(source, output).overall)
            stored.add(spec, {"tally": {"seconds": seconds, "overall": overall}})
        print(f"{count} candidates: done", flush=True)


if __name__ == "__main__":
    main()
