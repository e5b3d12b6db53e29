"""Turns a stream of sound into phrases while it is still arriving."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

import numpy as np

from assistant.speech.carrying import choose_cut
from assistant.speech.detector import FRAME, Detector
from assistant.speech.layout import capitalised, with_layout
from assistant.speech.phrases import Cutter
from assistant.speech.sound import NO_SAMPLES, RATE, Mono, Samples
from assistant.speech.transcriber import Abandoned, Transcriber
from assistant.speech.vocabulary import Vocabulary

LONGEST_LIVE = 8.0  # seconds of a phrase before its first words are written; bounds the last wait
LONGEST = 24.0  # seconds that Whisper is ever given; near its limit of 30 it skips words

# How Whisper marks speech that starts or stops in mid-sentence.
_LOOSE_ENDS = re.compile(r"^(?:[,;:!?…-]|\.(?!\w))+(?!\d) *|(?:\.\.\.|…|-)+$")


class Dictation:
    """One recording. Holds under a minute of sound, however long it goes on.

    If not `live`, phrases wait until they fill Whisper's window, which is faster in all.
    `stopping` tells that `finish` is about to be called, and may be asked in the midst of `feed`.
    Work on an unfinished phrase is then dropped, since the last words would wait behind it.
    """

    def __init__(
        self,
        transcriber: Transcriber,
        rate: float,
        channels: int,
        terms: Iterable[str] = (),
        *,
        live: bool = True,
        stopping: Callable[[], bool] = lambda: False,
    ) -> None:
        self._transcriber = transcriber
        self._vocabulary = Vocabulary(transcriber, terms)
        self._live = live
        self._stopping = stopping
        self._mono = Mono(rate, channels)
        self._detector = Detector()
        self._cutter = Cutter()
        self._unheard = NO_SAMPLES  # what the detector has yet to get
        self._closed = NO_SAMPLES  # whole phrases that Whisper has yet to get
        self._lead: Sequence[str] = ()  # words already given, which the sound held starts with
        self._starts_line = True

    def feed(self, samples: Samples) -> Iterator[str]:
        """`samples` is (frames, channels). A backlog costs least if it is given all at once."""
        yield from self._listen(self._mono.feed(samples))
        if not self._live:
            return
        yield from self._write_closed()
        # A pause may be the phrase's end, which is the better place to cut.
        is_due = self._cutter.seconds >= LONGEST_LIVE and not self._cutter.is_pausing
        if is_due and not self._stopping():
            settled: list[str] = []
            with suppress(Abandoned), self._transcriber.unless(self._stopping):
                settled = self._settle_open()
            yield from self._written(settled)

    def finish(self) -> Iterator[str]:
        rest = self._mono.finish()
        yield from self._listen(np.pad(rest, (0, FRAME - (len(self._unheard) + len(rest)) % FRAME)))
        self._keep(self._cutter.close())
        yield from self._write_closed()

    def _listen(self, samples: Samples) -> Iterator[str]:
        self._unheard = np.concatenate([self._unheard, samples])
        while len(self._unheard) >= FRAME:
            frame, self._unheard = self._unheard[:FRAME].copy(), self._unheard[FRAME:]
            self._keep(self._cutter.add(frame, self._detector.probability(frame)))
            if len(self._closed) / RATE + self._cutter.seconds >= LONGEST:
                if len(self._closed):
                    yield from self._write_closed()
                else:
                    yield from self._written(self._settle_open())

    def _keep(self, phrase: Samples | None) -> None:
        if phrase is not None:
            self._closed = np.concatenate([self._closed, phrase])
        elif not self._cutter.seconds and not len(self._closed):
            self._lead = ()  # Its sound was dropped as too slight.

    def _write_closed(self) -> Iterator[str]:
        if len(self._closed):
            words = self._vocabulary.read(self._transcriber.encode(self._closed), self._lead)
            self._closed, self._lead = NO_SAMPLES, ()
            yield from self._written(words)

    def _settle_open(self) -> list[str]:
        """The words of the open phrase that more sound will not change."""
        phrase = self._transcriber.encode(self._cutter.so_far())
        known = len(self._lead)
        words = [*self._lead, *self._vocabulary.read(phrase, self._lead)]
        starts = self._transcriber.starts(phrase, words) if words else []
        cut = choose_cut(words, starts, known, phrase.seconds)
        self._cutter.forget(cut.at)
        self._lead = words[cut.settled - cut.lead : cut.settled]
        return words[known : cut.settled]

    def _written(self, words: Sequence[str]) -> Iterator[str]:
        text = _LOOSE_ENDS.sub("", " ".join(words)).strip()
        if text:
            # Whisper often leaves a short phrase in lower case.
            text = capitalised(text) if self._starts_line else text
            text = with_layout(self._vocabulary.respelled(text))
            self._starts_line = text.endswith("\n")
            yield text
