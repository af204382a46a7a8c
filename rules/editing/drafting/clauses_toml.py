"""Write a draft as the clauses.toml that an editor goes on with."""

import textwrap
from collections.abc import Iterator
from contextlib import suppress

from rules.editing.bounds_quoting import closing, opening
from rules.editing.drafting.clause_writer import DraftClause
from rules.editing.drafting.draft import Draft
from rules.editing.toml_writer import Value, pairs
from rules.edition import spans
from rules.edition.model import KINDS_NEEDING_A_FUNCTION, WRAPPER, Furniture
from rules.edition.sources import STYLES
from rules.edition.toml_reader import FORMAT

_LONGEST_QUOTED = 200
_PREAMBLE = """\
# Drafted by `rulebook import`. Read each clause against the page, with `rulebook edit`.
# By hand: mend a clause, take out `draft = true`, and `pending = true` once it has its function.
# `starts` and `ends` quote raw.txt, misreadings and all."""


def clauses_toml(draft: Draft) -> str:
    tables = [f"{_PREAMBLE}\n{pairs(format=FORMAT)}"]
    done = 0
    for piece in draft.furniture:
        tables.append(f"[[furniture]]\n{_furniture(draft.raw, piece, done)}")
        done = piece.end
    has_more = draft.emphasis or any(clause.inset for clause in draft.clauses)
    body = spans.Body(draft.raw if has_more else "", draft.furniture if has_more else ())
    for clause, quotes in zip(draft.clauses, _quotes(draft.clauses, body), strict=True):
        part = clause.opens
        values = pairs(
            id=clause.id,
            kind=clause.kind,
            page=clause.page,
            page_inferred=clause.page_inferred,
            **quotes,
            text=clause.text,
            level=clause.level,
            title=part.title if part else "",
            no_game=bool(part and not part.is_game),
            figures=clause.figures,
            draft=True,
            pending=clause.kind in KINDS_NEEDING_A_FUNCTION,
        )
        tables.append("\n".join([*_comments(clause), "[[clause]]", values]))
    for gap in draft.gaps:
        tables.append(f"[[gap]]\n{pairs(id=gap.id, **{gap.side: gap.clause}, note=gap.note)}")
    for style in STYLES:
        if words := list(_emphasis(draft, style, body)):
            tables.append(f"[[emphasis]]\n{pairs(style=style, words=words)}")
    return "\n".join(tables)


def _furniture(raw: str, piece: Furniture, done: int) -> str:
    quoted, ends = piece.raw, ""
    if piece.label == WRAPPER and len(quoted) > _LONGEST_QUOTED:
        quoted, ends = opening(piece.raw), closing(piece.raw, "")
    after = _context(raw, piece, quoted, ends, done)
    return pairs(
        label=piece.label, raw=quoted, ends=ends, after=after, page=piece.page, note=piece.note
    )


def _quotes(clauses: list[DraftClause], body: spans.Body) -> Iterator[dict[str, Value]]:
    running = iter([opening(clause.scanned) for clause in clauses if not clause.inset])
    following = next(running, "")
    for clause in clauses:
        if clause.inset:
            starts = opening(clause.scanned)
            after = body.context(clause.start, clause.end, starts)
            yield {
                "inset": True,
                "after": after,
                "starts": starts,
                "ends": closing(clause.scanned, ""),
            }
        else:
            starts, following = following, next(running, "")
            yield {"starts": starts, "ends": closing(clause.scanned, following)}


def _emphasis(draft: Draft, style: str, body: spans.Body) -> Iterator[str]:
    body.rewind()
    done = 0
    for kind, start, end, _ in draft.emphasis:
        words = " ".join(body.text[start:end].split()) if kind == style and start >= done else ""
        if spans.squeeze(words) and not {*words} & {*"‹›"}:
            after, done = body.context(start, end, words), end
            yield f"{after} ‹{words}›" if after else words


def _comments(clause: DraftClause) -> Iterator[str]:
    for remark in clause.remarks:
        printable = "".join(char if char.isprintable() else " " for char in remark)
        yield from textwrap.wrap(printable, 98, initial_indent="# ", subsequent_indent="#   ")


def _context(raw: str, piece: Furniture, quoted: str, ends: str, done: int) -> str:
    """The words before a piece of furniture, if it is part of a line or an earlier one is alike."""
    for length in (0, 30, 300, 3000, piece.start):
        after = " ".join(raw[max(0, piece.start - length) : piece.start].split())
        # The piece is at the end of this stretch, so little beyond need be searched.
        begin = max(0, min(done, piece.start - 5 * length) - 1)
        stretch = spans.strip_accents(raw[begin : piece.end + 80])
        with suppress(spans.NotFound):
            start, _ = spans.find_furniture(stretch, quoted, after, done - begin, ends)
            if start == piece.start - begin:
                break
    return after
