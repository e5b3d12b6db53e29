import pytest

from assistant.errors import StorageError
from assistant.userdata.drafts.new_style import StyleDraft, load_style_draft
from tests.paths import FIXTURES

STORED = (FIXTURES / "new_style_v1.json").read_text("utf-8")


def test_version_1_opens(tmp_path):
    (path := tmp_path / "new-style.json").write_text(STORED)
    pairs = (("hello", "ahoy"), ("yes", ""))
    assert load_style_draft(path) == StyleDraft("Pirate", "", "quick", pairs, "Arr.")


@pytest.mark.parametrize(
    "content", [STORED[:50], STORED.replace(": 1", ": 2"), STORED.replace(', "ahoy"', "")]
)
def test_a_file_that_cannot_be_used_is_kept_under_another_name(tmp_path, content):
    (path := tmp_path / "new-style.json").write_text(content)
    with pytest.raises(StorageError, match=r"new-style\.unread-1\.json"):
        load_style_draft(path)
    assert [each.read_text() for each in tmp_path.iterdir()] == [content]
    assert load_style_draft(path) is None
