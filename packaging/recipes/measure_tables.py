"""Times reading a sparse workbook, and refusing files of pairs that are over a limit.

Exits with 1 if any takes a second of CPU time.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

from openpyxl import Workbook

from assistant.errors import InputError
from assistant.text.examples.pairs import MOST_BYTES, read_pairs
from assistant.text.examples.table import MOST_ROWS

_LIMIT_SECONDS = 1


def write_files(folder: Path) -> None:
    rows = [(f"thx for {n} things", f"Thank you for {n} things.") for n in range(MOST_ROWS + 1)]
    (folder / "too-many-rows.csv").write_text("".join(f"{a},{b}\n" for a, b in rows))
    lines = (json.dumps({"source": source, "target": target}) + "\n" for source, target in rows)
    (folder / "too-many-rows.jsonl").write_text("".join(lines))
    (folder / "too-large.csv").write_bytes(b"thx,Thanks.\n" * (MOST_BYTES // 2))
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(folder / "too-many-rows.xlsx")
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.append(("source", "target"))
    sheet["A1048576"], sheet["B1048576"] = rows[0]
    book.save(folder / "last-row.xlsx")


def main() -> int:
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder))
        for path in sorted(Path(folder).iterdir()):
            started = time.process_time()
            try:
                outcome = f"{len(read_pairs(path))} read"
            except InputError as error:
                outcome = str(error).removeprefix(f"{path} ")
            seconds = time.process_time() - started
            slowest = max(slowest, seconds)
            print(f"{path.name:20} {seconds:.2f} s  {outcome}")
    return int(slowest >= _LIMIT_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
