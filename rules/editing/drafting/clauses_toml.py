"""Write a draft as the clauses.toml that an editor goes on with."""

import textwrap
from collections.abc import Iterator
from contextlib import suppress

from rules.editing.bounds_quoting import closing, opening
from rules.editing.drafting.draft import Draft, DraftClause
from rules.editing.toml_writer import pairs
from rules.edition import spans
from rules.edition.model import KINDS_NEEDING_A_FUNCTION, Furniture
from rules.edition.toml_reader import FORMAT

_PREAMBLE = """\
# Drafted by `rulebook import`. Read each clause against the page, with `rulebook edit`.
# By hand: mend a clause, take out `draft = true`, and `pending = true` once it has its function.
# `starts` and `ends` quote raw.txt, misreadings and all."""


def clauses_toml(draft: Draft) -> str:
    tables = [f"{_PREAMBLE}\n{pairs(format=FORMAT)}"]
    done = 0
    for piece in draft.furniture:
        after = _context(draft.raw, piece, done)
        values = pairs(label=piece.label, raw=piece.raw, after=after, page=piece.page)
        tables.append(f"[[furniture]]\n{values}")
        done = piece.end
    openings = [opening(clause.scanned) for clause in draft.clauses]
    for clause, starts, following in zip(draft.clauses, openings, [*openings[1:], ""], strict=True):
        values = pairs(
            id=clause.id,
            kind=clause.kind,
            page=clause.page,
            page_inferred=clause.page_inferred,
            starts=starts,
            ends=closing(clause.scanned, following),
            text=clause.text,
            draft=True,
            pending=clause.kind in KINDS_NEEDING_A_FUNCTION,
        )
        tables.append("\n".join([*_comments(clause), "[[clause]]", values]))
    for gap in draft.gaps:
        tables.append(f"[[gap]]\n{pairs(id=gap.id, **{gap.side: gap.clause}, note=gap.note)}")
    return "\n".join(tables)


def _comments(clause: DraftClause) -> Iterator[str]:
    for remark in clause.remarks:
        printable = "".join(char if char.isprintable() else " " for char in remark)
        yield from textwrap.wrap(printable, 98, initial_indent="# ", subsequent_indent="#   ")


def _context(raw: str, piece: Furniture, done: int) -> str:
    """The words before a piece of furniture, if it is part of a line or an earlier one is alike."""
    for length in (0, 30, 300, 3000, piece.start):
        after = " ".join(raw[max(0, piece.start - length) : piece.start].split())
        # The piece is at the end of this stretch, so little beyond need be searched.
        begin = max(0, min(done, piece.start - 5 * length) - 1)
        stretch = spans.strip_accents(raw[begin : piece.end + 80])
        with suppress(spans.NotFound):
            start, _ = spans.find_furniture(stretch, piece.raw, after, done - begin)
            if start == piece.start - begin:
                break
    return after
