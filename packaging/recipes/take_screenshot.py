"""Save a picture of the real window, with real rewrites of a short letter."""

import argparse
import os
import tempfile
from contextlib import closing
from pathlib import Path

from measure_window import trouble, use_model
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from assistant.errors import InkshiftError
from assistant.models.manifest import BASES
from assistant.workers.client import Worker
from assistant.workers.messages import EngineFactory
from assistant.workers.server import real_engine
from ui.application import build_window
from ui.review.rewriting import Phase

_LETTER = """Hey Sam,

thanks for the revised budget. cant make it tmrw, tell Priya its $4,200 not $420.

the new numbers look kinda off tbh. can u double check em before friday? The contract ends in \
March, and we intend to renew it on the same terms.

Cheers,
Ana
"""


def take(path: Path, model: str, make_engine: EngineFactory = real_engine) -> None:
    use_model(model)
    application = QApplication(["inkshift"])
    with closing(Worker(make_engine)) as worker, closing(Worker(make_engine)) as scoring_worker:
        window = build_window(worker, scoring_worker)
        window.resize(1080, 700)
        window.show()
        window.editor.setPlainText(_LETTER)
        window.commands.rewrite_document.trigger()
        while window.review.rewriting.phase is not Phase.IDLE or not window.live.is_idle:
            QTest.qWait(100)
            if problem := trouble(window):
                raise InkshiftError(problem)
        review = window.review.rewriting.review
        assert review
        window.review.view.open_sentence(review.find(lambda each: "kinda" in each.source)[0])
        while window.review.view.sentence_jobs.is_finding_more:
            QTest.qWait(100)
        QTest.qWait(500)
        if not window.grab().save(str(path)):
            raise InkshiftError(f"cannot write {path}")
        window.review.clear()
        window.editor.document().setModified(False)
        window.close()
    application.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--model", choices=BASES, default="best")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_SCALE_FACTOR", "2")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["INKSHIFT_HOME"] = folder
        take(arguments.output, arguments.model)


if __name__ == "__main__":
    main()
