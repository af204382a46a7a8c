"""Does the desk slow down in a long book? Compare a whole scan with its first tenth.

    python tests/bench/desk_scale.py PAGES WORK

PAGES is a folder of page images, best with their hOCR beside them. The two editions are imported
into WORK, and used again if they are there. Each request goes through the whole application,
less the socket, on pages spread through the book. Both editions are measured in the same rounds.
"""

import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from rules.desk.app import Desk, create_app

ROUNDS = 130


def imported(files, root):
    if not (root / "corpus/book/clauses.toml").exists():
        pages = root.with_suffix(".pages")
        pages.mkdir(parents=True, exist_ok=True)
        for file in files:
            shutil.copy(file, pages)
        rulebook = [sys.executable, "-m", "rules"]
        subprocess.run([*rulebook, "new", root, "--empty"], check=True, capture_output=True)
        command = [*rulebook, "import", pages, "--name", "book", "--edition", root]
        subprocess.run(command, check=True, capture_output=True)
    return root


class Sitting:
    def __init__(self, root):
        self.desk, self.seconds = Desk(root), defaultdict(list)
        self.http = create_app(self.desk, "token").test_client()
        self.http.environ_base["HTTP_X_DESK_TOKEN"] = "token"
        while (view := self.http.get("/api/page?source=book").json)["corrector"].endswith("…"):
            time.sleep(1)
        assert not view["corrector"], view["corrector"]
        # Learning is done by another process, which an editor does not wait for.
        self.desk.corrector.stop()
        self.desk.corrector.keep_up = lambda source: ""
        self.pages, self.clauses = view["page"]["pages"], view["clauses"]

    def timed(self, name, path, **request):
        wall, cpu = time.perf_counter(), time.process_time()
        response = self.http.open(path, **request)
        response.get_data()
        self.seconds[name].append((time.process_time() - cpu, time.perf_counter() - wall))
        return response

    def round(self, number, rounds=ROUNDS):
        place = {"source": "book", "number": number * self.pages // rounds + 1}
        page = self.timed("Open a page", "/api/page", query_string=place).json["page"]
        if page["images"]:
            assert (
                self.timed("Fetch its image", "/api/image", query_string=place).status_code == 200
            )
        clause = max(page["clauses"], key=lambda one: len(one["words"]))
        changes = {
            "Save a word": {"action": "retype", "value": f"Or {clause['text']}"},
            "Mark as read": {"action": "read", "value": True},
            "Change an id": {"action": "id", "value": "other"},
            "Split": {"action": "split", "word": len(clause["words"]) // 2},
            "Join": {"action": "join"},
        }
        for name, change in changes.items():
            change |= {"clause": clause["id"], "was": clause["text"]}
            if self.timed(name, "/api/change", method="POST", json=change).status_code == 200:
                self.timed("Undo", "/api/change", method="POST", json={"action": "undo"})
            else:  # such as a join at the end of the book
                self.seconds[name].pop()


def main(pages, work):
    files = sorted(Path(pages).iterdir())
    stems = sorted({file.stem for file in files})
    tenth = [file for file in files if file.stem in stems[: len(stems) // 10]]
    roots = [imported(tenth, Path(work, "short")), imported(files, Path(work, "long"))]
    short, long = sittings = list(map(Sitting, roots))
    for number in range(ROUNDS):
        for sitting in sittings:
            sitting.round(number)
    sizes = " | ".join(f"{one.pages} pages, {one.clauses:,} clauses" for one in sittings)
    print(f"| Median ms of CPU | {sizes} | Ratio | Ratio by the clock |\n|---|--:|--:|--:|--:|")
    for name in short.seconds:
        (a, a_wall), (b, b_wall) = (
            [1000 * statistics.median(column) for column in zip(*one.seconds[name], strict=True)]
            for one in (short, long)
        )
        print(f"| {name} | {a:.1f} | {b:.1f} | {b / a:.2f} | {b_wall / a_wall:.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
