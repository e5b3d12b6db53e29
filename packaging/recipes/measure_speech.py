"""Measure dictation. DATA holds speech/transcripts.jsonl, rows of `file` and `text`.

`speed` needs `pip install faster-whisper`, and converts the same weights for it.
"""

import argparse
import statistics
import tempfile
import time
import wave
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil
import torch
from noises import RATE as SECOND
from noises import noises
from speech_clips import Clip, as_microphone, read_clips, text_of, without_pauses, word_errors

from assistant.cli.models import ensure, open_store
from assistant.models.manifest import MODELS, for_dictation
from assistant.models.whisper_sizes import SIZES
from assistant.results import Progress
from assistant.speech.files import transcribe_file
from assistant.speech.sound import RATE, Samples
from assistant.speech.stream import Dictation
from assistant.speech.transcriber import Transcriber

_BLOCK = SECOND // 20  # frames that a microphone gives at a time
_FIGURES = ("files", "streamed", "unbroken", "noise", "wait", "memory", "file_memory", "speed")


@dataclass(frozen=True)
class Bench:
    transcriber: Transcriber
    clips: list[Clip]
    repository: str
    runs: int
    minutes: int
    verbose: bool

    def files(self) -> None:
        self._errors("files", [self._file(clip) for clip in self.clips])

    def streamed(self) -> None:
        start = time.process_time()
        heard = [text_of(self._stream([as_microphone(clip.samples)])) for clip in self.clips]
        taken = _cpu_time(start, sum(len(clip.samples) for clip in self.clips) / RATE)
        self._errors(f"streamed at 44.1 kHz stereo, {taken}", heard)

    def unbroken(self) -> None:
        sound, start = as_microphone(without_pauses(self.clips)), time.process_time()
        phrases = list(self._stream([sound]))
        taken = _cpu_time(start, len(sound) / SECOND)
        errors = word_errors([" ".join(clip.text for clip in self.clips)], [text_of(phrases)])
        print(f"streamed with no pause, {taken}: {errors} in {len(phrases)} parts")
        if self.verbose:
            print(*phrases, sep="\n")

    def noise(self) -> None:
        heard = {
            name: text_of(self._stream([as_microphone(clip, SECOND)], ["Inkshift", "Siobhan"]))
            for name, clip in noises().items()
        }
        wrong = {name: text for name, text in heard.items() if text}
        print(f"noise: text from {len(wrong)} of {len(heard)} clips", wrong or "")

    def wait(self) -> None:
        """Stop comes with the last sample. A pair of dictations ends in the same words."""
        gap = np.zeros(RATE, np.float32)
        paused = np.concatenate([part for clip in self.clips for part in (gap, clip.samples)])
        speech = as_microphone(without_pauses(self.clips))
        for name, before in (("with pauses", as_microphone(paused)), ("with no pause", speech)):
            shorts, longs = [], []
            for run in range(self.runs):
                start = (len(speech) - 5 * SECOND) * run // self.runs
                ending = speech[start : start + 5 * SECOND]
                opening = np.resize(np.roll(before, -start, axis=0), (55 * SECOND, 2))
                shorts.append(self._wait(ending))
                longs.append(self._wait(np.concatenate([opening, ending])))
            ratios = ", ".join(f"{a / b:.2f}" for a, b in zip(longs, shorts, strict=True))
            short, long = statistics.mean(shorts), statistics.mean(longs)
            print(
                f"wait {name}: {short:.2f} s after 5 s, {long:.2f} s after 60 s; "
                f"ratio {long / short:.2f} (each run: {ratios})"
            )

    def memory(self) -> None:
        sizes: list[int] = []

        def watched() -> Iterator[Samples]:
            for minute in self._minutes():
                yield minute
                sizes.append(psutil.Process().memory_info().rss)

        _report_memory("streamed", sizes, text_of(self._stream(watched())))

    def file_memory(self) -> None:
        sizes: dict[int, int] = {}
        phrases = []
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "long.wav")
            with wave.open(str(path), "wb") as file:
                file.setparams((2, 2, SECOND, 0, "NONE", ""))
                for minute in self._minutes():
                    file.writeframes((minute * 32_000).astype("<i2").tobytes())
            for event in transcribe_file(path, self.transcriber):
                if not isinstance(event, Progress):
                    phrases.append(event)
                elif event.done:
                    sizes[(event.done - 1) // 60] = psutil.Process().memory_info().rss
        _report_memory("from a file", list(sizes.values()), text_of(phrases))

    def speed(self) -> None:
        """Both decode the file, detect the voice and search greedily, on as many threads.

        The time is that of the CPU, so other programs do not add to it.
        """
        from ctranslate2.converters import TransformersConverter
        from faster_whisper import WhisperModel

        threads = torch.get_num_threads()
        with tempfile.TemporaryDirectory() as folder:
            converter = TransformersConverter(self.repository, copy_files=["tokenizer.json"])
            converter.convert(folder, quantization="int8", force=True)
            model = WhisperModel(folder, "cpu", compute_type="int8", cpu_threads=threads)

        def peer(clip: Clip) -> str:
            segments, _ = model.transcribe(
                str(clip.path), language="en", beam_size=1, without_timestamps=True, vad_filter=True
            )
            return "".join(segment.text for segment in segments)

        systems = {"inkshift": self._file, "faster-whisper int8": peer}
        seconds = dict.fromkeys(systems, 0.0)
        heard: dict[str, list[str]] = {name: [] for name in systems}
        peer(self.clips[0])
        for clip in self.clips:
            for name, transcribe in systems.items():
                start = time.process_time()
                heard[name].append(transcribe(clip))
                seconds[name] += time.process_time() - start
        sound = sum(len(clip.samples) for clip in self.clips) / RATE
        for name, taken in seconds.items():
            self._errors(f"{name}, {taken:.1f} s for {sound:.0f} s of sound", heard[name])
        ours, theirs = seconds.values()
        print(f"CPU time over faster-whisper's, on {threads} threads: {ours / theirs:.2f}")

    def _file(self, clip: Clip) -> str:
        return text_of(transcribe_file(clip.path, self.transcriber))

    def _stream(self, stretches: Iterable[Samples], terms: Sequence[str] = ()) -> Iterator[str]:
        dictation = Dictation(self.transcriber, SECOND, 2, terms)
        for stretch in stretches:
            for start in range(0, len(stretch), _BLOCK):
                yield from dictation.feed(stretch[start : start + _BLOCK])
        yield from dictation.finish()

    def _wait(self, sound: Samples) -> float:
        """Seconds from the last sample to the last words, with the sound arriving in real time."""
        start = time.perf_counter()
        end = start + len(sound) / SECOND
        dictation = Dictation(
            self.transcriber, SECOND, 2, stopping=lambda: time.perf_counter() >= end
        )
        fed = 0
        while fed < len(sound):
            time.sleep(max(min(start + (fed + _BLOCK) / SECOND, end) - time.perf_counter(), 0))
            arrived = int((time.perf_counter() - start) * SECOND) + 1
            list(dictation.feed(sound[fed:arrived]))
            fed = arrived
        list(dictation.finish())
        return time.perf_counter() - end

    def _minutes(self) -> Iterator[Samples]:
        """Each has 15 seconds of speech with no pause, and then the hiss of a room."""
        speech = as_microphone(without_pauses(self.clips))
        hiss = np.random.default_rng(0).normal(0, 0.001, (45 * SECOND, 2)).astype(np.float32)
        for minute in range(self.minutes):
            frames = range(minute * 15 * SECOND, (minute + 1) * 15 * SECOND)
            yield np.concatenate([speech.take(frames, axis=0, mode="wrap"), hiss])

    def _errors(self, name: str, heard: list[str]) -> None:
        print(f"{name}: {word_errors((clip.text for clip in self.clips), heard)}")
        if self.verbose:
            print(*heard, sep="\n")


def _cpu_time(start: float, sound: float) -> str:
    return f"{time.process_time() - start:.1f} s of CPU for {sound:.0f} s of sound"


def _report_memory(name: str, sizes: list[int], text: str) -> None:
    step = max(len(sizes) // 6, 1)
    peaks = (f"{max(sizes[at : at + step]) / 1e6:.0f}" for at in range(0, len(sizes), step))
    print(f"memory {name}, {len(text.split())} words; MB each {step} min: {', '.join(peaks)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", nargs="+", choices=_FIGURES, default=_FIGURES)
    parser.add_argument("--model", choices=SIZES, default="auto")
    parser.add_argument("--runs", type=int, default=3, help="pairs of dictations for `wait`")
    parser.add_argument("--minutes", type=int, default=30, help="of sound, for the memory")
    parser.add_argument("--verbose", action="store_true", help="print what was heard")
    options = parser.parse_args()

    store = open_store()
    (need,) = for_dictation(options.model)
    ensure(store, [need])
    transcriber, clips = Transcriber(store.folder(need)), read_clips(options.data)
    text_of(transcribe_file(clips[0].path, transcriber))  # The first use is slower.
    repository = MODELS[need.model].repository
    bench = Bench(transcriber, clips, repository, options.runs, options.minutes, options.verbose)
    for figure in options.only:
        getattr(bench, figure)()


if __name__ == "__main__":
    main()
