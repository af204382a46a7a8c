"""Remember where two clauses were joined, so that a later split gives each half its own again."""

import re
import zlib
from dataclasses import replace
from typing import Any

from rules.editing.bounds_quoting import opening
from rules.editing.toml_file import Block, TomlFile
from rules.edition import Clause, Source
from rules.edition.model import KINDS_NEEDING_A_FUNCTION
from rules.edition.spans import squeeze

_Seam = dict[str, Any]
_TYPES = {"ids": list, "at": int, "starts": str}


def with_seam(
    file: TomlFile, source: Source, first: Clause, second: Clause, *, was_named: bool
) -> TomlFile:
    elsewhere = {name for block in _seams_in(file, second) for name in block.values["ids"]}
    seam = Block.of(
        "seam",
        ids=[name for name in (*second.formerly, second.id) if name not in elsewhere],
        at=second.start,
        starts=opening(source.body(second.start, second.end)),
        kinds=[first.kind, second.kind] * (first.kind != second.kind),
        translation=_checksum(second.translation),
        note=_checksum(second.notes[0]) if second.notes else "",
        named=was_named,
    )
    return file.added(seam)


def parted(
    file: TomlFile, source: Source, first: Clause, second: Clause
) -> tuple[TomlFile, Clause, Clause, str]:
    """Share out the first half's former ids, translation and notes. The last item is a warning."""
    seams = {
        block: block.values for block in _seams_in(file, first) if _holds(source, block.values)
    }
    moved = [name for x in seams.values() if x["at"] >= second.start for name in x["ids"]]
    placed = {name for seam in seams.values() for name in seam["ids"]}
    doubtful = [f"the former id {name}" for name in first.formerly if name not in placed]
    first = replace(first, formerly=tuple(x for x in first.formerly if x not in moved))
    second = replace(second, formerly=tuple(moved))
    block = next((block for block, x in seams.items() if x["at"] == second.start), None)
    seam = seams[block] if block else {}
    if block:
        file, (first, second) = file.without(block), _restored(seam, first, second)
    if first.translation and not second.translation and (not seam or "translation" in seam):
        doubtful.insert(0, "the whole translation")
    if seam.get("named"):
        doubtful.append(f"the functions and other things that named {second.id} before the join")
    warning = f"The first half, {first.id}, has kept {' and '.join(doubtful)}." * bool(doubtful)
    return file, first, second, warning


def _checksum(text: str) -> str:
    """Of its first words, which are not kept themselves, since the editor may yet delete them."""
    return f"{zlib.crc32(opening(text).encode()):08x}" if text else ""


def _checksums(text: str) -> list[str]:
    """What a text that opened this one may have had, however short it was."""
    words = opening(text).split()
    return [_checksum(" ".join(words[: count + 1])) for count in range(len(words))]


def _seams_in(file: TomlFile, clause: Clause) -> list[Block]:
    blocks = (block for name in clause.formerly for block in file.holding(f'"{name}"'))
    seams = dict.fromkeys(block for block in blocks if block.name == "seam")
    sound = (
        x for x in seams if _TYPES.items() <= {k: type(v) for k, v in x.values.items()}.items()
    )
    return [block for block in sound if set(block.values["ids"]) <= set(clause.formerly)]


def _holds(source: Source, seam: _Seam) -> bool:
    """It does not, once the source has a new raw text."""
    end = min(seam["at"] + 1000, len(source.raw))
    return squeeze(source.body(min(seam["at"], end), end)).startswith(squeeze(seam["starts"]))


def _restored(seam: _Seam, first: Clause, second: Clause) -> tuple[Clause, Clause]:
    name = seam["ids"][-1]
    second = replace(second, id=name, formerly=tuple(x for x in second.formerly if x != name))
    if len(kinds := seam.get("kinds", ())) == 2 and first.kind in kinds:
        is_pending = [kind in KINDS_NEEDING_A_FUNCTION for kind in kinds]
        first = replace(first, kind=kinds[0], pending=first.pending and is_pending[0])
        second = replace(second, kind=kinds[1], pending=is_pending[1])
    places = [word.start() for word in re.finditer(r"\S+", first.translation)]
    starts = [n for n in places if seam.get("translation") in _checksums(first.translation[n:])]
    if starts:
        at = starts[-1]
        second = replace(second, translation=first.translation[at:])
        first = replace(first, translation=first.translation[:at].rstrip())
    starts = [n for n, note in enumerate(first.notes) if _checksum(note) == seam.get("note")]
    if starts:
        second = replace(second, notes=first.notes[starts[-1] :], markdown=first.markdown)
        first = replace(first, notes=first.notes[: starts[-1]])
    return first, second
