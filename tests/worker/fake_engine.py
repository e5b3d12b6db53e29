"""An engine without models. Words in the text, and files in its folder, set what it does."""

import multiprocessing
import os
import re
import time
from dataclasses import dataclass
from pathlib import Path

from assistant.edits.scope import segments_within
from assistant.errors import ModelError
from assistant.results import Candidate, Notice, Progress, SegmentResult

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

    def rewrite(self, text, options, within=None):
        (self.folder / "pid").write_text(str(os.getpid()))
        sentences = re.finditer(r"[^\s.?][^.?\n]*[.?]?", text)
        results = [_result(sentence, options.candidates) for sentence in sentences]
        results = segments_within(results, text, within)
        for done, result in enumerate(results):
            yield Progress("Rewriting", done, len(results))
            self._misbehave(result.source)
            yield result

    def formality(self, text):
        if "UNSCORABLE" in text:
            raise ModelError("the scorer is damaged")
        return -0.7 if text[0].islower() else 0.5

    def list_models(self, options):
        yield from ()

    def _misbehave(self, source):
        while "WAIT" in source and not (self.folder / "go").exists():
            time.sleep(0.01)
        if "CRASH" in source:
            os._exit(7)
        if "FAIL" in source:
            raise ModelError("the model is <b>damaged</b>")
        if "BUG" in source:
            raise KeyError(source)


def _result(sentence, count):
    source, span = sentence[0], sentence.span()
    if source.startswith("bonjour"):
        return SegmentResult(*span, source, (), source, (Notice("language", "is not English"),))
    text = re.sub(r"\w+", lambda word: WORDS.get(word[0], word[0]), source)
    text = text[0].upper() + text[1:] + ("" if text[-1] in ".?" else ".")
    warnings = (Notice("name", "drops a name"),) if "RISKY" in source else ()
    candidates = (
        Candidate(text, 0.62, 0.97, 0.9, warnings),
        Candidate(f"Please note: {text}", 0.71, 0.84, 0.8),
        Candidate("That is all.", -0.2, 0.1, 0.2, (Notice("number", "drops $420"),)),
    )
    candidates += tuple(Candidate(f"{n}: {text}", 0.3, 0.7, 0.5) for n in range(4, count))
    return SegmentResult(*span, source, candidates[:count], text, warnings)
