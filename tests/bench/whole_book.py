"""What a real book costs to publish, at a tenth of its size and whole.

    python tests/bench/whole_book.py ../shared/data/books/hoyles-games-modernized-1909.txt

The book is imported into the example of cribbage, so that the site has a table to play at. The
import leaves its corrections in the cache, as it does for an editor. It needs Linux.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rules.edition import load_edition


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:.1f} s ({self.cpu:.1f} CPU)"


def rulebook(root: Path, *arguments: str, program: str = "rules") -> Cost:
    settings = os.environ | {"RULEBOOK_CACHE": str(root.parent / "cache")}
    command, start = [sys.executable, "-m", program, *arguments], time.perf_counter()
    log = root.parent / "log.txt"
    with (
        log.open("wb") as said,
        subprocess.Popen(
            command, cwd=root, env=settings, stdout=said, stderr=said, start_new_session=True
        ) as run,
    ):
        most = 0.0
        while not (ended := os.wait4(run.pid, os.WNOHANG))[0]:
            most = max(most, megabytes_in(run.pid))
            time.sleep(0.03)
    _, status, used = ended
    if status:
        sys.exit(log.read_text("utf-8"))
    return Cost(time.perf_counter() - start, used.ru_utime + used.ru_stime, most)


def megabytes_in(session: int) -> float:
    """What a command and all that it has started now hold."""
    listed = subprocess.run(["ps", "-o", "rss=", "-s", str(session)], capture_output=True)
    return sum(map(int, listed.stdout.split())) / 1024


def retype_a_clause(root: Path) -> None:
    """Add a word to a clause in the middle of the book."""
    path = root / "corpus/book/clauses.toml"
    text = path.read_bytes()
    at = re.compile(rb'\ntext = "(?:""\n)?').search(text, len(text) // 2).end()
    path.write_bytes(text[:at] + b"very " + text[at:])


def measure(text: bytes) -> dict[str, object]:
    with TemporaryDirectory() as folder:
        root = Path(folder, "edition")
        root.mkdir()
        Path(folder, "book.txt").write_bytes(text)
        rulebook(root, "new", ".", "--example", "cribbage")
        rulebook(root, "import", "../book.txt")
        found: dict[str, object] = {"Clauses": f"{len(load_edition(root).clauses):,}"}
        found["First build"] = rulebook(root, "build")
        sizes = {path: path.stat().st_size for path in root.glob("site/**/*.html")}
        found["Largest page"] = f"{max(sizes.values()) / 1000:,.0f} KB"
        play = sum(size for path, size in sizes.items() if path.parent.name == "play")
        found["All play pages"] = f"{play / 1000:,.0f} KB"
        retype_a_clause(root)
        found["Build after one clause changes"] = rulebook(root, "build")
        retype_a_clause(root)
        found["The same, as a preview"] = rulebook(root, "build", "--preview")
        pdf = rulebook(root, "export", "--format", "pdf", "--out", "book.pdf")
        found["Export of the PDF"], found["Its memory"] = pdf, f"{pdf.megabytes:,.0f} MB"
        found["Build with the books"] = rulebook(root, "build", "--books")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("book", type=Path, help="an English book, as plain text")
    options = parser.parse_args()
    lines = options.book.read_bytes().splitlines(keepends=True)
    tenth, whole = (measure(b"".join(lines[: len(lines) // share])) for share in (10, 1))
    print("| | A tenth | Whole |\n|---|--:|--:|")
    for name in whole:
        print(f"| {name} | {tenth[name]} | {whole[name]} |")


if __name__ == "__main__":
    main()
