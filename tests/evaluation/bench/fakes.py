"""Systems that misbehave. They are found by name in the spawned process."""

import os
import threading
import time

from assistant.evaluation.bench.system import System


class Hoarding(System):
    def prepare(self):
        time.sleep(1)

    def answer(self, task):
        print("chatter", flush=True)
        held = b"x" * task.limit
        return [str(len(held)), os.environ["INKSHIFT_HOME"]]


class Spinning(System):
    def answer(self, task):
        end = time.time() + 1

        def spin():
            while time.time() < end:
                pass

        threading.Thread(target=spin).start()
        return [str(end)]


class Crashing(System):
    def answer(self, task):
        os.write(2, b"illegal instruction\n")
        os._exit(3)


class Unfair(System):
    def answer(self, task):
        return []

    def verify(self, task):
        raise ValueError("it\ncheated")
