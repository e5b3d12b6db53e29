"""`inkshift bench`."""

import argparse
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from assistant.cli.arguments import Commands, add_command
from assistant.cli.lines import write_json
from assistant.cli.models import ensure, open_store
from assistant.cli.output import tell
from assistant.cli.progress import show
from assistant.models.disk import format_size
from assistant.models.manifest import BASES, default_base, for_rewriting, for_training
from assistant.userdata.options import MAX_CANDIDATES, Options

if TYPE_CHECKING:
    from assistant.evaluation.bench.report import Report

_PEERS = ("transformers", "llama.cpp")


def register(commands: Commands) -> None:
    summary = "time rewriting on the CPU, beside transformers and llama.cpp"
    parser = add_command(commands, "bench", _run, summary)
    parser.add_argument("--model", choices=BASES)
    parser.add_argument(
        "-n",
        type=int,
        dest="candidates",
        default=Options.candidates,
        metavar="N",
        help=f"candidates a sentence, 1 to {MAX_CANDIDATES} (default: %(default)s)",
    )
    parser.add_argument("--count", type=int, metavar="N", help="time only the first N sentences")
    parser.add_argument(
        "--skip", action="append", choices=_PEERS, default=[], help="leave out a peer; repeatable"
    )
    parser.add_argument(
        "--cases", type=Path, metavar="FILE", help='time these {"text"} lines in place of ours'
    )
    parser.add_argument(
        "--whole", action="store_true", help="also time whole texts, and a busy computer"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with every answer")


def _run(args: argparse.Namespace) -> int:
    # Only now, since every command waits for what this module imports.
    from assistant.evaluation.bench.cases import read_cases
    from assistant.evaluation.bench.specs import require_libraries, system_specs, within_memory
    from assistant.evaluation.bench.timing import time_systems

    base = args.model or default_base()
    options = Options(model=base, candidates=args.candidates, runtime="onnx", device="cpu")
    cases = read_cases(args.count, args.cases)
    peers = [peer for peer in _PEERS if peer not in args.skip]
    require_libraries(peers)
    peers, notes = within_memory(peers, base, psutil.virtual_memory().available)
    for note in notes:
        tell(note)

    store = open_store()
    needs = for_rewriting(base, options.runtime, options.preservation)
    ensure(store, needs + (for_training(base) if peers else []))
    specs = show(system_specs(store, options, peers))
    report = show(time_systems(specs, cases, whole=args.whole))
    if args.json:
        write_json(asdict(report) | {"notes": notes})
    else:
        print(*_lines(report), sep="\n")
    return 0


def _lines(report: "Report") -> list[str]:
    from assistant.evaluation.bench.report import RATIOS

    rows = [("", "MEDIAN", "95TH", "FLOOR", "TOKENS", "DISTINCT", "PASS", "MEMORY", "CORES")]
    rows += [
        (
            name,
            f"{system.median_seconds:.2f} s",
            f"{system.p95_seconds:.2f} s",
            f"{system.floor_seconds:.2f} s",
            str(system.tokens),
            f"{system.distinct:.2f}",
            f"{system.pass_rate:.0%}",
            format_size(system.peak_bytes),
            f"{system.busy_cores:.1f}",
        )
        for name, system in report.systems.items()
    ]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    cold, ratios = report.cold, report.ratios
    return [
        f"Model: {report.model}. Sentences: {report.sentences}. Candidates: {report.candidates}. "
        f"Threads: {report.threads}. "
        f"Memory is read at {report.bandwidth_bytes_per_second / 1e9:.1f} GB/s.",
        "",
        *("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows),
        "",
        *(
            f"{ours} over {peer}: {ratios[name]:.3f}"
            for name, (ours, peer) in RATIOS.items()
            if ratios[name] is not None
        ),
        f"cold over warm: {ratios['cold']:.3f} "
        f"({cold.cold_seconds:.2f} s over {cold.warm_seconds:.2f} s)",
        *_whole_lines(report),
        "",
        *dict.fromkeys(system.build for system in report.systems.values()),
    ]


def _whole_lines(report: "Report") -> list[str]:
    if not (whole := report.whole_seconds):
        return []
    return [
        f"formal over informal prose: {report.ratios['formal']:.3f} "
        f"({whole.formal:.2f} s over {whole.informal:.2f} s)",
        f"an e-mail, busy over idle: {report.ratios['busy']:.3f} "
        f"({whole.busy_email:.2f} s over {whole.email:.2f} s)",
    ]
