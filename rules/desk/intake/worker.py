"""Import what was uploaded, in a process of its own, with the code of the commands.

It prints its news as lines of JSON. It writes nothing until the desk has answered the news
``writing`` with a line, so an import that is cancelled has changed nothing.
"""

import json
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path

from ocr_fix.formats import InputError
from rules.desk.intake.job import News, kill
from rules.desk.intake.order import Order
from rules.editing.images.add import add_images
from rules.editing.importing.sigla import Declaration
from rules.editing.transaction import Transaction
from rules.editing.writer import Changing, Writer
from rules.edition.faults import EditionError, shown
from rules.edition.load import edition_to_add_to
from rules.edition.plurals import counted


def carry_out(
    root: Path, path: Path, order: Order, changing: Changing, tell: Callable[[News], None]
) -> News:
    """Returns the last news: what was done, or why nothing was."""

    def plain(message: str) -> str:
        """Without the folders that the editor never named, or the commands' options."""
        for folder in (path.parent, root, shown(root)):
            message = message.replace(f"{folder}{os.sep}", "") if folder.name else message
        return re.sub(r"--language \w+(?: or --language \w+)*", "the language on import", message)

    try:
        source, said, warnings = _taken_in(root, path, order, changing, tell)
    except (InputError, EditionError, OSError) as error:
        return {"stage": "failed", "message": plain(str(error))}
    return {
        "stage": "done",
        "source": source,
        "message": plain(said),
        "warnings": [*map(plain, warnings)],
    }


def _taken_in(
    root: Path, path: Path, order: Order, changing: Changing, tell: Callable[[News], None]
) -> tuple[str, str, list[str]]:
    """The source to go to, what was done, and warnings."""

    def progress(stage: str) -> Callable[[float], None]:
        return lambda fraction: tell({"stage": stage, "fraction": fraction})

    edition = edition_to_add_to(root)
    if order.purpose == "images":
        source = edition.sources[order.name]
        kept, _, warnings = add_images(source, path, changing, progress=progress("reading"))
        return source.id, f"Kept {counted(kept, 'page image')} for {source.id}.", warnings

    from rules.editing.importing.importer import Importer  # late, since it takes seconds to load

    one = Importer(edition, changing, language=order.language).add(
        path,
        name_if_new=order.name,
        printing=Declaration([order.base]) if order.base else None,
        reading=progress("reading"),
        progress=progress("correcting"),
    )
    warnings = list(one.warnings)
    if one.resembles:
        warnings.append(
            f"Much of it is already in {', '.join(one.resembles)}. To have it collated instead, "
            "add the same files again as another printing."
        )
    return order.base or one.source, one.summary, warnings


def _main(root: str, path: str, order: str) -> None:
    with suppress(AttributeError):  # Windows has no `nice`
        os.nice(5)
    out, may_write = sys.stdout, threading.Event()

    def tell(news: News) -> None:
        print(json.dumps(news), file=out, flush=True)

    def listen() -> None:
        while os.read(sys.stdin.fileno(), 1):
            may_write.set()
        kill(os.getpid())  # the desk has crashed

    @contextmanager
    def changing() -> Iterator[Transaction]:
        tell({"stage": "writing", "fraction": None})
        may_write.wait()
        with Writer(Path(root), "an import at the desk").changing() as change:
            yield change

    threading.Thread(target=listen, daemon=True).start()
    with redirect_stdout(sys.stderr):
        tell(carry_out(Path(root), Path(path), Order(**json.loads(order)), changing, tell))


if __name__ == "__main__":
    _main(*sys.argv[1:])
