"""What training leaves in the data folder, and a search of that folder."""

from assistant.styles import versions
from assistant.styles.pool import styles


def learn(checkpoint=b""):
    """Gives `formal` a learned adapter, whose path it returns, and an unfinished run."""
    style = styles()["formal"]
    run = versions.unfinished_folder(style, "quick")
    run.mkdir(parents=True)
    (run / "checkpoint").write_bytes(checkpoint)
    (run / "adapter").write_bytes(b"weights")
    version = versions.Version(0, "2026-12-01T09:30:00+00:00", 40, 1.2, 0.8)
    number = versions.add(style, "quick", version, run / "adapter").number
    return versions.adapter_file(style, "quick", number)


def holders_of(text, folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and text in path.read_bytes()]
