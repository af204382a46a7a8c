"""Set the book with Typst: whole if it is short, and otherwise a piece at a time."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rules.edition import EditionError
from rules.site.book import glyphs, pieces
from rules.site.book.pieces import Part, Place

SIGNATURE = "%Exported by Historical Rulebook"

_HERE = Path(__file__).parent
_STYLE_FILES = ("book.typ", "style.typ", "code.tmTheme")
_MOST_ROUNDS = 8
_UNKNOWN_PAGE = 888  # as wide as most numbers, so that putting them right moves no line


class Typesetter:
    """`folder` has the parts' files. It lies in the Sphinx project, which has the images."""

    def __init__(self, folder: Path, facts: dict[str, Any], parts: list[Part]) -> None:
        self._folder, self._facts, self._parts = folder, facts, parts
        self._labels = {label for part in parts for label in part.labels}
        self._headings = [heading for part in parts for heading in part.headings]

    def pdf(self, warn: Callable[[str], None]) -> bytes:
        characters = set(str(self._facts)).union(*(part.characters for part in self._parts))
        if lacking := glyphs.warning_for("".join(characters)):
            warn(lacking)
        for name in _STYLE_FILES:
            shutil.copy(_HERE / name, self._folder)
        if len(groups := pieces.grouped(self._parts)) > 1:
            pdf = self._in_pieces([[], *groups])  # the contents are set twice, so they go alone
        else:
            pdf = self._set(self._content(self._parts), "whole", 0).read_bytes()
        body, keyword, end = pdf.rpartition(b"startxref")  # no offset counts what follows the body
        return body + SIGNATURE.encode() + b"\n" + keyword + end

    def _in_pieces(self, groups: list[list[Part]]) -> bytes:
        """A piece is set again whenever a page that it gives has changed."""
        from rules.site.book.joining import joined  # late, since most books have no need of it

        places: dict[str, Place] = {}
        done: dict[int, tuple[dict[str, Any], Path, int]] = {}
        for _ in range(_MOST_ROUNDS):
            first, chapter, is_settled = 1, "", True
            for number, parts in enumerate(groups):
                piece = {"first": first, "chapter": chapter, **self._references(parts, places)}
                content = self._content(parts) | {"piece": piece}
                if number not in done or done[number][0] != content:
                    file = self._set(content, "piece", number)
                    report = json.loads(file.with_suffix(".json").read_bytes())
                    places |= {label: Place(*place) for label, place in report["places"]}
                    done[number], is_settled = (content, file, report["last"]), False
                first = done[number][2] + 1
                chapters = [h.words for part in parts for h in part.headings if h.level == 1]
                chapter = [chapter, *chapters][-1]
            if is_settled:
                files = [file for _, file, _ in done.values()]
                return joined(files, places, self._headings)
        raise EditionError("the book could not be set: its page numbers keep changing")

    def _references(self, parts: list[Part], places: dict[str, Place]) -> dict[str, Any]:
        """What a piece must know of the others. The one with no parts has the contents."""
        is_front = not parts and not self._facts["booklet"]
        contents = [heading for heading in self._headings if is_front and heading.level <= 2]
        wanted = {heading.label for heading in contents}.union(*(part.targets for part in parts))
        wanted = (wanted & self._labels).difference(*(part.labels for part in parts))
        pages = {x: places[x].page if x in places else _UNKNOWN_PAGE for x in wanted}
        return {"contents": contents, "pages": pages}

    def _content(self, parts: list[Part]) -> dict[str, Any]:
        targets = {target for part in parts for target in part.targets}
        return self._facts | {
            "parts": [(part.file.name, part.is_continuation) for part in parts],
            "absent": dict.fromkeys(targets - self._labels),
            "piece": None,
        }

    def _set(self, content: dict[str, Any], kind: str, number: int) -> Path:
        folder = self._folder
        (folder / "content.json").write_text(json.dumps(content), "utf-8")
        pdf = folder / f"set-{number}.pdf"
        program = [sys.executable, "-P", "-X", "utf8", str(_HERE / "run_typst.py")]
        arguments = [str(folder / _STYLE_FILES[0]), str(folder.parent), str(pdf), kind]
        ran = subprocess.run([*program, *arguments], capture_output=True)
        if ran.returncode:
            cause = ran.stderr.decode(errors="replace").strip()
            cause = cause or "Typst was stopped, perhaps for lack of memory"
            raise EditionError(f"the book could not be set: {cause}")
        return pdf
