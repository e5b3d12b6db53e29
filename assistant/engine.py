"""Wires the application together, and loads each model when it is first needed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from assistant.backbones.guard import GuardedRewriter
from assistant.backbones.record import is_backbone
from assistant.candidates.prompt import Prompt
from assistant.choices.store import ChoiceStore
from assistant.edits.scope import segments_within
from assistant.learning.personal import in_use
from assistant.learning.readiness import style_of
from assistant.learning.recall import Recall, recall_for
from assistant.models.listing import Listing, listing
from assistant.models.manifest import BASES, Need, for_rewriting, for_scoring
from assistant.models.store import ModelStore, Plan
from assistant.options import Options
from assistant.paths import models_folder
from assistant.preferences.conforming import Conforming
from assistant.preferences.conventions import Conventions
from assistant.preferences.device import device_for, runtime_for
from assistant.ranking.aim import aim_of
from assistant.results import Progress, Result, SegmentResult, assemble
from assistant.rewriter import Rewriter
from assistant.runtimes.quantised import OnnxRuntime
from assistant.runtimes.runtime import Runtime
from assistant.scores.formality import Formality
from assistant.scores.preservation import Preservation
from assistant.scores.scorer import Scorer
from assistant.segments.decoding import require_text
from assistant.segments.document import split
from assistant.styles.pool import Style, parse_blend

Blend = Sequence[tuple[Style, float]]


class Engine:
    """Not thread-safe, and one rewrite at a time. Only installing can use the network."""

    def __init__(self, store: ModelStore | None = None) -> None:
        self.store = store or ModelStore(models_folder())
        self._base: tuple[tuple[Need, str], Runtime, Prompt] | None = None
        self._applied: object = None  # tells the adapters that the loaded base has from others
        self._preservations: dict[str, Preservation] = {}

    def needs(self, options: Options) -> list[Need]:
        """Refuses an unusable style or a GPU that is not there, before anything is downloaded."""
        for style, _ in parse_blend(options.style):
            style.require_base(options.model)
        device_for(options)
        return _needs(options)

    def plan(self, options: Options) -> Plan:
        return self.store.plan(self.needs(options))

    def install(self, options: Options) -> Iterator[Progress]:
        return self.store.install(self.needs(options))

    def list_models(self, options: Options) -> Iterator[Listing]:
        return (listing(self.store, _need(name, options)) for name in self.store.models)

    def install_model(self, name: str, options: Options) -> Iterator[Progress]:
        return self.store.install([_need(name, options)])

    def remove_model(self, name: str) -> Iterator[Progress]:
        # Windows cannot delete the files of a loaded model, and elsewhere they keep their space.
        if self._base and self._base[0][0].model == name:
            self._base = self._applied = None
        self._preservations.pop(name, None)
        return self.store.remove(name)

    def rewrite(
        self, text: str, options: Options, within: tuple[int, int] | None = None
    ) -> Iterator[Progress | SegmentResult]:
        """Results come in the text's order. Close the generator to cancel.

        `within` is a selection or a caret, and limits the rewrite to its segments.
        """
        blend = [(in_use(s, options.model), weight) for s, weight in parse_blend(options.style)]
        yield from self._steps(blend, text, options, within, ChoiceStore())

    def rewrite_in(self, blend: Blend, text: str, options: Options) -> Result:
        """With `blend` in place of the options' style, and no regard to the user's choices. Its
        styles need not be installed."""
        steps = self._steps(blend, text, options, None, None)
        return assemble(text, (step for step in steps if isinstance(step, SegmentResult)))

    @cached_property
    def formality(self) -> Formality:
        return Formality()

    def preservation(self, method: str) -> Preservation:
        if method not in self._preservations:
            (need,) = for_scoring(method)
            self._preservations[method] = Preservation(method, self.store.folder(need))
        return self._preservations[method]

    def rewriter(self, options: Options, blend: Blend = ()) -> Rewriter:
        blend = blend or parse_blend(options.style)
        runtime, prompt = self._load(_base_for(options))
        wanted = [(_version(style.adapter_file(options.model)), weight) for style, weight in blend]
        if self._applied != wanted:
            runtime.use([(style.adapter(options.model), weight) for style, weight in blend])
            self._applied = wanted
        aim = aim_of(blend, self.formality)
        scorer = Scorer(self.formality, self.preservation(options.preservation), aim.score)
        kind = GuardedRewriter if is_backbone(options.model) else Rewriter
        return kind(runtime, prompt, scorer, aim)

    def _steps(
        self,
        blend: Blend,
        text: str,
        options: Options,
        within: tuple[int, int] | None,
        choices: ChoiceStore | None,
    ) -> Iterator[Progress | SegmentResult]:
        require_text(text)
        segments = split(text, options.glossary.terms, options.outline)
        conventions = Conventions(options.glossary, options.spelling, segments)
        segments = segments_within(segments, text, within)
        if not self._base or self._base[0] != _base_for(options):
            yield Progress("Loading the model")
        style = style_of(options.style)
        recall = recall_for(choices, style, text, segments) if choices else Recall()
        rewriter = replace(self.rewriter(options, blend), taste=recall.taste)
        conforming = Conforming(conventions, rewriter.rewrite, rewriter.scorer.candidate)
        runs = list(recall.runs(text, segments))
        for done, run in enumerate(runs):
            yield Progress("Rewriting", done, len(runs))
            yield recall.result(text, run, conforming, options.candidates)

    def _load(self, base: tuple[Need, str]) -> tuple[Runtime, Prompt]:
        if not self._base or self._base[0] != base:
            need, device = base
            folder = self.store.folder(need)
            self._base = self._applied = None  # Two bases are never in memory at once.
            if need.converted:
                self._base = base, OnnxRuntime(folder), Prompt(folder)
            elif is_backbone(need.model):
                from assistant.runtimes.general import GeneralRuntime

                general = GeneralRuntime(folder, device)
                self._base = base, general, general.architecture.prompt()
            else:
                from assistant.runtimes.reference import TorchRuntime

                self._base = base, TorchRuntime(folder, device), Prompt(folder)
        return self._base[1:]


def _needs(options: Options) -> list[Need]:
    return for_rewriting(options.model, runtime_for(options), options.preservation)


def _base_for(options: Options) -> tuple[Need, str]:
    return _needs(options)[0], device_for(options)


def _version(adapter_file: Path) -> tuple[object, ...]:
    """Another process may remove a style, and make a new one of the same name."""
    try:
        status = adapter_file.stat()
    except OSError:
        return (adapter_file,)  # Loading it will say what is wrong.
    return adapter_file, status.st_mtime_ns, status.st_ino


def _need(name: str, options: Options) -> Need:
    """The form of a model that `options` would run."""
    return Need(
        name, converted=name not in BASES or runtime_for(replace(options, model=name)) == "onnx"
    )
