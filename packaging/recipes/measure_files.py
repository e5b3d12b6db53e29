"""Check that ten times the input takes at most twelve times the time and memory, for each format.

Each file is opened, split, given a change in every sentence, and saved, with no model. Time is CPU
time, the least of a few runs. Memory is Python's peak allocation and, since that misses lxml's
trees, for Word files the growth of a fresh process's peak. Files past a limit must be refused
within a second. Exits with 1 if anything fails.
"""

import argparse
import multiprocessing
import random
import sys
import time
import tracemalloc
from collections.abc import Callable
from email.message import EmailMessage
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import openpyxl
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls

from assistant.errors import InputError
from assistant.evaluation.bench.process import peak_bytes
from assistant.text.documents.opening import parse_document
from assistant.text.examples.pairs import parse_pairs
from assistant.text.segments.document import split_for_rewrite

MOST_RATIO = 12
MOST_REFUSAL_SECONDS = 1
_WORDS = "plan shop budget train garden report meeting parcel window ticket dinner letter".split()  # noqa: SIM905


def sentence(number: int) -> str:
    first, second, third = random.Random(number).sample(_WORDS, 3)
    return f"we cant get the {first} to the {second} before the {third} on day {number}."


def repeated(form: str) -> Callable[[int], bytes]:
    """`form` has § for a sentence."""
    return lambda count: "".join(form.replace("§", sentence(n)) for n in range(count)).encode()


def latex(count: int) -> bytes:
    body = repeated(
        "\\section{the part}\nsee $u_i$ in \\cite{a} and \\emph{more}. § % a note\n"
        "\\begin{equation}u = r\\end{equation}\n\n"
    )
    return b"\\documentclass{article}\\begin{document}\n" + body(count) + b"\\end{document}\n"


page = repeated('<div><p>see <a href="x">this</a> &amp; <b>more</b> of it. §</p></div>\n')
reply = repeated("§\n\nOn Tue, 4 Mar 2025, Robin wrote:\n> §\n\n")


def mail(count: int) -> bytes:
    message = EmailMessage()
    message["From"], message["Subject"] = "a@example.org", "the plan"
    message.set_content(reply(count // 2).decode(), cte="quoted-printable")
    message.add_alternative(page(count // 2).decode(), subtype="html", cte="base64")
    message.add_attachment(bytes(1000 * count), "image", "png", filename="a.png")
    return message.as_bytes()


def word(body: str, footnotes: str = "") -> bytes:
    document, blank, saved = docx.Document(), BytesIO(), BytesIO()
    xml = f"<w:footnotes {nsdecls('w')}>{footnotes}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, xml)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(blank)
    with ZipFile(blank) as source, ZipFile(saved, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(
                name, source.read(name).replace(b"<w:body>", f"<w:body>{body}".encode())
            )
    return saved.getvalue()


def word_report(count: int) -> bytes:
    """Of every ten paragraphs, one is in a table, one in a text box, and one has a footnote."""
    plain = "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>so-</w:t></w:r><w:r><w:t>§</w:t></w:r></w:p>"
    table = f"<w:tbl><w:tr><w:tc>{plain}</w:tc></w:tr></w:tbl>"
    box = f"<w:p><w:r><w:pict><w:txbxContent>{plain}</w:txbxContent></w:pict></w:r></w:p>"
    noted = plain.replace("</w:p>", '<w:r><w:footnoteReference w:id="№"/></w:r></w:p>')
    forms = [noted, table, box, *[plain] * 7]

    def filled(form: str, number: int) -> str:
        return form.replace("§", sentence(number)).replace("№", str(number + 1))

    notes = (filled(f'<w:footnote w:id="№">{plain}</w:footnote>', n) for n in range(0, count, 10))
    return word("".join(filled(forms[n % 10], n) for n in range(count)), "".join(notes))


def workbook(count: int, last_row: int = 0) -> bytes:
    book, saved = openpyxl.Workbook(), BytesIO()
    sheet = book.worksheets[0]
    sheet.append(["source", "target"])
    for number in range(count):
        sheet.append([sentence(number), sentence(number).upper()])
    if last_row:
        sheet.cell(last_row, 1).number_format = "0.0"
    book.save(saved)
    return saved.getvalue()


def deep_list(depth: int) -> bytes:
    return "".join(f"{'  ' * level}- {sentence(level)}\n" for level in range(depth)).encode()


# A file's name, what makes it, and how many units the smaller one has.
CASES: dict[str, tuple[Callable[[int], bytes], int]] = {
    "reply.txt": (reply, 150),
    "one-paragraph.txt": (repeated("§ "), 200),
    "mixed-line-ends.txt": (repeated("§\r\n\r\n§\n\n"), 100),
    "notes.md": (repeated("# the part\n\n- see $u$ and ~~not~~ *more*. §\n\n> §\n\n"), 80),
    "deep-list.md": (lambda count: b"\nthe end\n\n".join([deep_list(50)] * count), 3),
    "thesis.tex": (latex, 80),
    "page.html": (page, 100),
    "message.eml": (mail, 120),
    "report.docx": (word_report, 150),
    "tracked.docx": (word_report, 150),
    "empty-paragraphs.docx": (lambda count: word("<w:p/>" * count), 160_000),
    "pairs.csv": (lambda count: b"source,target\n" + repeated("§,So §\n")(count), 1000),
    "pairs.xlsx": (workbook, 500),
    "last-row.xlsx": (lambda count: workbook(1, count), 104_857),
    # Text that opens something and never closes it.
    **{
        f"unclosed-{name}": (lambda count, unit=unit: b"so " + unit.encode() * count, 1000)
        for name, unit in {
            "brackets.md": "[a]( (",
            "emphasis.md": '*a ~~b "c ',
            "dollars.md": "$a \\(b ",
            "tags.html": "<b>a <i ",
            "options.tex": "\\a[b ",
        }.items()
    },
}
REFUSED: dict[str, Callable[[], bytes]] = {
    "long.txt": lambda: b"word " * 1_000_001,
    "long.tex": lambda: b"\\a{b} " * 1_000_000,
    "long.html": lambda: b"<p>word" * 1_000_000,
    "long.eml": lambda: b"To: a@example.org\n\n" + b"word\n" * 1_000_001,
    "large.eml": lambda: b"To: a@example.org\n\n" + b"word\n" * 10_000_001,
    "too-deep.md": lambda: deep_list(101),
    "too-deep.tex": lambda: b"{" * 100_000,
    "table.txt": lambda: b"id,comment\n" + b"1,thx for it\n" * 300_000,
    "long.docx": lambda: word(f"<w:p><w:r><w:t>{'word ' * 2000}</w:t></w:r></w:p>" * 600),
    "too-much-xml.docx": lambda: word("<w:p/>" * 17_000_000),
    "too-many-paragraphs.docx": lambda: word("<w:p/>" * 4_000_000),
    "long.csv": lambda: b"source,target\n" + b"cant go,I cannot go.\n" * 100_001,
}


def process(content: bytes, name: str) -> None:
    if name.endswith((".csv", ".xlsx")):
        parse_pairs(content, name)
        return
    document = parse_document(content, name)
    text, position = document.text, 0
    pieces: list[str] = []
    for segment in split_for_rewrite(text, (), document.outline, None):
        changed = segment.restore("So " + segment.masked.replace("cant", "cannot"))
        pieces += (text[position : segment.start], changed)
        position = segment.end
    document.encode("".join(pieces) + text[position:], track_changes=name == "tracked.docx")


def seconds(content: bytes, name: str) -> float:
    started = time.process_time()
    process(content, name)
    return time.process_time() - started


def allocated(content: bytes, name: str) -> int:
    tracemalloc.start()
    process(content, name)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(content: bytes, name: str, least: bytes) -> int:
    process(least, name)
    before = peak_bytes()
    process(content, name)
    return peak_bytes() - before


def measure(name: str, runs: int) -> bool:
    make, count = CASES[name]
    files = make(count), make(10 * count)
    process(files[0], name)  # Word lists and libraries load once.
    small, large = (min(seconds(content, name) for _ in range(runs)) for content in files)
    if name.endswith(".docx"):
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            less, more = (pool.apply(growth, (content, name, make(1))) for content in files)
    else:
        less, more = (allocated(content, name) for content in files)
    ratios = large / small, more / max(less, 1)
    print(
        f"| {name} | {len(files[1]) / 1e3:.0f} | {large:.2f} | {ratios[0]:.1f} "
        f"| {more / 1e6:.1f} | {ratios[1]:.1f} |",
        flush=True,
    )
    return max(ratios) <= MOST_RATIO


def is_refused_quickly(name: str) -> bool:
    content = REFUSED[name]()
    started = time.process_time()
    try:
        process(content, name)
    except InputError as error:
        taken = time.process_time() - started
        print(f"| {name} | {taken:.2f} | {error} |", flush=True)
        return taken < MOST_REFUSAL_SECONDS
    print(f"| {name} | | not refused |")
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], help='such as "*.tex"')
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()

    def is_chosen(name: str) -> bool:
        return any(map(Path(name).match, args.patterns))

    print("| File | Larger, KB | Seconds | Times as long | MB | Times the memory |")
    failed = [name for name in CASES if is_chosen(name) and not measure(name, args.runs)]
    print("\n| File | Seconds | Refusal |")
    failed += [name for name in REFUSED if is_chosen(name) and not is_refused_quickly(name)]
    print(f"\nFailed: {', '.join(failed)}" if failed else "\nAll pass.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
