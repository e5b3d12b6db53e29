"""LibreOffice itself opens what we write, and accepts and rejects the revisions."""

import re
import shutil
import subprocess

import pytest

from assistant.errors import InputError
from assistant.text.documents.opening import open_document, parse_document
from tests.text.documents.word_files import MAIN, unzipped, word_file

SOFFICE = shutil.which("soffice")
pytestmark = pytest.mark.skipif(not SOFFICE, reason="needs LibreOffice Writer")

# With no comment, since the build without a desktop crashes when a macro makes it draw one.
ITEMS = [
    "H:‹quick update›",
    "hey, the *big* launch is _kinda_ late.¹ see [the plan] for more stuff.",
    "one half. split me here",
    "L:grab the `keys` tmrw",
    "L:drop this one",
    "L:so it holds\tok\nnext line",
    [["cell one"], ["thx", "last of its cell"]],
    "join this",
    "with that",
]
EDITED = (
    "A brief update\n\nThe major launch is somewhat late. Please see the plan for further details."
    "\n\nOne half.\n\nSplit me here\n\nCollect the keys tomorrow\n\n"
    "Thus it holds\tyes\nnext line\n\n"
    "First cell\n\nwholly new\n\nThank you\n\njoin this with that\n\nAn ending\n\nA longer note."
)
MACRO = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
 script:language="StarBasic">
Function Setting(key, value)
  Dim made As New com.sun.star.beans.PropertyValue
  made.Name = key
  made.Value = value
  Setting = made
End Function
Sub Settle(source, command, target)
  file = StarDesktop.loadComponentFromURL(source, "_blank", 0, Array(Setting("Hidden", True)))
  dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
  dispatcher.executeDispatch(file.CurrentController.Frame, command, "", 0, Array())
  file.storeToURL(target, Array(Setting("FilterName", "MS Word 2007 XML")))
  file.close(True)
End Sub
Sub Main
  On Error GoTo Done
  CALLS
Done:
  StarDesktop.terminate()
End Sub
</script:module>"""


def soffice(folder, *arguments):
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [SOFFICE, profile, "--headless", "--norestore", *map(str, arguments)]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=300)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With `ours.docx`, and `theirs.docx`, which is LibreOffice's own writing of it."""
    folder = tmp_path_factory.mktemp("libreoffice")
    for name in ("ours.docx", "theirs.zip"):
        (folder / name).write_bytes(word_file(*ITEMS))
    soffice(folder, "--convert-to", "docx:MS Word 2007 XML", "theirs.zip")
    return folder


def settle(folder, jobs):
    """Each file as LibreOffice saves it after "Accept" or "Reject" of all its revisions."""
    calls = []
    for index, (content, verdict) in enumerate(jobs):
        source, target = folder / f"{index}.docx", folder / f"{index}-settled.docx"
        source.write_bytes(content)
        command = f".uno:{verdict}AllTrackedChanges"
        calls.append(f'Settle("{source.as_uri()}", "{command}", "{target.as_uri()}")')
    module = folder / "profile/user/basic/Standard/Module1.xba"
    module.write_text(MACRO.replace("CALLS", "\n".join(calls)), "utf-8")
    soffice(folder, "macro:///Standard.Module1.Main")
    return [(folder / f"{index}-settled.docx").read_bytes() for index in range(len(jobs))]


def structure(content):
    xml = unzipped(content)[MAIN].decode()
    tags = ["w:ins ", "w:del ", "w:footnoteReference", "w:hyperlink"]
    counts = [xml.count(f"<{tag}") for tag in [*tags, "w:bookmarkStart", "w:tc>"]]
    outline = parse_document(content, "a.docx").outline
    return [(entry.text, entry.role) for entry in outline], counts


@pytest.mark.parametrize("name", ["ours.docx", "theirs.docx"])
def test_rejecting_gives_the_original_and_accepting_the_plain_output(folder, name):
    document = open_document(folder / name)
    original, plain = document.encode(document.text), document.encode(EDITED)
    tracked = document.encode(EDITED, track_changes=True)
    jobs = [(tracked, "Reject"), (tracked, "Accept"), (plain, "Reject")]
    rejected, accepted, reopened = map(structure, settle(folder, jobs))
    assert rejected == structure(original)
    assert accepted == reopened == structure(plain)
    assert "\n\n".join(text for text, _ in accepted[0]) == EDITED
    assert accepted[1] == [0, 0, 1, 1, 1, 2]


def test_comments_stay_on_their_words(folder):
    document = parse_document(word_file("its «super cool» imo"), "a.docx")
    (folder / "noted.docx").write_bytes(document.encode("It is excellent.", track_changes=True))
    soffice(folder, "--convert-to", "fodt", "noted.docx")
    flat = (folder / "noted.fodt").read_text("utf-8")
    assert re.search("a remark.*excellent.*<office:annotation-end", flat, re.DOTALL)


def test_an_old_word_file_is_named(folder):
    soffice(folder, "--convert-to", "doc", "ours.docx")
    with pytest.raises(InputError, match="an old Word file"):
        open_document(folder / "ours.doc")
