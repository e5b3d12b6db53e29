"""The real llama.cpp, on `quick`."""

import sys
from dataclasses import replace

import psutil
import pytest

pytest.importorskip("gguf", reason="needs the extra `bench`")
pytest.importorskip("xllamacpp", reason="needs the extra `bench`")

from assistant.errors import ModelError
from assistant.evaluation.bench import gguf_file
from assistant.evaluation.bench.llama_peer import Greedy, Sampled, fair_features
from assistant.evaluation.bench.system import Setup
from assistant.evaluation.bench.timing import task_for
from assistant.models.installation import Installation
from assistant.models.manifest import MODELS
from assistant.models.prompt import Prompt
from assistant.models.runtimes.quantised import OnnxRuntime
from assistant.results import Progress
from assistant.rewriting.candidates.search import Search
from assistant.styles.pool import find_style
from assistant.text.words.lexicon import expand
from assistant.userdata.options import Options
from assistant.work import finish

# Each has one obvious rewrite, so that 4 bits and 8 agree on it.
PLAIN = ["i can't find my keys", "we don't have any milk", "she isn't in the office today"]


@pytest.fixture
def installation(installed):
    return Installation(installed.root, MODELS["quick"])


@pytest.fixture
def make(installation, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = finish(gguf_file.cached(installation, find_style("formal")))
    preamble = Prompt(installation.source).preamble
    return lambda kind, count: kind(Setup(Options(candidates=count), 1, file, preamble))


def test_its_greedy_answers_are_ours(make, installation):
    runtime, prompt, peer = (
        OnnxRuntime(installation.converted),
        Prompt(installation.source),
        make(Greedy, 1),
    )
    runtime.use([(find_style("formal").adapter("quick"), 1.0)])
    for text in PLAIN:
        (ours,) = Search(runtime, prompt, expand(text)).write(1)
        assert peer.answer(task_for(prompt, text)) == [ours.text]


def test_the_prompt_is_read_once_each_time_and_no_port_is_open(make, installation):
    peer, task = make(Sampled, 4), task_for(Prompt(installation.source), PLAIN[0])
    for _ in range(2):
        peer.prepare()
        assert len(peer.answer(task)) == 4
        peer.verify(task)
    peer.answer(task)
    with pytest.raises(ModelError, match="tokens of a prompt"):
        peer.verify(task)
    listening = [c.laddr.ip for c in psutil.Process().net_connections() if c.status == "LISTEN"]
    assert set(listening) == ({"127.0.0.1"} if sys.platform == "win32" else set())


def test_a_build_without_vector_instructions_is_refused():
    assert fair_features("CPU : AVX = 1 | AVX2 = 1 | AMX = 0 |", "AMD64") == ["AVX", "AVX2"]
    with pytest.raises(ModelError, match="lacks AVX2"):
        fair_features("CPU : SSE3 = 1 | AVX2 = 0 |", "x86_64")


def test_the_file_is_kept_until_the_adapter_changes_and_never_left_half_written(
    tmp_path, monkeypatch
):
    def write(source, layers, path):
        path.write_bytes(b"weights")
        yield Progress("Converting")

    monkeypatch.setattr(gguf_file, "write", write)
    installation = Installation(tmp_path, MODELS["quick"])
    installation.home.mkdir()
    formal, casual = find_style("formal"), find_style("casual")

    def files():
        return [path for path in installation.home.rglob("*") if path.is_file()]

    cancelled = gguf_file.cached(installation, formal)
    next(cancelled)
    cancelled.close()
    assert files() == []
    first = finish(gguf_file.cached(installation, formal))
    assert list(gguf_file.cached(installation, formal)) == []
    second = finish(gguf_file.cached(installation, casual))
    assert files() == [second] != [first]
    revised = replace(installation, model=replace(installation.model, revision="0" * 40))
    assert gguf_file.cached_path(revised, casual) != second
