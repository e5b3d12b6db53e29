"""Every model that Inkshift downloads, and which feature needs which."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import psutil

from assistant.models.whisper_sizes import settled

BASES = ("best", "quick")

# Firmware and graphics keep part of a 12 GB machine's memory, so it reports somewhat less.
_MEMORY_FOR_BEST = 11_000_000_000  # bytes


@dataclass(frozen=True)
class File:
    name: str
    size: int  # bytes
    sha256: str


@dataclass(frozen=True)
class Conversion:
    """`function(source, target, **arguments)` fills the empty folder `target`."""

    function: str  # a dotted path, so that naming a converter does not import torch
    version: int  # raise it when the output changes; older conversions are then redone
    size: int  # bytes of output, roughly
    arguments: Mapping[str, int | str] = field(default_factory=dict)


@dataclass(frozen=True)
class Model:
    name: str
    purpose: str
    repository: str
    revision: str
    licence: str
    files: tuple[File, ...]
    conversion: Conversion

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)


@dataclass(frozen=True)
class Need:
    """A model as published, or converted for the CPU runtime."""

    model: str
    converted: bool


_ROWS = (
    Model(
        name="best",
        purpose="writes the best rewrites",
        repository="HuggingFaceTB/SmolLM2-1.7B-Instruct",
        revision="31b70e2e869a7173562077fd711b654946d38674",
        licence="Apache-2.0",
        files=(
            File(
                "config.json",
                908,
                "994f50b16abb4ae00880baefe03c10260b5bd608d2bf586f7056ca05a534feea",
            ),
            File(
                "tokenizer.json",
                2_104_556,
                "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
            ),
            File(
                "tokenizer_config.json",
                3_764,
                "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
            ),
            File(
                "special_tokens_map.json",
                655,
                "2b7379f3ae813529281a5c602bc5a11c1d4e0a99107aaa597fe936c1e813ca52",
            ),
            File(
                "model.safetensors",
                3_422_777_952,
                "f55217be716b6a997b97b9d8d7eb6fad02e00858f5010ec24f64603c3a98a0e8",
            ),
        ),
        conversion=Conversion(
            "assistant.models.runtimes.conversion.convert_base",
            version=2,
            size=1_050_000_000,
            arguments={"bits": 4, "calibration": "best"},
        ),
    ),
    Model(
        name="quick",
        purpose="rewrites faster, in less memory",
        repository="HuggingFaceTB/SmolLM2-360M-Instruct",
        revision="a10cc1512eabd3dde888204e902eca88bddb4951",
        licence="Apache-2.0",
        files=(
            File(
                "config.json",
                846,
                "224f72354f10d617a359cc82ad15a3c96e866b9b2ffadb81997eeea9e88e22ee",
            ),
            File(
                "tokenizer.json",
                2_104_556,
                "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
            ),
            File(
                "tokenizer_config.json",
                3_764,
                "4ec77d44f62efeb38d7e044a1db318f6a939438425312dfa333b8382dbad98df",
            ),
            File(
                "special_tokens_map.json",
                655,
                "2b7379f3ae813529281a5c602bc5a11c1d4e0a99107aaa597fe936c1e813ca52",
            ),
            File(
                "model.safetensors",
                723_674_912,
                "e6bffe7435d7ddc10fd3b9a9efd429dafbacb1cb17015fb5562664e7532bf86e",
            ),
        ),
        conversion=Conversion(
            "assistant.models.runtimes.conversion.convert_base",
            version=2,
            size=450_000_000,
            arguments={"bits": 8},
        ),
    ),
    Model(
        name="entailment",
        purpose="checks that your meaning is kept",
        repository="cross-encoder/nli-deberta-v3-small",
        revision="fa2804872c3b4bd748f38c0185cc85775361e735",
        licence="Apache-2.0",
        files=(
            File(
                "config.json",
                1_052,
                "885d0dceae8fa5c136da9209121ec9eb11160488e840de3bc1f29353674e5712",
            ),
            File(
                "tokenizer.json",
                8_656_624,
                "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
            ),
            File(
                "tokenizer_config.json",
                1_346,
                "f3eecd07c370ef0bf7dd3780d3cd68cf9c8b00c267e21a208ddcd8f82bfec1a6",
            ),
            File(
                "special_tokens_map.json",
                301,
                "ed7c099c988dbb414b18a6980d20cb57b91b7cd119f6f6941eb364b0e892e712",
            ),
            File(
                "model.safetensors",
                567_605_820,
                "ebc79588dd73ccfb6a3f6078519cfbf512c5305384c5ea1845bc71cd32216e86",
            ),
        ),
        conversion=Conversion(
            "assistant.rewriting.scores.conversion.convert_entailment", version=2, size=180_000_000
        ),
    ),
    Model(
        name="embedding",
        purpose="scores meaning another way (optional)",
        repository="sentence-transformers/all-MiniLM-L6-v2",
        revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        licence="Apache-2.0",
        files=(
            File(
                "config.json",
                612,
                "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
            ),
            File(
                "tokenizer.json",
                466_247,
                "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
            ),
            File(
                "tokenizer_config.json",
                350,
                "acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b",
            ),
            File(
                "special_tokens_map.json",
                112,
                "303df45a03609e4ead04bc3dc1536d0ab19b5358db685b6f3da123d05ec200e3",
            ),
            File(
                "model.safetensors",
                90_868_376,
                "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
            ),
        ),
        conversion=Conversion(
            "assistant.rewriting.scores.conversion.convert_embedding", version=2, size=25_000_000
        ),
    ),
    Model(
        name="whisper-tiny",
        purpose="takes dictation fastest, with more mistakes",
        repository="openai/whisper-tiny",
        revision="169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
        licence="Apache-2.0",
        files=(
            File(
                "config.json",
                1_983,
                "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98",
            ),
            File(
                "generation_config.json",
                3_747,
                "a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512",
            ),
            File(
                "model.safetensors",
                151_061_672,
                "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
            ),
        ),
        conversion=Conversion(
            "assistant.speech.conversion.convert_whisper", version=1, size=76_000_000
        ),
    ),
    Model(
        name="whisper-base",
        purpose="takes dictation",
        repository="openai/whisper-base",
        revision="e37978b90ca9030d5170a5c07aadb050351a65bb",
        licence="Apache-2.0",
        files=(
            File(
                "config.json",
                1_983,
                "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1",
            ),
            File(
                "generation_config.json",
                3_807,
                "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4",
            ),
            File(
                "model.safetensors",
                290_403_936,
                "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
            ),
        ),
        conversion=Conversion(
            "assistant.speech.conversion.convert_whisper", version=1, size=146_000_000
        ),
    ),
    Model(
        name="whisper-small",
        purpose="takes dictation best, but more slowly",
        repository="openai/whisper-small",
        revision="973afd24965f72e36ca33b3055d56a652f456b4d",
        licence="Apache-2.0",
        files=(
            File(
                "config.json",
                1_967,
                "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4",
            ),
            File(
                "generation_config.json",
                3_868,
                "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53",
            ),
            File(
                "model.safetensors",
                966_995_080,
                "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
            ),
        ),
        conversion=Conversion(
            "assistant.speech.conversion.convert_whisper", version=1, size=484_000_000
        ),
    ),
)

MODELS: Mapping[str, Model] = {model.name: model for model in _ROWS}


def default_base() -> str:
    return "best" if psutil.virtual_memory().total >= _MEMORY_FOR_BEST else "quick"


def fallback_base(bases: Sequence[str]) -> str:
    """The one of `bases` to use where the chosen base lacks a style."""
    return default_base() if default_base() in bases else bases[0]


def for_rewriting(base: str, runtime: str, preservation: str) -> list[Need]:
    """`runtime` is "onnx" or "torch"; the caller settles "auto" first."""
    converted = {"onnx": True, "torch": False}[runtime]
    return [Need(base, converted), *for_scoring(preservation)]


def for_scoring(preservation: str) -> list[Need]:
    """The Universal Sentence Encoder is never fetched on first use, so it is no need."""
    return [] if preservation == "use" else [Need(preservation, converted=True)]


def for_training(base: str) -> list[Need]:
    return [Need(base, converted=False)]


def for_dictation(size: str, device: str = "cpu") -> list[Need]:
    """`device` is as torch names it, and matters only if `size` is "auto"."""
    return [Need(f"whisper-{settled(size, device)}", converted=True)]


def for_everything(base: str) -> list[Need]:
    """What every feature needs with this base, and dictation as it is on a CPU by default."""
    needs = [
        *for_rewriting(base, "onnx", "entailment"),
        *for_rewriting(base, "torch", "embedding"),
        *for_training(base),
        *for_dictation("auto"),
    ]
    return list(dict.fromkeys(needs))
