import multiprocessing

import pytest

from assistant.errors import InputError
from assistant.evaluation.bench.cases import read_cases
from assistant.evaluation.bench.process import Timing
from assistant.evaluation.bench.whole import time_whole_texts
from assistant.work import finish


class Counting:
    """Takes a second for each word, and as much again for each program beside it."""

    def __init__(self):
        self._before = len(multiprocessing.active_children())

    def ask(self, task):
        assert task.is_whole
        programs = len(multiprocessing.active_children()) - self._before
        return Timing([], len(task.text.split()) * (1 + programs), 0, 0)


def test_the_texts_are_as_long_as_stated_and_only_the_last_has_company():
    before = set(multiprocessing.active_children())
    whole = finish(time_whole_texts(Counting()))
    assert (whole.email, whole.formal, whole.informal) == (120, 500, 500)
    assert whole.busy_email == 120 * (1 + multiprocessing.cpu_count())
    assert set(multiprocessing.active_children()) <= before


def test_cases_from_a_file_need_only_their_text_and_are_single_sentences(tmp_path):
    path = tmp_path / "cases.jsonl"
    lines = '{"text": "cya", "keep": ["leave"]}\r\n\r\n{"text": "A.\\n\\nB."}\r\n{"text": "thx"}'
    path.write_text(lines, "utf-8-sig")
    first, last = read_cases(path=path)
    assert (first.passes("I will leave."), first.passes("I will stay.")) == (True, False)
    assert last.text == "thx"


@pytest.mark.parametrize(
    "line",
    [
        "gonna go",
        '{"text": 1}',
        "[]",
        '{"text": "a", "keep": ["("]}',
        '{"text": "a", "drop": "ur"}',
    ],
)
def test_a_bad_case_is_named_by_its_line(tmp_path, line):
    path = tmp_path / "cases.jsonl"
    path.write_text('{"text": "thx"}\n' + line)
    with pytest.raises(InputError, match="line 2"):
        read_cases(path=path)
