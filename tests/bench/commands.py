"""How long does each command take, and each of the desk's main actions, on 1 page and on 600?

    python -m tests.bench.commands ../shared/data/books/field-book-1833.txt WORK

The book is cut into pages of 40 lines, and imported beside the example of cribbage, so that there
is a game to play. Each command runs once, in a new process, in this order. It needs Linux.
"""

import shutil
import statistics
import sys
import time
from pathlib import Path

from rules.edition import load_edition
from tests.bench.desk_scale import Sitting
from tests.bench.whole_book import retype_a_clause, rulebook
from tests.desk import Running

LINES, FIRST_LINE, ROUNDS = 40, 2000, 20


def paged(book, pages):
    lines = book.read_bytes().splitlines(keepends=True)[FIRST_LINE:]
    return b"\f".join(b"".join(lines[n * LINES : (n + 1) * LINES]) for n in range(pages))


def time_commands(root):
    seconds = {}

    def timed(line, label="", **options):
        seconds[label or f"`rulebook {line}`"] = rulebook(root, *line.split(), **options).wall

    timed("new . --example cribbage", "`rulebook new`")
    timed("../book.txt --out ../fixed.txt", "`ocr-fix`", program="ocr_fix")
    timed("import ../book.txt", "`rulebook import`")
    timed("check")
    timed("confirm --all")
    timed("examples")
    clauses = load_edition(root).sources["book"].clauses
    timed(f"cite {clauses[len(clauses) // 2].id}", "`rulebook cite`")
    timed("games")
    timed(
        "play cribbage --auto --deals 1 --seed 1 --save ../game.json",
        "`rulebook play`, a deal of bots",
    )
    timed("replay ../game.json", "`rulebook replay`")
    timed("simulate cribbage --deals 100")
    timed("collate ../book.txt ../other.txt", "`rulebook collate`")
    for format in ("json", "tei", "epub", "pdf"):
        line = f"export --format {format}"
        timed(f"{line} --out ../book.{format}", f"`rulebook {line}`")
    timed("build", "`rulebook build`, the first time")
    retype_a_clause(root)
    timed("build", "`rulebook build`, after one clause changes")
    start = time.perf_counter()
    with Running(root):
        seconds["`rulebook edit`, until it gives its address"] = time.perf_counter() - start
    return {name: f"{taken:.1f} s" for name, taken in seconds.items()}


def time_desk(root):
    sitting = Sitting(root)
    for number in range(ROUNDS):
        sitting.round(number, ROUNDS)
    medians = {
        name: statistics.median(wall for _, wall in times)
        for name, times in sitting.seconds.items()
        if times
    }
    return {f"Desk: {name.lower()}": f"{1000 * taken:.0f} ms" for name, taken in medians.items()}


def main(book, work):
    columns = []
    for pages in (1, 600):
        root = Path(work, str(pages), "edition").resolve()
        shutil.rmtree(root.parent, ignore_errors=True)
        root.mkdir(parents=True)
        text = paged(Path(book), pages)
        (root.parent / "book.txt").write_bytes(text)
        (root.parent / "other.txt").write_bytes(text.replace(b" which ", b" that "))
        columns.append(time_commands(root) | time_desk(root))
    print("| | 1 page | 600 pages |\n|---|--:|--:|")
    for name in columns[1]:
        print(f"| {name} | {columns[0].get(name, '')} | {columns[1][name]} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
