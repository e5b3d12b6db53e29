"""The real engine on the tiny base, with no model to download."""

from types import SimpleNamespace

from assistant.results import Candidate, SegmentResult, assemble
from assistant.rewriting.scores.verifier import Verdict, Verifier
from assistant.workers.engine import WorkerEngine
from tests.training.creation.made_up import features


class ApprovingVerifier(Verifier):
    def __init__(self):
        self._verdict = lambda source, rewrite, may_change: Verdict(1.0)


class TinyEngine(WorkerEngine):
    verifier = ApprovingVerifier()

    def __init__(self, folder):
        super().__init__(SimpleNamespace(folder=lambda need: folder, plan=lambda needs: None))


class ScriptedEngine(TinyEngine):
    """It trains for real. A random base writes nonsense, so its rewrites only undo the pirate."""

    formality = SimpleNamespace(features=features)

    def rewrite_in(self, blend, text, options):
        for style, _ in blend:
            style.adapter(options.model)
        return result_of(text, Candidate(text.replace("be ready, matey", "is ready"), 0, 1, 1))


def result_of(text, *candidates):
    output = candidates[0].text if candidates else text
    return assemble(text, [SegmentResult(0, len(text), text, candidates, output)])
