"""Rewrites each finished dictation in the current style, as one undo step."""

from collections import deque
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, Signal

from assistant.userdata.options import Options
from assistant.workers.client import Worker
from assistant.workers.messages import Check, Crashed, Download, Failed, Finished, Install, Reply
from assistant.workers.speech_messages import Polish, Polished
from ui.dictation.placing import Passage, Place, Placing
from ui.jobs import JobRunner
from ui.widgets import keys

_WARNINGS_SHOWN = 3


@dataclass
class _Task:
    place: Place
    passages: list[Passage]
    options: Options
    results: list[Polished] = field(default_factory=list)
    download: Download | None = None


class Restyling(QObject):
    """It takes its turn with other rewrites. The words are in the text meanwhile."""

    changed = Signal()
    told = Signal(str)
    troubled = Signal(str)

    def __init__(self, placing: Placing, worker: Worker) -> None:
        super().__init__(placing)
        self.tasks: deque[_Task] = deque()
        self._placing = placing
        self._jobs = JobRunner(worker, self)
        self._jobs.replied.connect(self._receive)

    def add(self, place: Place, options: Options) -> None:
        self.tasks.append(_Task(place, self._placing.gather(place), options))
        if len(self.tasks) == 1:
            self._jobs.start(Check(options))

    def clear(self) -> None:
        self._jobs.abandon()
        self.tasks.clear()

    def _receive(self, replies: list[Reply]) -> None:
        task = self.tasks[0]
        for reply in replies:
            match reply:
                case Download():
                    task.download = reply
                case Polished():
                    task.results.append(reply)
                case Failed(message) | Crashed(message):
                    self._give_up(message)
                case Finished():
                    self._go_on(task)

    def _go_on(self, task: _Task) -> None:
        download, task.download = task.download, None
        if download and download.size_bytes:
            self._give_up(
                "the rewriting model is not downloaded yet; use Rewrite in Inkshift to get it"
            )
        elif download:
            self._jobs.start(Install(task.options))
        elif len(task.results) < len(task.passages):
            self._jobs.start(Polish(task.passages[len(task.results)].text, task.options))
        else:
            self._apply(task)
            self._next()

    def _apply(self, task: _Task) -> None:
        pairs = list(zip(task.passages, task.results, strict=True))
        changes = [(passage, each.text) for passage, each in pairs if each.text != passage.text]
        if self._placing.replace(task.place, changes):
            self.told.emit(f"Rewritten. {keys('Ctrl+Z')} brings back what you said.")
        elif changes:
            self.told.emit("Your words were left as you edited them.")
        warnings = dict.fromkeys(
            f"A sentence was {w.message.replace('as typed', 'as spoken')}."
            if w.kind in ("kept", "language")
            else f"The rewrite {w.message}."
            for passage, each in pairs
            if passage.span or each.text != passage.text
            for w in each.warnings
        )
        if warnings:
            self.troubled.emit(" ".join(list(warnings)[:_WARNINGS_SHOWN]))

    def _give_up(self, cause: str) -> None:
        self.troubled.emit(f"your words were kept as spoken: {cause}")
        self._next()

    def _next(self) -> None:
        self._placing.places.remove(self.tasks.popleft().place)
        if self.tasks:
            self._jobs.start(Check(self.tasks[0].options))
        self.changed.emit()
