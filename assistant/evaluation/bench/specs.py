"""Which systems are timed, and whether this computer has the memory for them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from assistant.errors import InputError
from assistant.models.disk import format_size
from assistant.models.installation import Installation
from assistant.models.manifest import BASES, MODELS, Need
from assistant.models.store import ModelStore
from assistant.styles.pool import find_style
from assistant.userdata.options import Options
from assistant.work import Work

_BESIDE_WEIGHTS = 700_000_000  # bytes in a process, roughly


@dataclass(frozen=True)
class SystemSpec:
    name: str
    kind: str  # the dotted path of a `System`, so that naming one does not import its library
    options: Options
    weights: Path
    weight_bytes: int  # read in each pass of the base
    is_peer: bool = True


def require_libraries(peers: Collection[str]) -> None:
    if "llama.cpp" in peers and not (find_spec("xllamacpp") and find_spec("gguf")):
        raise InputError(
            "timing llama.cpp needs the extra `bench`; use `python run.py bench`, "
            'or run `pip install ".[bench]"` in Inkshift\'s folder, or add `--skip llama.cpp`'
        )


def within_memory(peers: Collection[str], base: str, free: int) -> tuple[list[str], list[str]]:
    """The peers that fit, and a note for one that does not. Swapping would spoil every time."""
    model = MODELS[base]
    # Inkshift runs in three processes (ranked, first, cold), and llama.cpp in two.
    needed = (5 if "llama.cpp" in peers else 3) * (model.conversion.size + _BESIDE_WEIGHTS)
    if needed > free:
        raise InputError(
            f"the benchmark takes about {format_size(needed)} of memory, and {format_size(free)} "
            "is free; close other programs, or try `--skip llama.cpp` or `--model quick`"
        )
    needed += 2 * model.size + _BESIDE_WEIGHTS  # The download has 16 bits a weight.
    if "transformers" not in peers or needed <= free:
        return list(peers), []
    note = (
        f"transformers is left out: with it the benchmark takes about {format_size(needed)} "
        f"of memory, and {format_size(free)} is free."
    )
    return [peer for peer in peers if peer != "transformers"], [note]


def system_specs(
    store: ModelStore, options: Options, peers: Collection[str]
) -> Work[list[SystemSpec]]:
    from assistant.models.runtimes.graph import WEIGHTS_FILE

    converted = store.folder(Need(options.model, converted=True))
    size = (converted / WEIGHTS_FILE).stat().st_size
    found = [
        SystemSpec(
            "inkshift", "assistant.evaluation.bench.ours.Ranked", options, converted, size, False
        ),
        SystemSpec(
            "inkshift-first",
            "assistant.evaluation.bench.ours.First",
            options,
            converted,
            size,
            False,
        ),
    ]
    if "llama.cpp" in peers:
        from assistant.evaluation.bench.gguf_file import cached

        installation = Installation(store.root, store.models[options.model])
        file = yield from cached(installation, find_style(options.style))
        size, one = file.stat().st_size, replace(options, candidates=1)
        found += [
            SystemSpec(
                "llama.cpp", "assistant.evaluation.bench.llama_peer.Sampled", options, file, size
            ),
            SystemSpec(
                "llama.cpp-one", "assistant.evaluation.bench.llama_peer.Greedy", one, file, size
            ),
        ]
    if "transformers" in peers:
        source = store.folder(Need(options.model, converted=False))
        kind = "assistant.evaluation.bench.transformers_peer.Transformers"
        size = 4 * BASES[options.model].parameters
        found.append(SystemSpec("transformers", kind, options, source, size))
    return found
