"""Gives each sentence to every system in turn, so that a busy spell slows them all alike."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import psutil

from assistant.errors import ModelError
from assistant.evaluation.bench.bandwidth import read_bandwidth
from assistant.evaluation.bench.cases import Case
from assistant.evaluation.bench.entrants import Entrant
from assistant.evaluation.bench.process import SystemProcess, Turn
from assistant.evaluation.bench.report import Report, cold_start, figures, ratios
from assistant.evaluation.bench.system import Setting, Task
from assistant.models.manifest import prompt_form
from assistant.models.prompt import Prompt
from assistant.results import Progress
from assistant.text.segments.document import split
from assistant.text.words.lexicon import expand
from assistant.userdata.options import Options
from assistant.work import Work

_WARM_UP = "gonna ping priya abt the 2 spare keys tmrw, she's prob forgotten lol"
_COLD_EVERY = 6  # sentences


def race(entrants: Sequence[Entrant], cases: Sequence[Case]) -> Work[Report]:
    """The first entrant is Inkshift."""
    options = entrants[0].options
    prompt = Prompt(entrants[0].weights, prompt_form(options.model))
    threads = psutil.cpu_count(logical=False) or 1  # as many as onnxruntime takes
    yield Progress("Measuring the memory's bandwidth")
    bandwidth = read_bandwidth(threads)

    turns: dict[str, list[Turn]] = {entrant.name: [] for entrant in entrants}
    processes, builds, cold = {}, {}, {}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="inkshift-")))
        for entrant in entrants:
            name = entrant.name
            yield Progress(f"Loading {name}")
            setting = Setting(entrant.options, threads, entrant.weights, prompt.preamble)
            processes[name] = process = SystemProcess(name, entrant.kind, setting, folder / name)
            stack.callback(process.close)
            builds[name] = process.loaded()
            process.ask(task_for(prompt, _WARM_UP))
        for index, case in enumerate(cases):
            yield Progress("Timing", index, len(cases))
            task, lead = task_for(prompt, case.text), index % len(entrants)
            for entrant in (*entrants[lead:], *entrants[:lead]):
                turn = processes[entrant.name].ask(task)
                turns[entrant.name].append(_restored(turn, case) if entrant.is_peer else turn)
            if index % _COLD_EVERY == 0:
                cold[index] = _cold_seconds(case.text, options, folder / f"cold-{index}")

    systems = {
        e.name: figures(builds[e.name], turns[e.name], cases, prompt, e.weight_bytes, bandwidth)
        for e in entrants
    }
    start = cold_start(cold, turns[entrants[0].name])
    return Report(
        ratios=ratios(systems, start),
        model=options.model,
        candidates=options.candidates,
        sentences=len(cases),
        threads=threads,
        bandwidth_bytes_per_second=bandwidth,
        systems=systems,
        cold=start,
    )


def task_for(prompt: Prompt, text: str) -> Task:
    """With the prompt and the limit of Inkshift's first try. A peer is not charged for them."""
    (segment,) = split(text)
    source = expand(segment.masked)
    return Task(text, prompt.preamble + prompt.request(source), 2 * len(prompt.answer(source)) + 22)


def _restored(turn: Turn, case: Case) -> Turn:
    (segment,) = split(case.text)
    return replace(turn, texts=[segment.restore(text) for text in turn.texts])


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
