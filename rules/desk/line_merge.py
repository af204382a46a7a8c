"""Undo a change in a file that has since been edited elsewhere."""

from itertools import pairwise

from rapidfuzz.distance import Levenshtein

_Hunk = tuple[int, int, list[bytes]]


def merged(base: bytes, one: bytes, other: bytes) -> bytes | None:
    r"""With what both have changed in `base`, or None if they have changed the same lines.

    >>> merged(b"a\nb\n", b"A\nb\n", b"a\nB\n"), merged(b"a\n", b"A\n", b"")
    (b'A\nB\n', None)
    """
    lines = base.splitlines(keepends=True)
    hunks = sorted([*_hunks(lines, one), *_hunks(lines, other)])
    if any(start < end or start == first for (first, end, _), (start, _, _) in pairwise(hunks)):
        return None
    for start, end, new in reversed(hunks):
        lines[start:end] = new
    return b"".join(lines)


def _hunks(base: list[bytes], changed: bytes) -> list[_Hunk]:
    lines = changed.splitlines(keepends=True)
    hunks: list[_Hunk] = []
    for step in Levenshtein.opcodes(base, lines):
        if step.tag == "equal":
            continue
        start, new = step.src_start, lines[step.dest_start : step.dest_end]
        if hunks and hunks[-1][1] == start:
            start, _, earlier = hunks.pop()
            new = earlier + new
        hunks.append((start, step.src_end, new))
    return hunks
