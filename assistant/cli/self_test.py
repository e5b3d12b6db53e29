"""`inkshift doctor --self-test`: does each main job on each device, with samples of its own."""

import math
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from assistant.cli.diagnosis import Finding, describe_computer
from assistant.errors import ModelError
from assistant.models.gpu import release_memory
from assistant.models.manifest import Need, for_dictation, for_rewriting, for_training
from assistant.models.store import ModelStore
from assistant.paths import RESOURCES
from assistant.results import Fallback, Progress
from assistant.rewriting.engine import Engine
from assistant.speech.files import transcribe_file
from assistant.speech.transcriber import Transcriber
from assistant.styles.pool import parse_blend
from assistant.text.examples.pair import Pair
from assistant.training.trainer import Settings, Trainer
from assistant.userdata.options import Options
from assistant.userdata.preferences.device import training_device
from assistant.work import Work

_PAIR = Pair(
    "cant make it, gonna be 20 mins late", "I cannot attend, as I will be 20 minutes late."
)
_RECORDING, _SAID = RESOURCES / "self_test.ogg", "the meeting is on friday"
_LONGEST_CAUSE = 300  # characters


def needs(store: ModelStore, base: str) -> list[Need]:
    return [
        *for_rewriting(base, "onnx", Options.preservation),
        *for_training(base),
        *_for_speech(store),
    ]


def run(store: ModelStore, base: str) -> Work[list[Finding]]:
    """Reads none of the user's settings, choices or text, so the report can be shared."""
    findings = describe_computer()
    for device in dict.fromkeys([training_device("auto"), "cpu"]):
        for name, job in (("rewrite", _rewrite), ("train", _train), ("transcribe", _transcribe)):
            yield Progress(f"Trying to {name} on {device}")
            findings.append(_tried(f"{name} on {device}", job, store, base, device))
            release_memory()
    return findings


def _tried(
    name: str, job: Callable[[ModelStore, str, str], str], store: ModelStore, base: str, device: str
) -> Finding:
    started = time.monotonic()
    try:
        outcome = job(store, base, device)
    except Exception as error:  # Whatever it is belongs in the report, and the other jobs go on.
        cause = " ".join(str(error).split()).replace(str(Path.home()), "~")[:_LONGEST_CAUSE]
        return Finding(name, "problem", f"{type(error).__name__}: {cause}")
    return Finding(name, "ok", f"{outcome}, in {time.monotonic() - started:.1f} s")


def _for_speech(store: ModelStore) -> list[Need]:
    return for_dictation(store.speech_size("auto", "cpu"))


def _rewrite(store: ModelStore, base: str, device: str) -> str:
    options = Options(model=base, candidates=1, device="cpu" if device == "cpu" else "gpu")
    engine = Engine(store)
    output = engine.rewrite_in(parse_blend(options.style), _PAIR.source, options).output
    if engine.gpu_failure:
        raise ModelError(f"{engine.gpu_failure}, and the CPU took over")
    if "gonna" in output or "late" not in output:
        raise ModelError(f"{base} wrote “{output}”, which is no formal rewrite of the sample")
    return f"{base} wrote “{output}”"


def _train(store: ModelStore, base: str, device: str) -> str:
    (need,) = for_training(base)
    settings = Settings(rank=8, learning_rate=1e-3, batch_size=1, epochs=2)
    trainer = Trainer(base, store.folder(need), settings, device=device)
    first, second = trainer.train([_PAIR])
    _require_no_fallback(Fallback(step.notice) for step in (first, second) if step.notice)
    outcome = f"the loss went from {first.loss:.2f} to {second.loss:.2f}"
    if not 0 < second.loss < first.loss < math.inf:
        raise ModelError(f"{outcome}, so nothing was learned")
    return outcome


def _transcribe(store: ModelStore, base: str, device: str) -> str:
    (need,) = _for_speech(store)
    steps = list(transcribe_file(_RECORDING, Transcriber(store.folder(need), device)))
    _require_no_fallback(steps)
    text = "".join(step for step in steps if isinstance(step, str))
    if _SAID not in text.lower():
        raise ModelError(f"Whisper heard “{text}” for “{_SAID}”")
    return f"Whisper heard “{text}”"


def _require_no_fallback(steps: Iterable[object]) -> None:
    for step in steps:
        if isinstance(step, Fallback):
            raise ModelError(step.activity)
