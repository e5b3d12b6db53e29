"""Stand-ins for the real converters. They run in a child process, which imports them by name."""

import errno
import os
import signal
import sys
import time
import warnings


def reverse(source, target, bits):
    print("chatter on stdout", flush=True)
    os.write(2, b"chatter from a native library\n")
    warnings.warn("a library's warning", stacklevel=1)
    (target / "graph").mkdir()
    (target / "graph" / "model.onnx").write_bytes((source / "model.safetensors").read_bytes()[::-2])
    (target / "bits").write_text(str(bits))
    (target / "pid").write_text(str(os.getpid()))


def fail(source, target, bits):
    (target / "half").write_text("half")
    raise ValueError("unsupported layer\nwith a second line")


def fill_disk(source, target, bits):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def be_killed(source, target, bits):
    (target / "half").write_text("half")
    os.kill(os.getpid(), signal.SIGKILL)


def exit_early(source, target, bits):
    (target / "half").write_text("half")
    sys.exit(0)


def write_nothing(source, target, bits):
    pass


def hang(source, target, bits):
    (target / "draft").write_text(str(os.getpid()))
    (target / "draft").rename(target / "pid")
    time.sleep(60)
