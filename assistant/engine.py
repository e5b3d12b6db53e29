"""Wires the application together, and loads each model when it is first needed."""

import shutil
from collections.abc import Iterator
from functools import cache, cached_property

from assistant.candidates.prompt import Prompt
from assistant.models.manifest import Need, for_rewriting, for_scoring
from assistant.models.store import ModelStore, Plan
from assistant.options import Options
from assistant.paths import models_folder
from assistant.results import Progress, SegmentResult
from assistant.rewriter import Rewriter
from assistant.runtimes.quantised import OnnxRuntime
from assistant.runtimes.runtime import Runtime
from assistant.scores.formality import Formality
from assistant.scores.preservation import Preservation
from assistant.scores.scorer import Scorer
from assistant.segments.decoding import require_text
from assistant.segments.document import split
from assistant.styles.pool import parse_blend

_GPU_MEMORY_NEEDED = 5e9  # bytes free, for `best` in half precision


class Engine:
    """Not thread-safe, and one rewrite at a time. Only `install` can use the network."""

    def __init__(self, store: ModelStore | None = None) -> None:
        self.store = store or ModelStore(models_folder())
        self._base: tuple[Need, Runtime, Prompt] | None = None
        self._style: str | None = None  # the one that the loaded base has applied
        self._preservations: dict[str, Preservation] = {}

    def needs(self, options: Options) -> list[Need]:
        parse_blend(options.style)  # An unknown style is refused before anything is downloaded.
        runtime = _automatic_runtime() if options.runtime == "auto" else options.runtime
        return for_rewriting(options.model, runtime, options.preservation)

    def plan(self, options: Options) -> Plan:
        return self.store.plan(self.needs(options))

    def install(self, options: Options) -> Iterator[Progress]:
        return self.store.install(self.needs(options))

    def rewrite(self, text: str, options: Options) -> Iterator[Progress | SegmentResult]:
        """Results come in the text's order. Close the generator to cancel."""
        require_text(text)
        segments = split(text)
        base = self.needs(options)[0]
        if not self._base or self._base[0] != base:
            yield Progress("Loading the model")
        rewriter = self._rewriter(base, options)
        for done, segment in enumerate(segments):
            yield Progress("Rewriting", done, len(segments))
            yield rewriter.rewrite(segment, options.candidates)

    @cached_property
    def formality(self) -> Formality:
        return Formality()

    def preservation(self, method: str) -> Preservation:
        if method not in self._preservations:
            (need,) = for_scoring(method)
            self._preservations[method] = Preservation(method, self.store.folder(need))
        return self._preservations[method]

    def _rewriter(self, base: Need, options: Options) -> Rewriter:
        blend = parse_blend(options.style)
        runtime, prompt = self._load(base)
        if self._style != options.style:
            runtime.use([(style.adapter(options.model), weight) for style, weight in blend])
            self._style = options.style
        scorer = Scorer(self.formality, self.preservation(options.preservation))
        may_change = {kind for style, _ in blend for kind in style.may_change}
        return Rewriter(runtime, prompt, scorer, may_change)

    def _load(self, base: Need) -> tuple[Runtime, Prompt]:
        if not self._base or self._base[0] != base:
            folder = self.store.folder(base)
            self._base = self._style = None  # Two bases are never in memory at once.
            if base.converted:
                self._base = base, OnnxRuntime(folder), Prompt(folder)
            else:
                from assistant.runtimes.reference import TorchRuntime, best_device

                self._base = base, TorchRuntime(folder, best_device()), Prompt(folder)
        return self._base[1:]


@cache
def _automatic_runtime() -> str:
    """torch takes seconds to import, so it is asked only where an NVIDIA driver is installed."""
    if shutil.which("nvidia-smi"):
        import torch

        if torch.cuda.is_available() and torch.cuda.mem_get_info()[0] >= _GPU_MEMORY_NEEDED:
            return "torch"
    return "onnx"
