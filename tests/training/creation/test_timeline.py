import pytest

from assistant.training.creation.timeline import Stage, Timeline
from assistant.training.reports import in_words


def test_the_time_left_follows_the_pace_so_far():
    timeline = Timeline(dict.fromkeys(Stage, 10.0), iter([100, 130, 160]).__next__)
    left = [timeline.at(Stage.TRAINING, done, 4).seconds_left for done in (0, 1, 4)]
    assert left == [20, 100, 10]


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(3, "under a minute"), (70, "about a minute"), (400, "about 7 minutes"), (7000, "2 hours")],
)
def test_in_words(seconds, words):
    assert in_words(seconds).endswith(words)
