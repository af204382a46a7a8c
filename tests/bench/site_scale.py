"""How the cost of `rulebook build` grows with an edition: python tests/bench/site_scale.py

Each chapter is 23 clauses of our own sources, scan and all, with a function on every other one.
The corrector starts from an empty cache at each size.
"""

import hashlib
import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.editing.toml_writer import pairs
from rules.edition import bundled_edition

CLAUSES = 23
FUNCTION = '''
@rule("{id}")
def rule_{number}(players):
    """Each player stakes.

    >>> rule_{number}(1)
    {number}
    """
    return {number} * players
'''


def write_edition(root, chapters):
    ours = bundled_edition()
    files = {
        "corpus/edition.toml": pairs(format=1, title="Large", version="1", modules=["functions"]),
        "corpus/works.toml": (ours.corpus / "works.toml").read_text("utf-8"),
        "functions/__init__.py": "",
    }
    for chapter in range(chapters):
        raw, clauses, code = "", pairs(format=1), "from rules.edition import rule\n"
        for number in range(CLAUSES):
            model = ours.clauses[(chapter * CLAUSES + number) % len(ours.clauses)]
            name, starts, ends = f"c{chapter}.n{number}", f"{chapter}-{number}.", f"({number})"
            scanned = ours.sources[model.source].raw[model.start : model.end]
            raw += f"{starts} {scanned} {ends}\n\n"
            clauses += "[[clause]]\n" + pairs(
                id=name,
                kind="rule" if number % 2 else "advice",
                starts=starts,
                ends=ends,
                text=f"{starts} {model.text} {ends}",
                translation=model.translation,
            )
            code += FUNCTION.format(id=name, number=number) * (number % 2)
        checksum = hashlib.sha256(raw.encode()).hexdigest()
        source = pairs(format=1, title=f"Chapter {chapter}", work="academie", sha256=checksum)
        files |= {
            f"corpus/c{chapter}/raw.txt": raw,
            f"corpus/c{chapter}/source.toml": source,
            f"corpus/c{chapter}/clauses.toml": clauses,
            f"functions/c{chapter}.py": code,
        }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())


def seconds_to_build(root):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    # Naming a copy of Pyodide keeps its download out of the measure.
    (root / "docs").mkdir(exist_ok=True)
    (root / "docs/conf.py").write_text("rulebook_pyodide = '/pyodide'\n")
    settings, before = os.environ | {"XDG_CACHE_HOME": str(root / "cache")}, spent()
    command = [sys.executable, "-m", "rules", "build"]
    subprocess.run(command, cwd=root, env=settings, check=True, stdout=subprocess.DEVNULL)
    return spent() - before


if __name__ == "__main__":
    print("chapters  clauses  CPU s, first build  CPU s, corrections cached")
    for chapters in (13, 65, 130):
        with TemporaryDirectory() as folder:
            write_edition(Path(folder), chapters)
            first, again = seconds_to_build(Path(folder)), seconds_to_build(Path(folder))
        print(f"{chapters:8} {chapters * CLAUSES:8} {first:19.1f} {again:26.1f}", flush=True)
