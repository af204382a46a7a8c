"""Time import, check and build on a book of 130 chapters, against a tenth of it.

    python tests/bench/big_book.py

The book is made up: each law joins the halves of two bundled clauses, as scanned. Every law gets a
rule function with a doctest. Times are CPU seconds of whole commands, with no corrections cached.
A book of one chapter gives what a command costs just to start.
"""

import os
import random
import re
import resource
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from rules.edition import bundled_edition, load_edition

SIZES = (1, 13, 130)
LAWS = 23
STEPS = ("import", "check", "build")
FUNCTION = '''

@rule("{id}")
def law_{n}(points):
    """
    >>> law_{n}({n})
    True
    """
    return points == {n}
'''


def book(chapters):
    chance = random.Random(1)
    source = bundled_edition().sources["academie-ch73"]
    scans = [source.raw[clause.start : clause.end] for clause in source.clauses]
    scans = [re.sub("[.;!?]", "", scan).split() for scan in scans if "\n" not in scan]
    scans = [words for words in scans if len(words) > 10]
    names = map("".join, product("BDFGMPRT", "AIOU", "BLNRT", ["ETTE"]))
    lines, page = [], 50
    for _, name in zip(range(chapters), names, strict=False):
        lines.append(f"LE JEU DE LA {name}.")
        for law in range(1, LAWS + 1):
            first, second = chance.sample(scans, 2)
            opening = " ".join(first[: len(first) // 2]).lower()
            closing = " ".join(second[len(second) // 2 :])
            if law % 8 == 0:
                page += 1
                opening += f",\n\n{name[:3]} {page}\n\net"
            lines.append(f"{law}. Si {opening} {closing}.")
    return "\n\n".join(lines) + "\n"


def timed(folder, *arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run = subprocess.run(
        [sys.executable, "-m", "rules", *arguments],
        cwd=folder,
        env={**os.environ, "RULEBOOK_CACHE": str(folder / ".cache")},
        capture_output=True,
        text=True,
    )
    if run.returncode:
        sys.exit(run.stdout + run.stderr)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_functions(folder):
    path = folder / "corpus/book/clauses.toml"
    path.write_bytes(path.read_bytes().replace(b"\npending = true\n", b"\n"))
    edition = load_edition(folder)
    for number, section in enumerate(edition.sections.values()):
        laws = [clause for clause in section.clauses if clause.kind != "heading"]
        code = "".join(FUNCTION.format(id=law.id, n=n) for n, law in enumerate(laws))
        (folder / f"functions/game_{number}.py").write_text(
            f"from rules.edition import rule\n{code}"
        )
    return len(edition.clauses)


def measure(chapters):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "book.txt").write_text(book(chapters), encoding="utf-8")
        timed(folder, "new", ".", "--empty")
        seconds = [timed(folder, "import", "book.txt")]
        clauses = write_functions(folder)
        seconds += [timed(folder, step) for step in STEPS[1:]]
    print(f"{chapters:>8}{clauses:>9}" + "".join(f"{s:9.1f}" for s in seconds), flush=True)
    return seconds


def main():
    print("chapters  clauses" + "".join(f"{step:>9}" for step in STEPS))
    one, tenth, whole = map(measure, SIZES)
    ratios = [big / small for small, big in zip(tenth, whole, strict=True)]
    print(f"{'whole / tenth':<17}" + "".join(f"{ratio:9.1f}" for ratio in ratios))
    added = [(big - start) / (SIZES[2] - 1) for start, big in zip(one, whole, strict=True)]
    print(f"{'s a chapter added':<17}" + "".join(f"{seconds:9.2f}" for seconds in added))


if __name__ == "__main__":
    main()
