import re
import tomllib

import pytest

from assistant.models.manifest import MODELS
from tests.paths import ROOT

CREDITS = (ROOT / "resources" / "credits.md").read_text("utf-8")


def test_the_docs_and_the_about_box_have_the_same_credits():
    docs = (ROOT / "docs" / "contributing" / "credits.md").read_text("utf-8")
    assert docs == CREDITS, "copy the one that you edited over the other"


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
def test_every_model_is_credited_with_its_licence(model):
    rows = [row for row in CREDITS.splitlines() if model.repository in row]
    assert any(f"| {model.licence} |" in row for row in rows)


def test_every_library_is_credited():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needed = {re.match(r"[\w-]+", requirement)[0] for requirement in project["dependencies"]}
    assert not needed - set(re.findall(r"[\w-]+", CREDITS.partition("## Libraries")[2]))
