"""Tie a note to the place and the sign that call it, and untie it again."""

import re
from dataclasses import replace
from operator import attrgetter

from rules.desk.aligned_words import Word, furniture_in
from rules.desk.clauses import typed
from rules.desk.cutting import trimmed
from rules.desk.errors import Refused
from rules.desk.markup.rewriting import rewritten, with_clauses
from rules.desk.markup.selection import cut_out, selected
from rules.desk.workspace import Change, Workspace
from rules.edition import Clause, Furniture, Source
from rules.edition.inline_marks import Places, host_of, hosts_of_notes, marks_in, note_marks
from rules.edition.model import NOTE_MARK

_LONGEST_SIGN = 8
_SIGNS = r"[*†‡§¶]+"


def tie(desk: Workspace, host: Clause, words: range, name: str, sign: str, stray: str) -> Change:
    """The note is called after the last of these words, and no longer where it was before.

    `stray` is what that word has for the sign, if anything. It leaves the text.
    """
    source, note = desk.sources[host.source], desk.clause(name)
    word, sign, stray = selected(source, host, words)[-1], typed(sign), typed(stray)
    if note.source != host.source or note.id == host.id:
        raise Refused("The note must be another clause of the same source.")
    if not 0 < len(sign) <= _LONGEST_SIGN or len(sign.split()) > 1:
        raise Refused("Give the sign as it is printed, such as * or (1).")
    if stray not in word.text:
        raise Refused(f"« {word.text} » has no « {stray} ». Leave that empty if the sign is lost.")
    source, mark = _marked(source, host, word, sign, stray)
    for other in _marks_of(source, name):
        source = source if other.start == mark.start else _restored(source, other)
    if mark.note and mark.note != name:
        source = with_clauses(source, replace(_named(source, mark.note), called_at=None))
    if mark.raw:
        source = _with_piece(source, replace(mark, note=name))
    note = replace(
        _named(source, name),
        kind="note",
        pending=False,
        sign="" if mark.raw.strip("[]") == sign else sign,
        called_at=None if mark.raw else mark.start,
    )
    source = _without_own_sign(with_clauses(source, note), note, sign)
    if name not in hosts_of_notes(source):
        raise Refused("Put the cursor on the word that the sign follows.")
    return rewritten(desk, Change(f"tied {name} to « {word.text} »", clause=host.id), source)


def untie(desk: Workspace, note: Clause) -> Change:
    if (source := untied(desk.sources[note.source], note.id)) is desk.sources[note.source]:
        raise Refused(f"No sign calls {note.id}.")
    return rewritten(desk, Change(f"untied {note.id}"), source)


def untied(source: Source, name: str) -> Source:
    """With the signs of a note back among the words, where it is called and where it stands."""
    marks, note = _marks_of(source, name), _named(source, name)
    if not marks and note.called_at is None:
        return source
    for mark in marks:
        source = _restored(source, mark)
    for piece in furniture_in(source, note.start - 2 * _LONGEST_SIGN, note.start)[-1:]:
        is_own = piece.label == NOTE_MARK and not piece.note
        if is_own and not (space := source.raw[piece.end : note.start]).strip():
            text = f"{note.sign or piece.raw}{' ' * bool(space)}{note.text}"
            source, note = (
                _without_piece(source, piece),
                replace(note, text=text, start=piece.start),
            )
    return with_clauses(source, replace(note, sign="", called_at=None))


def _marked(
    source: Source, host: Clause, word: Word, sign: str, stray: str
) -> tuple[Source, Furniture]:
    """The mark at a word: one that it has already, the sign in the scan, or else an empty one."""
    end = word.at + len(word.text)
    for piece, call in zip(marks_in(source, host), note_marks(source, host), strict=True):
        if not stray and word.at < call.at <= end:
            return source, piece
    at, places = word.at + word.text.rfind(stray), Places(source, host)
    start, stop = places.in_raw(at, at + len(stray))
    following = places.in_raw(end, len(host.text))[0] or host.end
    sought = stray or (sign if sign not in word.text else "")
    if sought and (found := source.body(word.start, following).rfind(sought)) >= 0:
        start, stop = word.start + found, word.start + found + len(sought)
    elif start == stop:
        start = stop = places.in_raw(0, at)[1]
    mark = Furniture(label=NOTE_MARK, raw=source.raw[start:stop], start=start, end=stop)
    return _lifted(source, host, mark, cut_out(host.text, at, at + len(stray))), mark


def _without_own_sign(source: Source, note: Clause, sign: str) -> Source:
    """The site puts the sign before the note, so its text must not open with it too."""
    opening = re.compile(rf"(?:{_SIGNS}|{re.escape(sign)}(?!(?<=\w)\w))(?=\s*\S)")
    if not (found := opening.match(note.text)):
        return source
    start, end = Places(source, note).in_raw(*found.span())
    piece = Furniture(label=NOTE_MARK, raw=source.raw[start:end], start=start, end=end)
    return _lifted(source, note, piece, note.text[found.end() :].strip())


def _lifted(source: Source, clause: Clause, piece: Furniture, text: str) -> Source:
    """With a sign made furniture, and the text that its clause is left with."""
    source = _with_piece(source, piece) if piece.raw else source
    if not (bounds := trimmed(source, clause.start, clause.end)) or not text:
        raise Refused(f"Nothing but the sign is in {clause.id}. Join it to the clause before.")
    return with_clauses(source, replace(clause, text=text, start=bounds[0], end=bounds[1]))


def _restored(source: Source, piece: Furniture) -> Source:
    if not (host := host_of(source, piece)):  # it stands between two clauses, and may stay there
        return _with_piece(source, replace(piece, note=""))
    at = note_marks(source, host)[marks_in(source, host).index(piece)].at
    space = " " * source.raw[piece.start - 1].isspace()
    text = f"{host.text[:at]}{space}{source.signs.get(piece.note) or piece.raw}{host.text[at:]}"
    restored = replace(host, text=typed(text), end=max(host.end, piece.end))
    return with_clauses(_without_piece(source, piece), restored)


def _marks_of(source: Source, name: str) -> list[Furniture]:
    return [piece for piece in source.furniture if piece.note == name]


def _named(source: Source, name: str) -> Clause:
    return next(clause for clause in source.clauses if clause.id == name)


def _without_piece(source: Source, piece: Furniture) -> Source:
    return replace(source, furniture=tuple(x for x in source.furniture if x.start != piece.start))


def _with_piece(source: Source, piece: Furniture) -> Source:
    pieces = (*_without_piece(source, piece).furniture, piece)
    return replace(source, furniture=tuple(sorted(pieces, key=attrgetter("start"))))
