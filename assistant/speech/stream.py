"""Turns a stream of sound into phrases while it is still arriving."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

import numpy as np

from assistant.speech.carrying import choose_cut
from assistant.speech.detector import FRAME, Detector
from assistant.speech.joining import MARKS, overrules
from assistant.speech.layout import capitalised, with_layout
from assistant.speech.phrases import Cutter
from assistant.speech.punctuation import with_digits, with_punctuation
from assistant.speech.reading import Reader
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
    `lead` is that of an earlier dictation, whose unwritten sound this one is given.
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
        lead: Sequence[str] = (),
    ) -> None:
        self._transcriber = transcriber
        self._terms = tuple(terms)
        self._vocabulary = Vocabulary(transcriber, self._terms)
        self._reader = Reader(transcriber, self._vocabulary)
        self._live = live
        self._stopping = stopping
        self._mono = Mono(rate, channels)
        self._detector = Detector()
        self._cutter = Cutter()
        self._unheard = NO_SAMPLES  # what the detector has yet to get
        self._closed = NO_SAMPLES  # whole phrases that Whisper has yet to get
        self._heard = 0.0  # seconds that the detector has had
        self._closed_from = 0.0  # seconds before the first of the closed phrases
        self.lead = lead  # words already given, which the sound held starts with
        self._starts_sentence = not lead
        self._withheld = ""  # a last mark, which the next phrase may overrule

    @property
    def written_seconds(self) -> float:
        """The length of the sound that is done with, since all its words have been given."""
        return self._closed_from if len(self._closed) else self._heard - self._cutter.held_seconds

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
        self._closed_from = self.written_seconds
        self._keep(self._cutter.close())
        yield from self._write_closed(is_last=True)
        if self._withheld:
            yield self._withheld

    def _listen(self, samples: Samples) -> Iterator[str]:
        self._unheard = np.concatenate([self._unheard, samples])
        while len(self._unheard) >= FRAME:
            frame, self._unheard = self._unheard[:FRAME].copy(), self._unheard[FRAME:]
            self._closed_from = self.written_seconds
            self._heard += FRAME / RATE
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
            self.lead = ()  # Its sound was dropped as too slight.

    def _write_closed(self, *, is_last: bool = False) -> Iterator[str]:
        if len(self._closed):
            words = self._reader.read(self._transcriber.encode(self._closed), self.lead)
            self._closed, self.lead = NO_SAMPLES, ()
            yield from self._written(words, is_last=is_last)

    def _settle_open(self) -> list[str]:
        """The words of the open phrase that more sound will not change."""
        phrase = self._transcriber.encode(self._cutter.so_far())
        known = len(self.lead)
        words = [*self.lead, *self._reader.read(phrase, self.lead)]
        starts = self._transcriber.starts(phrase, words) if words else []
        cut = choose_cut(words, starts, known, phrase.seconds)
        self._cutter.forget(cut.at)
        self.lead = words[cut.settled - cut.lead : cut.settled]
        return words[known : cut.settled]

    def _written(self, words: Sequence[str], *, is_last: bool = False) -> Iterator[str]:
        heard = _LOOSE_ENDS.sub("", " ".join(words)).strip()
        if not heard:
            return
        # Whisper often leaves a short phrase in lower case.
        heard = self._vocabulary.respelled(capitalised(heard) if self._starts_sentence else heard)
        text = with_layout(with_punctuation(with_digits(heard), self._terms))
        self._starts_sentence = text.endswith(("\n", ".", "?", "!"))
        # A file's words cannot be taken back, as the window takes back a mark.
        if self._withheld and not overrules(self._withheld, text):
            yield self._withheld
        self._withheld = ""
        if not (self._live or is_last) and text.endswith(MARKS):
            text, self._withheld = text[:-1], text[-1]
        if text:
            yield text
