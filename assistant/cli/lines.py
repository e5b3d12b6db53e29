"""JSON Lines on standard input and output."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from assistant.errors import InputError
from assistant.text.segments.decoding import require_text


def read_requests(*optional: str) -> Iterator[dict[str, str]]:
    """Each line's "text" and `optional` fields, as it arrives. Blank lines are passed over."""
    empty = True
    for number, line in enumerate(sys.stdin.buffer, 1):
        if line.strip():
            empty = False
            try:
                yield _request(line, optional)
            except InputError as error:
                raise InputError(f"line {number}: {error}") from error
    if empty:
        raise InputError('the input is empty; give one {"text": "…"} a line')


def write_json(value: Any) -> None:
    # Some readers take these for line ends, and JSON lets them be escaped.
    separators = {0x85: r"\u0085", 0x2028: r"\u2028", 0x2029: r"\u2029"}
    print(json.dumps(value, ensure_ascii=False).translate(separators), flush=True)


def _request(line: bytes, optional: tuple[str, ...]) -> dict[str, str]:
    try:
        row = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise InputError("it is not UTF-8 text; save the file as UTF-8") from error
    except (ValueError, RecursionError) as error:
        raise InputError('it is not JSON; give one {"text": "…"} a line') from error
    if not isinstance(row, dict) or "text" not in row:
        raise InputError('it has no "text" field')
    request = {"text": row["text"]} | {k: row[k] for k in optional if row.get(k) is not None}
    for field, value in request.items():
        if not isinstance(value, str):
            raise InputError(f'"{field}" must be a string')
        require_text(value)
    return request
