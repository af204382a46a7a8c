"""Pick out of a decoded stretch the changes that are worth putting to the gate."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ocr_fix.corrector.chunks import BREAK, Chunk
from ocr_fix.corrector.model.alphabet import ELISION, KIND_OF, Array
from ocr_fix.corrector.search.decoder import Decoder

LEAST_CHANCE, LEAST_DOUBT = 0.006, 0.02
_HYPHEN = re.compile(rf"(?<=\w)[-{BREAK}](?=\w)")
_WORD = re.compile(r"[^\W_]+")
_PRINTED_WORD = re.compile(r"[^\W_]+(?:[-'][^\W_]+)*")


class Proposal(NamedTuple):
    """Read the chunks from `start` up to `end`, whose plain form is `before`, as `after`."""

    start: int
    end: int
    before: str
    after: str
    arc: int
    chance: float


Rated = tuple[Proposal, float]
"""With its confidence."""


@lru_cache(maxsize=1 << 16)
def bare_words(text: str) -> tuple[str, ...]:
    """The words without regard to case, marks or hyphens.

    >>> bare_words("(Vingt-quatre, l'as")
    ('vingtquatre', 'l', 'as')
    """
    return tuple(_WORD.findall(_HYPHEN.sub("", text.lower())))


def printed_words(text: str) -> list[str]:
    return _PRINTED_WORD.findall(text.replace(BREAK, ""))


def _is_change(before: str, after: str) -> bool:
    """Marks outside words are not ours to mend, nor is a hyphen at the end of a line a change."""
    if BREAK in before:
        before, after = before.replace("-", ""), after.replace("-", "")
    return printed_words(before) != printed_words(after)


def _in_its_case(before: str, after: str, following: Sequence[Chunk]) -> str:
    """Two tall strokes, as in ``II``, are no sign of a word in capitals unless the next is one."""
    is_misread_tail = len(after) == 2 and after.isupper() and before[-1] in "I1" and after[1] == "L"
    is_in_prose = is_misread_tail and any(chunk.plain.islower() for chunk in following)
    return after.capitalize() if is_in_prose else after


def propose(decoder: Decoder) -> tuple[list[Proposal], Array]:
    """The proposals, and for each chunk the chance that its words are right as they stand."""
    arcs, readings, chance = decoder.arcs, decoder.readings, decoder.chance
    is_changed = readings.is_changed[arcs.reading]
    stands = np.bincount(arcs.start, chance * ~is_changed, len(decoder.chunks))
    likely = np.flatnonzero(is_changed & (chance > LEAST_CHANCE / 4))
    likely = likely[np.argsort(-chance[likely], kind="stable")]
    forms: dict[int, tuple[str, str, bool]] = {}
    found: dict[tuple[int, int, tuple[str, ...]], Proposal] = {}
    columns = (likely, arcs.start[likely], arcs.end[likely], arcs.reading[likely], chance[likely])
    for arc, start, end, reading, share in zip(*(c.tolist() for c in columns), strict=True):
        if reading not in forms:
            before = decoder.texts[readings.text[reading]]
            after = readings.printed(reading).replace(BREAK, "")
            # A word added after a chunk is proposed before the next one instead.
            is_change = _is_change(before, after) and not after.endswith(" ")
            forms[reading] = before, " ".join(after.split()), is_change
        before, after, is_change = forms[reading]
        after = _in_its_case(before, after, decoder.chunks[end : end + 1])
        key = start, end, bare_words(after)
        if end - start == 1 and key[2] == bare_words(before):
            stands[start] += share
        if not is_change:
            continue
        if key in found:
            found[key] = found[key]._replace(chance=found[key].chance + share)
        else:
            found[key] = Proposal(start, end, before, after, arc, share)
    return sorted(p for p in found.values() if p.chance >= LEAST_CHANCE), stands


def lost_apostrophes(decoder: Decoder) -> Iterator[tuple[int, float]]:
    """The chunks that are likely an elided word, with a space for its apostrophe."""
    arcs, readings = decoder.arcs, decoder.readings
    last_glyphs = np.append(readings.glyphs, 0)[readings.glyph_start[1:] - 1]
    is_elided = (KIND_OF[last_glyphs] == ELISION) & (readings.misreadings == 1)
    for arc in np.flatnonzero(is_elided[arcs.reading] & (decoder.chance > 0.5)).tolist():
        place = int(arcs.start[arc])
        form = decoder.chunks[place].plain
        if form[-1:].isalpha() and readings.printed(arcs.reading[arc]) == f"{form}'":
            yield place, float(decoder.chance[arc])


def kept_hyphens(decoder: Decoder) -> dict[int, tuple[str, float]]:
    """For each chunk broken over lines, its likeliest form when whole, and the chance of that."""
    arcs, readings = decoder.arcs, decoder.readings
    is_broken = np.array([bool(chunk.breaks) for chunk in decoder.chunks])
    whole = np.flatnonzero(is_broken[arcs.start] & ~readings.is_changed[arcs.reading])
    chance = decoder.chance[whole] + 1e-30 * np.exp(-readings.rough[arcs.reading[whole]])
    total = np.bincount(arcs.start[whole], chance)
    forms = {}
    for index in np.argsort(chance, kind="stable").tolist():
        place, reading = int(arcs.start[whole[index]]), arcs.reading[whole[index]]
        form = readings.printed(reading)
        if arcs.end[whole[index]] == place + 1 and BREAK not in form:
            forms[place] = form, float(chance[index] / total[place])
    return forms
