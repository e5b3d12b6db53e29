import json
from pathlib import Path

from assistant.cli import self_test
from assistant.cli.main import main


def test_each_job_runs_and_the_report_holds_nothing_of_the_users(installed, whisper_folder, capsys):
    assert main(["doctor", "--self-test", "--json"]) == 0
    report = capsys.readouterr().out
    checks = {check["name"]: check["detail"] for check in json.loads(report)["checks"]}
    assert "20 minutes late" in checks["rewrite on cpu"]
    assert "loss went from" in checks["train on cpu"]
    assert "Friday" in checks["transcribe on cpu"]
    assert str(Path.home()) not in report


def test_a_failure_on_the_gpu_is_reported_and_the_rest_goes_on(monkeypatch, capsys):
    def job(store, base, device):
        if device == "cuda":
            raise RuntimeError(f"CUDA error: no kernel image\nin {Path.home()}")
        return "done"

    for name in ("_rewrite", "_train", "_transcribe"):
        monkeypatch.setattr(self_test, name, job)
    monkeypatch.setattr(self_test, "needs", lambda store, base: [])
    monkeypatch.setattr(self_test, "training_device", lambda setting: "cuda")
    assert main(["doctor", "--self-test"]) == 1
    lines = capsys.readouterr().out.splitlines()[-6:]
    assert [line.split()[0] for line in lines] == ["problem"] * 3 + ["ok"] * 3
    assert lines[0].endswith("RuntimeError: CUDA error: no kernel image in ~")
