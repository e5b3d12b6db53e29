"""A text file, and what it takes to save it the way it came."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from pathlib import Path

from assistant.errors import InputError
from assistant.saving import save_atomically
from assistant.segments.decoding import decode

_MARK = "\ufeff"
# Everything that Qt's editor turns into a break between blocks.
_LINE_END = re.compile("(\r\n|[\r\n\u2029\ufdd0\ufdd1])")


@dataclass(frozen=True)
class TextFile:
    path: Path
    codec: str = "utf-8"
    stored: str = field(default="", repr=False)  # as on disk, with its own line ends

    @property
    def text(self) -> str:
        """For the editor: with no byte order mark, and a line feed at the end of each line."""
        return _LINE_END.sub("\n", self.stored.removeprefix(_MARK))

    def save(self, text: str) -> "TextFile":
        """Raises UnicodeEncodeError, before writing, if the codec cannot hold `text`."""
        mark = _MARK if self.stored.startswith(_MARK) else ""
        stored = mark + _with_line_ends(text, self.stored.removeprefix(_MARK))
        save_atomically(self.path, stored.encode(self.codec))
        return replace(self, stored=stored)


def read_text_file(path: Path) -> TextFile:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from error
    stored, codec = decode(data, str(path))
    return TextFile(path, codec, stored)


def _with_line_ends(text: str, stored: str) -> str:
    """A line that is still there keeps its end, and any other gets the file's commonest."""
    parts = _LINE_END.split(stored)
    old_lines, old_ends = parts[:-1:2], parts[1::2]
    counts = Counter(old_ends)
    usual = max(("\n", "\r\n", "\r"), key=counts.__getitem__)
    *lines, last = text.split("\n")
    ends = [usual] * len(lines)
    if counts.keys() - {usual}:
        for old, new, size in SequenceMatcher(None, old_lines, lines).get_matching_blocks():
            ends[new : new + size] = old_ends[old : old + size]
    return "".join(line + end for line, end in zip(lines, ends, strict=True)) + last
