import json
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

from tests.installed.user import ROOT, STYLES

EVERY_STYLE = """
import json, sys
import assistant, inkshift, resources, ui

print(json.dumps([module.__file__ for module in (assistant, inkshift, resources, ui)]))
print(json.dumps(sys.path))
for style in sys.argv[1:]:
    (segment,) = inkshift.rewrite("um i guess u owe me 12 bucks", style=style).segments
    print(segment.candidates[0].text)
"""


def test_the_wheel_is_under_140_mb(wheel):
    assert wheel.stat().st_size < 140_000_000


def test_the_wheel_holds_the_source_the_resources_and_the_docs_and_nothing_else(wheel):
    tops = ("assistant", "ui", "resources", "docs")
    paths = [path for top in tops for path in (ROOT / top).rglob("*")]
    wanted = {
        re.sub("^docs/", "resources/docs/", path.relative_to(ROOT).as_posix())
        for path in paths
        if path.is_file() and path.suffix != ".pyc" and not path.name.startswith(".")
    }
    with ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == wanted | {"inkshift.py"}


def test_the_guide_is_found_in_the_installed_program(scripts, user):
    user.program = shutil.which("python", path=scripts)
    code = "from assistant.paths import DOCS; print(DOCS)"
    docs = Path(user.run("-X", "utf8", "-c", code).strip())
    assert docs.is_relative_to(scripts.parent)
    assert (docs / "guide" / "index.md").is_file()


def test_every_style_rewrites_with_nothing_from_the_checkout(scripts, user):
    user.program = shutil.which("python", path=scripts)
    files, path, *texts = user.run("-X", "utf8", "-c", EVERY_STYLE, *STYLES).splitlines()
    assert all(Path(file).is_relative_to(scripts.parent) for file in json.loads(files))
    assert str(ROOT) not in json.loads(path)
    assert len(texts) == len(STYLES)
    assert len(set(texts)) > len(STYLES) / 2
