"""Speaks into the window's fake microphone, and meddles with it."""

import json

from ui.preferences import Preferences


class Speaker:
    def __init__(self, writer, folder):
        self.writer = writer
        self.folder = folder
        self.controls = writer.window.dictation
        self.bar = self.controls.bar

    @property
    def is_listening(self):
        return self.bar.state.isVisible() and self.bar.state.text() == "Listening"

    @property
    def problem(self):
        return self.bar.problem.text() if self.bar.problem.isVisible() else ""

    def prefer(self, **settings):
        Preferences().change_speech(**settings)

    def connect(self, *devices):
        (self.folder / "devices").write_text(json.dumps(devices))

    def set(self, *names):
        for name in names:
            (self.folder / name).touch()

    def unset(self, *names):
        for name in names:
            (self.folder / name).unlink()

    def has(self, name):
        return (self.folder / name).exists()

    def start(self):
        self.writer.press("Ctrl+Shift+M")
        self.writer.wait_until(lambda: self.is_listening)

    def say(self, words):
        (self.folder / "saying").write_text(words)
        (self.folder / "saying").rename(self.folder / "said")
        self.writer.wait_until(lambda: not self.has("said"))

    def stop(self):
        self.writer.press("Ctrl+Shift+M")
        self.wait()

    def wait(self):
        self.writer.wait_until(lambda: not self.controls.session.is_busy)

    def wait_for_text(self, text):
        self.writer.wait_until(lambda: self.writer.text == text)

    def dictate(self, words):
        self.start()
        self.say(words)
        self.stop()
