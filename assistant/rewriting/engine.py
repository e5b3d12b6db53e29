"""Wires the application together, and loads each model when it is first needed."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property

from assistant.models.added import is_backbone, peer_of
from assistant.models.gpu import gpu_failure, release_memory
from assistant.models.listing import Listing, listing
from assistant.models.manifest import (
    BASES,
    Need,
    for_rewriting,
    for_training,
    prompt_form,
)
from assistant.models.prompt import Prompt
from assistant.models.runtimes.quantised import OnnxRuntime
from assistant.models.runtimes.runtime import Runtime
from assistant.models.store import ModelStore, Plan
from assistant.paths import models_folder
from assistant.results import (
    Candidate,
    Fallback,
    Progress,
    Result,
    SegmentResult,
    assemble,
)
from assistant.rewriting.conventions.conventions import Conventions
from assistant.rewriting.guard import GuardedRewriter
from assistant.rewriting.passage import Passage
from assistant.rewriting.ranking.policy import StylePolicy, policy_for
from assistant.rewriting.recall import Recall, recall_for
from assistant.rewriting.rewriter import Rewriter
from assistant.rewriting.scores.encoder import Encoder
from assistant.rewriting.scores.formality import Formality
from assistant.rewriting.scores.preservation import InnerProduct
from assistant.rewriting.scores.scorer import Scorer
from assistant.rewriting.scores.verifier import Verifier
from assistant.rewriting.sentence_cache import SentenceCache
from assistant.rewriting.universal.scores import UniversalScores
from assistant.rewriting.verification import rechecked
from assistant.styles.personal import in_use
from assistant.styles.pool import Style, file_version, parse_blend
from assistant.text.edits.scope import segments_within
from assistant.text.segments.decoding import require_text
from assistant.text.segments.document import split_for_rewrite
from assistant.text.words.slang import slang_index
from assistant.userdata.choices.readiness import style_of
from assistant.userdata.choices.store import ChoiceStore
from assistant.userdata.options import Options
from assistant.userdata.preferences.device import device_for, runtime_for

Blend = Sequence[tuple[Style, float]]


class Engine:
    """Not thread-safe, and one rewrite at a time. Only installing can use the network.

    `convert` prepares the base for the CPU after a GPU has failed, and may be replaced.
    """

    def __init__(self, store: ModelStore | None = None, cache: SentenceCache | None = None) -> None:
        self.store = store or ModelStore(models_folder())
        self._cache = cache or SentenceCache()
        self._base: tuple[tuple[Need, str], Runtime, Prompt] | None = None
        self._applied: object = None  # the adapter files and weights now in the base
        self.gpu_failure: str | None = None  # Once there is one, the CPU does the rewriting.
        self.universal = UniversalScores(self.store)
        self.convert: Callable[[list[Need]], Iterator[Progress]] = lambda needs: self.store.install(
            needs
        )

    def needs(self, options: Options) -> list[Need]:
        """Refuses an unusable style or a GPU that is not there, before anything is downloaded."""
        options = self._usable(options)
        for style, _ in parse_blend(options.style):
            style.require_base(options.model)
        device_for(options)
        self.universal.require(options)
        return _needs(options)

    def training_needs(self, options: Options) -> list[Need]:
        """Training also rewrites, to compare before and after."""
        return [*self.needs(options), *for_training(options.model)]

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
            self.unload()
        vars(self).pop("verifier" if name == "entailment" else name, None)
        return self.store.remove(name)

    def has_loaded(self, options: Options) -> bool:
        return bool(self._base and self._base[0] == _base_for(self._usable(options)))

    def load_base(self, options: Options) -> None:
        self._load(_base_for(self._usable(options)))

    def unload(self) -> None:
        """Frees the memory of the base, which the next rewrite loads again."""
        if self._base:
            self._base = self._applied = None
            release_memory()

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

    def recheck(self, source: str, text: str, options: Options) -> Candidate:
        """The scores and warnings of a rewrite that someone else wrote. No base is loaded."""
        policy = policy_for(parse_blend(options.style), self.formality)
        return rechecked(source, text, self.scorer(options, policy), policy)

    @cached_property
    def formality(self) -> Formality:
        return Formality()

    def formality_by(self, method: str) -> Formality:
        return self.universal.formality if method == "use" else self.formality

    @cached_property
    def verifier(self) -> Verifier:
        return Verifier(self.store.folder(Need("entailment", converted=True)))

    @cached_property
    def embedding(self) -> InnerProduct:
        return InnerProduct(Encoder(self.store.folder(Need("embedding", converted=True))))

    def preservation(self, method: str) -> Callable[[str, str], float]:
        if method == "use":
            return self.universal.preservation
        return self.embedding if method == "embedding" else self.verifier

    def scorer(self, options: Options, policy: StylePolicy) -> Scorer:
        """The verifier gives the warnings, whatever gives the preservation score."""
        method = options.preservation
        other = None if method == "entailment" else self.preservation(method)
        return Scorer(self.formality_by(options.formality), self.verifier, policy.score, other)

    def rewriter(self, options: Options, blend: Blend = ()) -> Rewriter:
        blend = blend or parse_blend(options.style)
        base = _base_for(self._usable(options))
        with ThreadPoolExecutor(1) as beside:
            if base[0].converted:  # onnxruntime loads without holding the interpreter.
                beside.submit(self._load, base)
            policy = policy_for(blend, self.formality)
            scorer = self.scorer(options, policy)
        runtime, prompt = self._load(base)
        wanted = tuple((file_version(style.adapter_file(options.model)), w) for style, w in blend)
        if self._applied != wanted:
            runtime.use([(style.adapter(options.model), weight) for style, weight in blend])
            self._applied = wanted
        peer = peer_of(options.model)
        if is_backbone(options.model):
            return GuardedRewriter(runtime, prompt, scorer, policy, peer.copy_margin)
        return Rewriter(runtime, prompt, scorer, policy, peer.copy_margin, peer.unsure_below)

    def _usable(self, options: Options) -> Options:
        return replace(options, device="cpu") if self.gpu_failure else options

    def _steps(
        self,
        blend: Blend,
        text: str,
        options: Options,
        within: tuple[int, int] | None,
        choices: ChoiceStore | None,
    ) -> Iterator[Progress | SegmentResult]:
        """If the GPU fails, the CPU goes on from the sentence in hand."""
        options, given = self._usable(options), 0
        try:
            for step in self._steps_from(0, blend, text, options, within, choices):
                given += isinstance(step, SegmentResult)
                yield step
            return
        except RuntimeError as error:
            if device_for(options) == "cpu" or not (failure := gpu_failure(error)):
                raise
        # Out here, since the error's traceback holds on to the base.
        self.gpu_failure, self._base, self._applied = failure, None, None
        release_memory()
        yield Fallback(f"Rewriting goes on with the CPU, which is slower, since {failure}.")
        options = self._usable(options)
        needs = _needs(options)
        if not self.store.plan(needs).download_bytes:  # The GPU ran the files that this converts.
            yield from self.convert(needs)
        yield from self._steps_from(given, blend, text, options, within, choices)

    def _steps_from(
        self,
        first: int,
        blend: Blend,
        text: str,
        options: Options,
        within: tuple[int, int] | None,
        choices: ChoiceStore | None,
    ) -> Iterator[Progress | SegmentResult]:
        require_text(text)
        segments = split_for_rewrite(text, options.glossary.terms, options.outline, within)
        conventions = Conventions(options.glossary, options.spelling, segments)
        segments = segments_within(segments, text, within)
        if not self.has_loaded(options):
            yield Progress("Loading the model")
        style = style_of(options.style)
        recall = recall_for(choices, style, text, segments) if choices else Recall()
        rewriter = self.rewriter(options, blend)
        models = _base_for(options), self._applied, options.preservation, options.formality
        where = f" on the CPU, since {self.gpu_failure}" if self.gpu_failure else ""
        passage = Passage(text, conventions, recall, options.candidates, self._cache, models)
        yield from passage.steps(rewriter, segments, first, f"Rewriting{where}")

    def _load(self, base: tuple[Need, str]) -> tuple[Runtime, Prompt]:
        if not self._base or self._base[0] != base:
            need, device = base
            folder, form = self.store.folder(need), prompt_form(need.model)
            self.unload()  # Two bases are never in memory at once.
            if need.converted:
                with ThreadPoolExecutor(1) as beside:
                    # A tokenizer holds the interpreter as it loads, so the base gets a head start.
                    beside.submit(slang_index)
                    prompt = beside.submit(Prompt, folder, form)
                    self._base = base, OnnxRuntime(folder), prompt.result()
            elif is_backbone(need.model):
                from assistant.models.runtimes.general import GeneralRuntime

                general = GeneralRuntime(folder, device)
                self._base = base, general, general.architecture.prompt()
            else:
                from assistant.models.runtimes.reference import TorchRuntime

                self._base = base, TorchRuntime(folder, device), Prompt(folder, form)
        return self._base[1:]


def _needs(options: Options) -> list[Need]:
    return for_rewriting(options.model, runtime_for(options), options.preservation)


def _base_for(options: Options) -> tuple[Need, str]:
    return _needs(options)[0], device_for(options)


def _need(name: str, options: Options) -> Need:
    """The form of a model that `options` would run."""
    return Need(
        name, converted=name not in BASES or runtime_for(replace(options, model=name)) == "onnx"
    )
