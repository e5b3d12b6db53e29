import errno
import os
import stat
from functools import partial
from pathlib import Path

import pytest

from assistant import paths
from assistant.errors import InputError, StorageError
from assistant.saving import PLAIN_TEXT, Destination, FileKind, save_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes and links")

REPORT = FileKind("a report", (".html",), rb"<report>")
SAVERS = {
    "own file": lambda path: partial(save_atomically, path),
    "named file": lambda path: Destination(path, PLAIN_TEXT).save,
}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "letter.txt").write_bytes(b"old")
    return tmp_path / "letter.txt"


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def files(folder):
    return {each.name: each.read_bytes() for each in folder.iterdir()}


def mode_of(path):
    return path.stat().st_mode & 0o777


def break_call(monkeypatch, name, code=errno.ENOSPC):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, name, fail)


@pytest.mark.parametrize("saver", SAVERS)
@pytest.mark.parametrize("failing", ["open", "fsync", "replace"])
def test_a_failure_leaves_the_old_file_and_no_litter(path, monkeypatch, saver, failing):
    save = SAVERS[saver](path)
    with monkeypatch.context() as patch:
        break_call(patch, failing)
        with pytest.raises(StorageError, match=r"letter\.txt: No space left"):
            save(b"new")
    assert files(path.parent) == {"letter.txt": b"old"}


@pytest.mark.parametrize("saver", SAVERS)
def test_a_failure_to_unlink_hides_neither_a_success_nor_the_first_failure(
    path, monkeypatch, saver
):
    with monkeypatch.context() as patch:
        break_call(patch, "unlink", errno.EIO)
        SAVERS[saver](path)(b"new")
        break_call(patch, "replace")
        with pytest.raises(StorageError, match="No space left"):
            SAVERS[saver](path)(b"newer")
    assert path.read_bytes() == b"new"


@posix_only
def test_a_disk_without_permissions_is_saved_to(path, monkeypatch):
    break_call(monkeypatch, "chmod", errno.EPERM)
    Destination(path, PLAIN_TEXT).save(b"new")
    assert (path.read_bytes(), mode_of(path)) == (b"new", 0o600)


@posix_only
@pytest.mark.parametrize("saver", SAVERS)
def test_a_link_and_a_private_mode_are_kept(path, saver):
    link = path.with_name("link")
    path.chmod(0o600)
    link.symlink_to(path)
    SAVERS[saver](link)(b"new")
    assert link.is_symlink()
    assert (path.read_bytes(), mode_of(path)) == (b"new", 0o600)


@posix_only
@pytest.mark.parametrize(("private", "mode"), [(False, 0o664), (True, 0o600)])
def test_a_shared_mode_is_kept_unless_the_file_is_private(path, private, mode):
    path.chmod(0o664)
    save_atomically(path, b"new", private=private)
    assert mode_of(path) == mode


@pytest.mark.parametrize("existed", [True, False])
def test_what_another_program_wrote_meanwhile_stays(path, existed):
    if not existed:
        path.unlink()
    path.with_name("letter.inkshift-1.txt").write_bytes(b"earlier")
    destination = Destination(path, PLAIN_TEXT)
    path.write_bytes(b"odd")
    assert "letter.inkshift-2.txt" in destination.save(b"new")
    assert files(path.parent) == {
        "letter.txt": b"odd",
        "letter.inkshift-1.txt": b"earlier",
        "letter.inkshift-2.txt": b"new",
    }


@pytest.mark.parametrize("winerror", [5, 32])
def test_a_result_goes_beside_a_file_that_windows_finds_open(path, monkeypatch, winerror):
    def replace(part, target, usual=os.replace):
        if Path(target).name == path.name:
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = winerror
            raise error
        usual(part, target)

    monkeypatch.setattr(os, "replace", replace)
    told = Destination(path, PLAIN_TEXT).save(b"new")
    assert "open in another program" in told
    assert told.endswith("letter.inkshift-1.txt")
    assert files(path.parent) == {"letter.txt": b"old", "letter.inkshift-1.txt": b"new"}


def test_a_device_without_permissions_is_written_to(monkeypatch):
    null, usual = Path(os.devnull), Path.stat
    as_on_windows = os.stat_result((stat.S_IFCHR, *[0] * 9))
    monkeypatch.setattr(
        Path, "stat", lambda path, **how: as_on_windows if path == null else usual(path, **how)
    )
    assert Destination(null, PLAIN_TEXT).save(b"new") is None


@pytest.mark.parametrize("happening", [os.utime, os.unlink])
def test_a_file_that_was_only_touched_or_has_gone_is_written(path, happening):
    destination = Destination(path, PLAIN_TEXT)
    happening(path)
    assert destination.save(b"new") is None
    assert files(path.parent) == {"letter.txt": b"new"}


def test_a_read_only_file_is_respected_even_if_it_becomes_so_later(path):
    destination = Destination(path, PLAIN_TEXT)
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        Destination(path, PLAIN_TEXT)
    assert destination.save(b"new")
    assert files(path.parent) == {"letter.txt": b"old", "letter.inkshift-1.txt": b"new"}


@pytest.mark.parametrize(
    ("name", "content", "is_replaced"),
    [
        ("a.HTML", b"<p>", True),
        ("a.html", "<p>".encode("utf-16"), True),
        ("a.bak", b"<report>", True),
        ("a.tex", b"", True),
        ("a.tex", b"\\section{One}", False),
        ("a", b"Dear Sam,", False),
        ("a.html", b"PK\x03\x04\x14\0", False),
        ("a.html", b"%PDF-1.7", False),
        ("a.docx", b"", False),
    ],
)
def test_only_a_file_of_the_same_kind_is_replaced(tmp_path, name, content, is_replaced):
    path = tmp_path / name
    path.write_bytes(content)
    if is_replaced:
        Destination(path, REPORT).save(b"new")
    else:
        with pytest.raises(InputError, match=r"a new name that ends in \.html"):
            Destination(path, REPORT)
    assert path.read_bytes() == (b"new" if is_replaced else content)


@posix_only
@pytest.mark.parametrize(
    ("kind", "source_mode", "old_mode", "mode"),
    [
        (PLAIN_TEXT, 0o600, None, 0o600),
        (PLAIN_TEXT, 0o664, None, 0o664),
        (PLAIN_TEXT, 0o440, None, 0o640),
        (PLAIN_TEXT, 0o600, 0o644, 0o600),
        (PLAIN_TEXT, 0o644, 0o600, 0o600),
        (PLAIN_TEXT, None, None, 0o600),
        (PLAIN_TEXT, None, 0o644, 0o644),
        (REPORT, None, None, 0o600),
        (REPORT, None, 0o644, 0o600),
    ],
)
def test_a_result_has_no_more_readers_than_its_source(path, kind, source_mode, old_mode, mode):
    output = path.with_name("output" + kind.suffixes[0])
    if source_mode:
        path.chmod(source_mode)
    if old_mode:
        output.touch(old_mode)
    Destination(output, kind, path if source_mode else None).save(b"new")
    assert mode_of(output) == mode


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs two groups")
def test_another_group_gains_nothing_from_the_sources(path):
    output = path.with_name("output.txt")
    output.touch(0o640)
    path.chmod(0o640)
    os.chown(output, -1, path.stat().st_gid + 1)
    Destination(output, PLAIN_TEXT, path).save(b"new")
    assert mode_of(output) == 0o600


@posix_only
def test_the_data_folder_is_its_owners_alone(tmp_path, home, monkeypatch):
    usual = tmp_path / "usual"
    usual.mkdir(0o755)
    tmp_path.chmod(0o755)
    monkeypatch.setattr(paths.platformdirs, "user_data_path", lambda *_, **__: usual)
    for folder in (home, usual):
        paths.make_private_folder(folder / "styles")
        assert mode_of(folder) == mode_of(folder / "styles") == 0o700
    assert mode_of(tmp_path) == 0o755
