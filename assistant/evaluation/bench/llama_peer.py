"""llama.cpp's server, called within this process through xllamacpp."""

import platform
import re
import secrets
import sys
from collections import Counter
from typing import Any

import xllamacpp

from assistant.errors import ModelError
from assistant.evaluation.bench.system import MIN_P, TEMPERATURE, TOP_K, TOP_P, Setup, System, Task

_CONTEXT = 256  # tokens a candidate; the longest prompt and answer take less


class Sampled(System):
    """The prompt is read once, and the candidates are decoded as one batch."""

    temperature = TEMPERATURE

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        features = fair_features(xllamacpp.get_system_info(), platform.machine())
        self.build = f"xllamacpp {xllamacpp.__version__} ({' '.join(features)})"
        self._count = setup.options.candidates
        self._server = xllamacpp.Server(_parameters(setup))
        self._before: Counter[str] = Counter()

    def prepare(self) -> None:
        """Leaves only the preamble in each slot's cache, which is what Inkshift keeps too."""
        self._complete(Task("", self.setup.preamble, limit=1))
        self._before = self._counters()

    def answer(self, task: Task) -> list[str]:
        return self._complete(task)

    def verify(self, task: Task) -> None:
        spent = self._counters() - self._before
        read, new = spent["prompt_tokens"], len(task.tokens) - len(self.setup.preamble)
        if read != new:
            raise ModelError(f"llama.cpp read {read} tokens of a prompt that has {new} new ones")
        # One after another, they would take a pass for each token but their shared first.
        if self._count > 1 and spent["n_decode"] >= spent["tokens_predicted"] - self._count + 1:
            raise ModelError("llama.cpp did not decode its candidates as one batch")

    def _complete(self, task: Task) -> list[str]:
        reply = self._server.handle_completions(
            {
                "prompt": task.tokens,
                "n": self._count,
                "max_tokens": task.limit,
                "stop": ["\n"],
                "temperature": self.temperature,
                "top_k": TOP_K,
                "top_p": TOP_P,
                "min_p": MIN_P,
                "seed": task.seed,
            }
        )
        if "choices" not in reply:
            raise ModelError(f"llama.cpp gave no answer: {reply}")
        return [choice["text"].strip() for choice in reply["choices"]]

    def _counters(self) -> Counter[str]:
        found = re.findall(r"^llamacpp:(\w+)_total (\d+)$", self._server.handle_metrics(), re.M)
        return Counter({name: int(value) for name, value in found})


class Greedy(Sampled):
    temperature = 0.0


def fair_features(system_info: str, machine: str) -> list[str]:
    """What the build was compiled with. One without vector instructions would flatter us."""
    features = re.findall(r"(\w+) = 1\b", system_info)
    needed = "AVX2" if machine.lower() in ("x86_64", "amd64") else "NEON"
    if needed not in features:
        raise ModelError(
            f"this build of llama.cpp lacks {needed}, so it is no fair peer; add `--skip llama.cpp`"
        )
    return features


def _parameters(setup: Setup) -> Any:
    parameters = xllamacpp.CommonParams()
    parameters.model.path = str(setup.weights)
    # Mapped weights would count twice in its memory, since it keeps a repacked copy.
    parameters.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    parameters.n_gpu_layers = 0
    parameters.fit_params = False
    parameters.cpuparams.n_threads = parameters.cpuparams_batch.n_threads = setup.threads

    parameters.n_parallel = setup.options.candidates
    parameters.n_ctx = _CONTEXT * setup.options.candidates
    parameters.kv_unified = True  # The candidates share the prompt's cache, and copy none of it.
    parameters.cache_ram_mib = 0  # No earlier prompt is kept aside.
    parameters.cache_idle_slots = False
    parameters.endpoint_metrics = True

    # It has to listen somewhere, though nothing connects. A socket's path must be short.
    parameters.hostnames = ["127.0.0.1" if sys.platform == "win32" else "llama.sock"]
    parameters.api_keys = [secrets.token_hex()]
    parameters.ui = False
    parameters.offline = True
    parameters.verbosity = 1  # errors only
    return parameters
