"""Gives each sentence to every system in turn, so that a busy spell slows them all alike."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil

from assistant.errors import ModelError
from assistant.evaluation.bench.cases import Case
from assistant.evaluation.bench.process import SystemProcess, Timing
from assistant.evaluation.bench.report import Report, cold_start, figures, ratios
from assistant.evaluation.bench.specs import SystemSpec
from assistant.evaluation.bench.system import Setup, Task
from assistant.evaluation.bench.whole import time_whole_texts
from assistant.models.manifest import prompt_form
from assistant.models.prompt import Prompt
from assistant.results import Progress
from assistant.text.segments.document import split
from assistant.text.words.lexicon import expand
from assistant.userdata.options import Options
from assistant.work import Work

_WARM_UP = "gonna ping priya abt the 2 spare keys tmrw, she's prob forgotten lol"
_COLD_EVERY = 6  # sentences
_READ_BYTES = 2**30  # far more than any CPU's cache
_READ_ROUNDS = 7


def time_systems(
    specs: Sequence[SystemSpec], cases: Sequence[Case], *, whole: bool = False
) -> Work[Report]:
    """The first of `specs` is Inkshift itself."""
    options = specs[0].options
    prompt = Prompt(specs[0].weights, prompt_form(options.model))
    threads = psutil.cpu_count(logical=False) or 1  # as many as onnxruntime takes
    yield Progress("Measuring the memory's bandwidth")
    bandwidth = _read_bandwidth(threads)

    timings: dict[str, list[Timing]] = {spec.name: [] for spec in specs}
    processes, builds, cold = {}, {}, {}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="inkshift-")))
        for spec in specs:
            name = spec.name
            yield Progress(f"Loading {name}")
            setup = Setup(spec.options, threads, spec.weights, prompt.preamble)
            processes[name] = process = SystemProcess(name, spec.kind, setup, folder / name)
            stack.callback(process.close)
            builds[name] = process.loaded()
            process.ask(task_for(prompt, _WARM_UP))
        for index, case in enumerate(cases):
            yield Progress("Timing", index, len(cases))
            task, lead = task_for(prompt, case.text), index % len(specs)
            for spec in (*specs[lead:], *specs[:lead]):
                timing = processes[spec.name].ask(task)
                timings[spec.name].append(_restored(timing, case) if spec.is_peer else timing)
            if index % _COLD_EVERY == 0:
                cold[index] = _cold_seconds(case.text, options, folder / f"cold-{index}")
        texts = (yield from time_whole_texts(processes[specs[0].name])) if whole else None

    systems = {
        e.name: figures(builds[e.name], timings[e.name], cases, prompt, e.weight_bytes, bandwidth)
        for e in specs
    }
    start = cold_start(cold, timings[specs[0].name])
    return Report(
        ratios=ratios(systems, start, texts),
        model=options.model,
        candidates=options.candidates,
        sentences=len(cases),
        threads=threads,
        bandwidth_bytes_per_second=bandwidth,
        systems=systems,
        cold=start,
        whole_seconds=texts,
    )


def task_for(prompt: Prompt, text: str) -> Task:
    """With the prompt and the limit of Inkshift's first try. A peer is not charged for them."""
    (segment,) = split(text)
    source = expand(segment.masked)
    return Task(text, prompt.preamble + prompt.request(source), 2 * len(prompt.answer(source)) + 22)


def _restored(timing: Timing, case: Case) -> Timing:
    (segment,) = split(case.text)
    return replace(timing, texts=[segment.restore(text) for text in timing.texts])


def _cold_seconds(text: str, options: Options, home: Path) -> float:
    """The whole command, in a new process. The system has the model's files in its cache."""
    module = [] if getattr(sys, "frozen", False) else ["-m", "assistant"]
    command = [sys.executable, *module, "rewrite", "--text", text, "--runtime", options.runtime]
    command += ["--model", options.model, "-n", str(options.candidates)]
    environment = os.environ | {"INKSHIFT_HOME": str(home)}
    start = time.perf_counter()
    done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ModelError(f"cannot time a cold start: {cause or 'it crashed or ran out of memory'}")
    return seconds


def _read_bandwidth(threads: int) -> float:
    """Bytes a second that memory can be read at, which bounds the speed of any decoder.

    numpy's `max` is vectorised and lets go of the GIL.
    """
    parts = np.array_split(np.ones(_READ_BYTES // 4, np.int32), threads)
    rounds = []
    with ThreadPoolExecutor(threads) as pool:
        for _ in range(_READ_ROUNDS):
            start = time.perf_counter()
            list(pool.map(np.max, parts))
            rounds.append(time.perf_counter() - start)
    return _READ_BYTES / min(rounds)
