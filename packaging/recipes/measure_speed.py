"""Time one checked, scored candidate beside transformers' fp32 `generate`, case by case in turn."""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import torch
from measure_cases import faults
from rows import read_rows
from transformers import AutoModelForCausalLM

from assistant.candidates.prompt import Prompt
from assistant.cli.models import ensure
from assistant.engine import Engine
from assistant.models.manifest import BASES, for_training
from assistant.options import Options
from assistant.results import SegmentResult, assemble
from assistant.runtimes.reference import with_factors
from assistant.segments.document import split
from assistant.segments.lexicon import expand
from assistant.styles.pool import styles


def inkshift(engine: Engine, base: str) -> Callable[[str], str]:
    options = Options(model=base, candidates=1, runtime="onnx")
    ensure(engine.store, engine.needs(options))

    def rewrite(text: str) -> str:
        events = engine.rewrite(text, options)
        return assemble(text, (e for e in events if isinstance(e, SegmentResult))).output

    return rewrite


def transformers(engine: Engine, base: str) -> Callable[[str], str]:
    """The same prompt, segments and adapter, which is merged so that it costs no time."""
    ensure(engine.store, for_training(base))
    folder = engine.store.folder(for_training(base)[0])
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    model = with_factors(model, styles()["formal"].adapter(base).layers).merge_and_unload()
    prompt = Prompt(folder)

    def generate(source: str) -> str:
        tokens = torch.tensor([prompt.preamble + prompt.request(source)])
        answer = model.generate(
            tokens,
            attention_mask=torch.ones_like(tokens),
            do_sample=False,
            max_new_tokens=2 * tokens.shape[1],
            eos_token_id=prompt.end,
        )
        return prompt.text(answer[0, tokens.shape[1] :].tolist())

    def rewrite(text: str) -> str:
        results = (
            SegmentResult(s.start, s.end, s.source, (), s.restore(generate(expand(s.masked))))
            for s in split(text)
        )
        return assemble(text, results).output

    return rewrite


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--model", choices=BASES, default="best")
    parser.add_argument("--count", type=int, default=40, help="cases, spread evenly over the file")
    options = parser.parse_args()

    # Inkshift can skip text that is already formal, which would flatter it.
    rows = [row for row in read_rows(options.cases) if row["kind"] != "formal"]
    count = min(options.count, len(rows))
    cases = [rows[index * len(rows) // count] for index in range(count)]
    engine = Engine()
    systems = {make.__name__: make(engine, options.model) for make in (inkshift, transformers)}
    seconds: dict[str, list[float]] = {name: [] for name in systems}
    passed = dict.fromkeys(systems, 0)
    for rewrite in systems.values():
        rewrite("just warmin up")
    for case in cases:
        for name, rewrite in systems.items():
            start = time.perf_counter()
            output = rewrite(case["text"])
            seconds[name].append(time.perf_counter() - start)
            passed[name] += not any(faults(case, output))
    for name, times in seconds.items():
        median = statistics.median(times)
        print(f"{name}: median {median:.2f} s, total {sum(times):.0f} s, {passed[name]} pass")
    print(f"ratio: {sum(seconds['inkshift']) / sum(seconds['transformers']):.3f} on {count} cases")


if __name__ == "__main__":
    main()
