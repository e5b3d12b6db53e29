"""Opens onnxruntime sessions, with its telemetry off. Nothing else may import it first."""

import os
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
import psutil

from assistant.errors import ModelError

onnxruntime.disable_telemetry_events()  # Windows takes no notice of the variable.

GRAPH_FILE = "model.onnx"


def open_session(
    folder: Path, *, optimise: bool = True, keeps_memory: bool = False
) -> onnxruntime.InferenceSession:
    """With `keeps_memory`, it holds on to the working memory of its largest run."""
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4  # Failures reach the user as exceptions.
    # Left to itself, it would pin a thread to every core, even those that it may not use.
    options.intra_op_num_threads = _usable_cores()
    # Three sessions take turns, and the idle ones must not spin on the cores.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # Long enough to catch the next operator, and short enough to leave a busy computer its cores.
    options.add_session_config_entry("session.intra_op.spin_duration_us", "50")
    options.enable_cpu_mem_arena = keeps_memory
    options.enable_mem_pattern = False  # It keeps a plan for each length of input, and few recur.
    if not optimise:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    try:
        return onnxruntime.InferenceSession(
            str(folder / GRAPH_FILE), options, providers=["CPUExecutionProvider"]
        )
    except Exception as error:  # onnxruntime's exceptions share no narrower base.
        cause = " ".join(str(error).split())
        raise ModelError(f"cannot load the model in {folder}: {cause}") from error


def _usable_cores() -> int:
    cores: int = psutil.cpu_count(logical=False) or 1
    # macOS lets every process use every core, and has no such call.
    allowed = getattr(psutil.Process(), "cpu_affinity", None)
    return min(cores, len(allowed())) if allowed else cores
