"""What a new user sees first: what Inkshift will download, what it stores, and a sample to try.

It covers the empty result and is no dialog, so the user can paste and rewrite at once.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from assistant.models.disk import format_size
from assistant.paths import data_folder
from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.messages import Check, Download, Finished, Reply
from ui.buttons import Button, Look
from ui.jobs import JobRunner
from ui.widgets import command, keys, plain_label, slim_scroll_bar

_MODELS = "Rewriting needs a one-time download{size}: the language models. Inkshift asks first."
_READY = "The models for rewriting are already on this computer."
_OTHER_MODELS = " Dictation has a model of its own. Spelling and grammar need none."
_STORED = (
    "Your settings, a draft of unsaved text, and the wordings that you choose, so that it can "
    "learn from them. The Choices menu pauses or erases those. "
    "They are all kept in\n{folder}"
)


class Welcome(QScrollArea):
    def __init__(self, sample: QAction, rewrite: QAction, guide: QAction, worker: Worker) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName("Welcome")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        slim_scroll_bar(self)
        self.close_action = command(self, "Close Welcome")
        self._size = 0  # of the download, in bytes
        self._jobs = JobRunner(worker, self)
        self._jobs.replied.connect(self._receive)

        self.setWidget(page := QWidget())
        layout = QVBoxLayout(page)
        layout.setContentsMargins(24, 10, 16, 16)
        layout.setSpacing(4)
        title, top = plain_label(1.6, bold=True), QHBoxLayout()
        title.setText("Welcome to Inkshift")
        top.addWidget(title, 1)
        top.addWidget(Button(self.close_action, icon="x", look=Look.QUIET))
        layout.addLayout(top)
        self.summary, self.downloads, self.stored = (plain_label(1.1) for _ in range(3))
        self.summary.setText(
            "It changes how you sound, never what you said, and your text never leaves this "
            f"computer. Paste a message, press Rewrite ({keys(rewrite.shortcut())}), and copy "
            "the result."
        )
        self.downloads.setText(_MODELS.format(size="") + _OTHER_MODELS)
        self.stored.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.stored.setText(_STORED.format(folder=data_folder()))
        layout.addWidget(self.summary)
        for words, body in (("What it downloads", self.downloads), ("What it stores", self.stored)):
            heading = plain_label(1.1, bold=True)
            heading.setText(words)
            layout.addSpacing(14)
            layout.addWidget(heading)
            layout.addWidget(body)
        self.sample_button = Button(sample, "Try a Sample", "sparkles", Look.PRIMARY)
        row = QHBoxLayout()
        row.setSpacing(8)
        row.addWidget(self.sample_button)
        row.addWidget(Button(guide, "Read the Guide"))
        row.addStretch()
        layout.addSpacing(18)
        layout.addLayout(row)
        layout.addStretch()

    def measure_download(self, options: Options) -> None:
        self._size = 0
        self._jobs.start(Check(options))

    def _receive(self, replies: list[Reply]) -> None:
        for reply in replies:
            if isinstance(reply, Download):
                self._size = reply.size_bytes
            elif isinstance(reply, Finished):
                size = f" of {format_size(self._size)}" if self._size else ""
                self.downloads.setText(
                    (_MODELS.format(size=size) if size else _READY) + _OTHER_MODELS
                )
