import json
import multiprocessing
import sys
from importlib.util import find_spec

import pytest

from assistant.cli import bench
from assistant.cli.main import main


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--count", "0"], "1 to 30"),
        (["--count", "31"], "1 to 30"),
        (["-n", "11"], "1 to 10"),
        (["--skip", "inkshift"], "'inkshift'"),
        ([], 'pip install ".[bench]"'),
    ],
)
def test_one_line_names_the_cause(arguments, cause, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    assert main(["bench", *arguments]) == 2
    out, err = capsys.readouterr()
    (line,) = err.splitlines()
    assert cause in line
    assert not out


def test_every_system_rewrites_a_sentence(installed, capfd, monkeypatch):
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")  # Spinning threads crawl on a busy machine.
    reports = []
    as_dict = bench.asdict
    monkeypatch.setattr(bench, "asdict", lambda report: reports.append(report) or as_dict(report))
    skip = [] if find_spec("xllamacpp") and find_spec("gguf") else ["--skip", "llama.cpp"]
    before = multiprocessing.active_children()
    assert main(["bench", "--model", "quick", "--count", "1", "-n", "2", "--json", *skip]) == 0
    assert set(multiprocessing.active_children()) <= set(before)

    result = json.loads(capfd.readouterr().out)
    systems = result["systems"]
    counts = {"inkshift": 2, "inkshift-first": 1}
    counts |= {} if skip else {"llama.cpp": 2, "llama.cpp-one": 1}
    counts |= {} if result["notes"] else {"transformers": 2}
    assert {name: len(s["answers"][0]["candidates"]) for name, s in systems.items()} == counts
    for system in systems.values():
        assert all("Leeds" in text for text in system["answers"][0]["candidates"])
        assert system["peak_bytes"] > system["weight_bytes"]
    for peer in {"transformers", "llama.cpp"} & set(systems):
        ratio = systems["inkshift"]["median_seconds"] / systems[peer]["median_seconds"]
        assert result["ratios"][peer] == ratio

    rows = [line.split() for line in bench._lines(reports[0])]
    for name, system in systems.items():
        assert [name, f"{system['median_seconds']:.2f}"] in [row[:2] for row in rows]
