"""The process behind the desk's preview. It waits with Sphinx loaded, and writes a page on demand.

Its arguments are the edition's folder and one to work in. Each line of input is a clause's id, and
is answered by a line of JSON: a `WrittenPage`, or else the `trouble` that kept it from being made.
"""

import gc
import io
import json
import os
import sys
from pathlib import Path

from rules.edition import Clause, EditionError, links_of
from rules.edition.file_stamps import stamps_of
from rules.edition.load import edition_at, load_edition
from rules.edition.remembering import Results, remembering
from rules.site.builder.one_page import WrittenPage, write_page


def _page(root: Path, name: str, work: Path) -> WrittenPage:
    edition = edition_at(root)
    if edition.faults or edition.stamps != stamps_of(root):
        edition = load_edition(root)
    if edition.faults or links_of(edition).faults:
        raise EditionError("The page cannot be made until the edition's faults are mended.")
    if not isinstance(clause := edition.grounds.get(name), Clause):
        raise EditionError(f"There is no clause {name} now.")
    return write_page(edition, clause, work)


def _main(root: Path, work: Path) -> None:
    # The edition's code may print, or read its input.
    requests, answers = sys.stdin, os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdin = io.StringIO()
    gc.set_threshold(100_000)  # as for any command
    results: Results = {}
    for line in requests:
        with remembering(results) as results:
            try:
                answer = _page(root, line.strip(), work)._asdict()
            except EditionError as error:
                answer = {"trouble": str(error)}
            except Exception as error:
                answer = {"trouble": f"The page could not be made: {type(error).__name__}: {error}"}
        print(json.dumps(answer), file=answers, flush=True)
        gc.collect()  # now, while nobody waits


if __name__ == "__main__":
    _main(*map(Path, sys.argv[1:]))
