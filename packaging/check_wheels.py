"""Checks that the pinned libraries have wheels for Windows and macOS, on each Python accepted.

uv resolves them from the registry's metadata, and downloads no wheel.
"""

import os
import runpy
import subprocess
import sys
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PLATFORMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin")
PURE_SOURCE = "openai-whisper"  # It has no wheel, and needs no compiler.


def main() -> int:
    limits = runpy.run_path(str(ROOT / "run.py"))
    minors = range(limits["OLDEST_PYTHON"][1], limits["NEWEST_PYTHON"][1] + 1)
    settings = {"MACOSX_DEPLOYMENT_TARGET": f"{limits['OLDEST_MACOS']}.0"}
    failures = 0
    for platform, minor in product(PLATFORMS, minors):
        command = [
            *(sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--all-extras"),
            *("--constraints", "packaging/constraints.txt", "--quiet", "--system-certs"),
            *("--only-binary", ":all:", "--no-binary", PURE_SOURCE, "--no-python-downloads"),
            *("--python-platform", platform, "--python-version", f"3.{minor}"),
        ]
        code = subprocess.call(
            command, cwd=ROOT, env=os.environ | settings, stdout=subprocess.DEVNULL
        )
        print(f"{'FAILED' if code else 'ok':6} {platform}, Python 3.{minor}", flush=True)
        failures += bool(code)
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main())
