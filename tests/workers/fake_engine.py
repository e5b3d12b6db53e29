"""An engine without models. Words in the text, and files in its folder, set what it does."""

import math
import multiprocessing
import os
import re
import time
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.errors import ModelError
from assistant.results import Candidate, Notice, Progress, SegmentResult
from assistant.styles.twist.pool_map import PoolMap
from assistant.text.edits.scope import segments_within
from assistant.text.segments.left_alone import LeftAlone, Reason
from assistant.training.reports import (
    Created,
    HeldBackExample,
    MergePreview,
    MergeWeights,
    TimedProgress,
)

WORDS = {"cant": "I cannot", "tmrw": "tomorrow", "its": "it is", "thx": "thank you", "u": "you"}


@dataclass
class FakePlan:
    download_bytes: int
    description: str = "Inkshift will download the fake model (1.2 GB)."

    def __bool__(self):
        return self.download_bytes > 0


@dataclass
class FakeEngine:
    """Needs a download while the file `missing` exists, and waits at WAIT until `go` exists."""

    folder: Path

    def plan(self, options):
        return FakePlan(1_200_000_000 if (self.folder / "missing").exists() else 0)

    def install(self, options):
        child = multiprocessing.get_context("spawn").Process(target=time.sleep, args=(600,))
        child.start()
        try:
            (self.folder / "child").write_text(str(child.pid))
            while not (self.folder / "go").exists():
                yield Progress("Downloading", 3_000_000_000, 4_000_000_000)
                time.sleep(0.02)
            (self.folder / "missing").unlink()
        finally:
            child.kill()
            child.join()

    def has_loaded(self, options):
        return (self.folder / "pid").exists()

    def load(self, options):
        (self.folder / "loaded").write_text(str(os.getpid()))

    def rewrite(self, text, options, within=None):
        (self.folder / "pid").write_text(str(os.getpid()))
        sentences = re.finditer(r"[^\s.?][^.?\n]*[.?]?", text)
        results = [_result(sentence, options.candidates) for sentence in sentences]
        results = [result for result in results if not result.source.startswith(">")]
        results = segments_within(results, text, within)
        if options.style != "formal":
            results = [_styled(result, options) for result in results]
        for done, result in enumerate(results):
            yield Progress("Rewriting", done, len(results))
            self._misbehave(result.source)
            if "LONELY" in result.source and options.candidates > 1:
                raise ModelError("there is no other")
            (self.folder / "written").write_text(result.source, "utf-8")
            with (self.folder / "asked").open("a", encoding="utf-8") as asked:
                print(options.candidates, result.source, file=asked)
            yield result

    def left_alone(self, text, options):
        return [LeftAlone(*line.span(), Reason.QUOTED) for line in re.finditer("(?m)^>.*", text)]

    def recheck(self, source, text, options):
        self._misbehave(text)
        lost = [number for number in re.findall(r"\d+", source) if number not in text]
        warnings = tuple(Notice("number", f"drops {number}", (number,)) for number in lost)
        return Candidate(text, 0.5, 0.1 if lost else 0.97, 0.2 if lost else 0.85, warnings)

    def formality(self, text):
        if "UNSCORABLE" in text:
            raise ModelError("the scorer is damaged")
        return -0.7 if text[0].islower() else 0.5

    def list_models(self, options):
        yield from ()

    def pool_map(self, options):
        from assistant.styles.pool import styles

        names = tuple(name for name, style in styles().items() if options.model in style.bases)
        angles = [2 * math.pi * place / len(names) for place in range(len(names))]
        return PoolMap(
            names,
            tuple((math.cos(angle), math.sin(angle)) for angle in angles),
            tuple(place // 4 for place in range(len(names))),
            tuple(tuple(math.cos(one - other) for other in angles) for one in angles),
        )

    def plan_for_training(self, options):
        return self.plan(options)

    def install_for_training(self, options):
        if self.plan(options):
            yield from self.install(options)

    def make_style(self, creation):
        """Installs a tiny style. Words in its description act in the midst of training."""
        from assistant.text.examples.pair import Pair
        from assistant.training.creation.draft import install_for
        from tests.training.creation.made_up import draft_of

        if self.plan(creation.options):
            raise ModelError("the model is missing")
        selection = creation.selection
        pairs = selection.pairs or [Pair(text.lower(), text) for text in selection.sentences]
        yield MergeWeights((("formal", 0.62), ("concise", 0.3), ("plain", 0.08)))
        trials = [
            HeldBackExample(pair.source, pair.target, f"Mixed: {pair.source}") for pair in pairs[:2]
        ]
        yield MergePreview(tuple(trials))
        yield TimedProgress("Training", 1, 4, 180)
        self._misbehave(creation.description)
        yield TimedProgress("Training", 4, 4, 5)
        with draft_of(creation, pairs).staged() as style:
            install_for(creation, style, pairs)
        trials = tuple(replace(trial, after=f"Trained: {trial.source}") for trial in trials)
        yield Created(creation.name, creation.options.model, len(pairs) - 2, 2, 1.84, 0.92, trials)

    def tune(self, training_plan):
        """Words in the file `script` act in the midst of training. WORSE has it discarded."""
        from tests.workers.scripted_tuning import tune

        if self.plan(training_plan.options):
            raise ModelError("the model is missing")
        script = (self.folder / "script").read_text()
        yield from tune(
            training_plan, lambda: self._misbehave(script), is_better="WORSE" not in script
        )

    def _misbehave(self, source):
        if "WAIT" in source and not (self.folder / "go").exists():
            while not (self.folder / "go").exists():
                time.sleep(0.01)
            time.sleep(0.2)  # A cancel that was sent before `go` must be heard first.
        if "CRASH" in source:
            os._exit(7)
        if "FAIL" in source:
            raise ModelError("the model is <b>damaged</b>")
        if "BUG" in source:
            raise KeyError(source)


def _styled(result, options):
    """Any style but formal puts its name first."""
    from assistant.styles.pool import parse_blend

    for style, _ in parse_blend(options.style):
        style.require_base(options.model)
    if not result.candidates:
        return result
    marked = tuple(replace(c, text=f"[{options.style}] {c.text}") for c in result.candidates)
    return replace(result, candidates=marked, output=marked[0].text)


def _result(sentence, count):
    source, span = sentence[0], sentence.span()
    if source.startswith("bonjour"):
        return SegmentResult(*span, source, (), source, (Notice("language", "is not English"),))
    text = re.sub(r"\w+", lambda word: WORDS.get(word[0], word[0]), source)
    text = text[0].upper() + text[1:] + ("" if text[-1] in ".?" else ".")
    warnings = (
        (Notice("name", "drops a name", ("risky",), ("risky",)),) if "RISKY" in source else ()
    )
    candidates = (
        Candidate(text, 0.62, 0.97, 0.9, warnings),
        Candidate(f"Please note: {text}", 0.71, 0.84, 0.8),
        Candidate("That is all.", -0.2, 0.1, 0.2, (Notice("number", "drops $420"),)),
    )
    if "BETTER" in source and count > 1:  # The first to be written does not rank first.
        candidates = (candidates[1], candidates[0], candidates[2])
        text = candidates[0].text
    candidates += tuple(Candidate(f"{n}: {text}", 0.3, 0.7, 0.5) for n in range(4, count))
    return SegmentResult(*span, source, candidates[:count], text, warnings)
