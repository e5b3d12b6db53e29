"""The benchmark's figures. Their names are those of `bench --json`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median

import numpy as np

from assistant.evaluation.bench.cases import Case
from assistant.evaluation.bench.process import Timing
from assistant.evaluation.bench.whole import WholeTexts
from assistant.models.prompt import Prompt
from assistant.rewriting.candidates.search import wording

# The system above the line, and the one below it.
RATIOS = {
    "transformers": ("inkshift", "transformers"),
    "llama.cpp": ("inkshift", "llama.cpp"),
    "first": ("inkshift-first", "llama.cpp-one"),
}


@dataclass(frozen=True)
class Answer:
    text: str
    seconds: float
    candidates: list[str]
    passes: bool


@dataclass(frozen=True)
class Figures:
    build: str
    median_seconds: float
    p95_seconds: float
    floor_seconds: float
    weight_bytes: int
    tokens: int  # in all candidates of all sentences
    distinct: float  # wordings a sentence
    pass_rate: float  # 0 to 1
    peak_bytes: int
    busy_cores: float
    answers: list[Answer]


@dataclass(frozen=True)
class ColdStart:
    """Medians, over the same sentences."""

    sentences: int
    cold_seconds: float
    warm_seconds: float


@dataclass(frozen=True)
class Report:
    ratios: dict[str, float | None]
    model: str
    candidates: int
    sentences: int
    threads: int
    bandwidth_bytes_per_second: float
    systems: dict[str, Figures]
    cold: ColdStart
    whole_seconds: WholeTexts | None = None


def figures(
    build: str,
    timings: Sequence[Timing],
    cases: Sequence[Case],
    prompt: Prompt,
    weight_bytes: int,
    bandwidth: float,
) -> Figures:
    answers = [
        Answer(case.text, timing.seconds, timing.texts, case.passes(timing.texts[0]))
        for case, timing in zip(cases, timings, strict=True)
    ]
    seconds = [timing.seconds for timing in timings]
    lengths = [[len(prompt.answer(text)) for text in timing.texts] for timing in timings]
    # A batch takes a pass for each token of its longest; the prompt's pass gives the first.
    passes = median(map(max, lengths))
    return Figures(
        build=build,
        median_seconds=median(seconds),
        p95_seconds=float(np.percentile(seconds, 95)),
        floor_seconds=passes * weight_bytes / bandwidth,
        weight_bytes=weight_bytes,
        tokens=sum(map(sum, lengths)),
        distinct=fmean(len(set(map(wording, timing.texts))) for timing in timings),
        pass_rate=fmean(answer.passes for answer in answers),
        peak_bytes=max(timing.peak_bytes for timing in timings),
        busy_cores=sum(timing.cpu_seconds for timing in timings) / sum(seconds),
        answers=answers,
    )


def cold_start(cold: Mapping[int, float], warm: Sequence[Timing]) -> ColdStart:
    """`cold` has seconds by the place of their sentence in `warm`."""
    return ColdStart(len(cold), median(cold.values()), median(warm[at].seconds for at in cold))


def ratios(
    systems: Mapping[str, Figures], start: ColdStart, whole: WholeTexts | None = None
) -> dict[str, float | None]:
    """Of medians. One is None if its peer was left out."""
    seconds = {name: system.median_seconds for name, system in systems.items()}
    over_peers = {
        name: seconds[ours] / seconds[peer] if peer in seconds else None
        for name, (ours, peer) in RATIOS.items()
    }
    own = {"cold": start.cold_seconds / start.warm_seconds}
    if whole:
        own |= {"formal": whole.formal / whole.informal, "busy": whole.busy_email / whole.email}
    return over_peers | own
