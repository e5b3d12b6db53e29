import pickle
from functools import partial

import pytest

from assistant.errors import InputError, ModelError
from assistant.results import Progress
from assistant.styles.pool import styles
from assistant.training.creation.spec import StyleSpec
from assistant.training.reports import Created, CreationEstimate, MergePreview, MergeWeights
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.messages import Download, Finished
from assistant.workers.style_messages import (
    CheckStyle,
    CreateStyle,
    Examples,
    ExportStyle,
    Imported,
    ImportStyle,
    PreviewStyles,
    ReadExamples,
    RemoveStyle,
)
from assistant.workers.styling import answer
from tests.training.creation.made_up import PAIRS, use_tiny_pool
from tests.workers.fake_engine import FakeEngine
from tests.workers.test_worker import replies

OPTIONS = Options(model="quick")
PIRATE = StyleSpec("Pirate", pairs=PAIRS)


@pytest.fixture
def ask(tmp_path, monkeypatch):
    use_tiny_pool(tmp_path / "shipped", monkeypatch)
    return lambda request: pickle.loads(
        pickle.dumps(list(answer(partial(FakeEngine, tmp_path), request)))
    )


def test_a_style_is_made_in_a_process_of_its_own(tmp_path):
    first = Worker(partial(FakeEngine, tmp_path))
    second = first.another()
    first.close()
    try:
        answers = replies(second.submit(CreateStyle(PIRATE, OPTIONS)))
    finally:
        second.close()
    kinds = [type(reply) for reply in answers if not isinstance(reply, Progress)]
    assert kinds == [CreationEstimate, MergeWeights, MergePreview, Created, Finished]
    assert "Pirate" in styles()


def test_nothing_is_downloaded_for_a_bad_brief_or_without_consent(ask, tmp_path):
    (tmp_path / "missing").touch()
    assert [type(reply) for reply in ask(CheckStyle(PIRATE, OPTIONS))] == [
        CreationEstimate,
        Download,
    ]
    with pytest.raises(InputError, match="at least 10"):
        ask(CreateStyle(StyleSpec("Pirate", pairs=PAIRS[:3]), OPTIONS, download=True))
    with pytest.raises(ModelError, match="missing"):
        ask(CreateStyle(PIRATE, OPTIONS))
    assert not (tmp_path / "child").exists()


def test_files(ask, tmp_path):
    ask(CreateStyle(PIRATE, OPTIONS))
    assert ask(ReadExamples(styles()["Pirate"].pairs_file)) == [Examples(pairs=PAIRS)]
    ask(ExportStyle("pirate", tmp_path / "p.inkstyle"))
    ask(RemoveStyle("pirate"))
    assert ask(ImportStyle(tmp_path / "p.inkstyle")) == [Imported("Pirate")]
    (tmp_path / "log.txt").write_text("The boat be ready. The rope be ready.")
    (examples,) = ask(ReadExamples(tmp_path / "log.txt", as_samples=True))
    assert examples.samples == ("The boat be ready.", "The rope be ready.")


@pytest.mark.parametrize("lines", [1, 2000])
def test_one_style_that_fails_does_not_stop_the_previews(ask, lines):
    text = "Nothing to see.\n" * lines + "see u tmrw. thx."
    caret = text.index("tmrw")
    wanted = ("formal", "absent", "plain")
    formal, absent, plain = ask(PreviewStyles(text, wanted, OPTIONS, (caret, caret)))
    assert formal.result.output == "See you tomorrow."
    assert (absent.result, absent.problem[:13]) == (None, "unknown style")
    assert plain.result.output == "[plain] See you tomorrow."
    assert text[plain.result.start : plain.result.end] == "see u tmrw."


def test_a_caret_on_an_empty_line_has_no_preview(ask):
    (preview,) = ask(PreviewStyles("thx.\n\n", ("formal",), OPTIONS, (6, 6)))
    assert (preview.result, preview.problem) == (None, "there is no sentence here to rewrite")
