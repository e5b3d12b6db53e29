import errno
import os

import pytest

from assistant.errors import StorageError
from assistant.saving import save_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes and links")


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_failure_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch, failing):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "letter.txt"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, failing, full)
    with pytest.raises(StorageError, match=r"letter\.txt: No space left"):
        save_atomically(path, b"new")
    assert [(p.name, p.read_bytes()) for p in tmp_path.iterdir()] == [("letter.txt", b"old")]


@posix_only
def test_a_link_and_a_private_mode_are_kept(tmp_path):
    path, link = tmp_path / "letter.txt", tmp_path / "link"
    path.touch(mode=0o600)
    link.symlink_to(path)
    save_atomically(link, b"new")
    assert link.is_symlink()
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"new", 0o600)


@posix_only
@pytest.mark.parametrize(("private", "mode"), [(False, 0o664), (True, 0o600)])
def test_a_shared_mode_is_kept_unless_the_file_is_private(tmp_path, private, mode):
    path = tmp_path / "letter.txt"
    path.touch()
    path.chmod(0o664)
    save_atomically(path, b"new", private=private)
    assert path.stat().st_mode & 0o777 == mode
