"""List the words that an editor should look at, each with the other ways of reading it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from ocr_fix.corrector.chunks import BREAK
from ocr_fix.corrector.model.alphabet import Array
from ocr_fix.corrector.output.edit_spans import Page
from ocr_fix.corrector.scoring.evidence import Evidence
from ocr_fix.corrector.scoring.proposals import LEAST_DOUBT, Rated, bare_words
from ocr_fix.corrector.search.lattice import LANGUAGE_WEIGHT
from ocr_fix.corrector.sightings import Sighting
from ocr_fix.edits import Doubt, Edit, Offsets

MOST_READINGS = 5
LIKELY_JOIN = 0.15
"""Chunks that are one word with this confidence make one doubt."""
_OPENING, _CLOSING = re.compile(r"[\W_]*"), re.compile(r"[^\w\u0300-\u036f]*")
_ELIDED = re.compile(r"[\W_]*(?:[^\W\d_]|\w*[qQ]u)['’](?=\w\w)")

Span = tuple[int, int]


def _spans(
    applied: Sequence[Rated], rated: Sequence[Rated], chances: Array
) -> Iterator[tuple[Span, float, str | None]]:
    """Runs of chunks that are in doubt, with what was made of each if it was changed."""
    is_free = np.ones(len(chances), bool)
    for proposal, confidence in applied:
        is_free[proposal.start : proposal.end] = False
        if 1 - confidence >= LEAST_DOUBT:
            yield (proposal.start, proposal.end), 1 - confidence, proposal.after
    for (start, end, *_), confidence in sorted(rated, key=lambda pair: -pair[1]):
        if confidence >= LIKELY_JOIN and end - start > 1 and is_free[start:end].all():
            is_free[start:end] = False
            yield (start, end), float(chances[start:end].max()), None
    for place in np.flatnonzero(is_free & (chances >= LEAST_DOUBT)).tolist():
        yield (place, place + 1), float(chances[place]), None


def _ranked_arcs(evidence: Evidence, spans: Sequence[Span]) -> Mapping[Span, list[int]]:
    """The readings of each span, by how well channel and context speak for them."""
    decoder, context = evidence.decoder, evidence.context
    arcs, readings, size = decoder.arcs, decoder.readings, len(decoder.chunks) + 1
    wanted = np.isin(arcs.start * size + arcs.end, [start * size + end for start, end in spans])
    start, end, reading = (column[wanted] for column in arcs)
    lexical = (readings.rough - readings.over_tokens(decoder.boost))[reading]
    cost = decoder.channel[reading] + LANGUAGE_WEIGHT * (lexical - context.fit(start, end, reading))
    cost -= np.log(decoder.chance[wanted] + 1e-7)
    # An editor can make nothing of a reading that is no word either.
    cost += 8 * evidence.words["unknown"][reading]
    ranked = defaultdict(list)
    for row in zip(*(x[np.argsort(cost)].tolist() for x in (start, end, reading)), strict=True):
        ranked[row[:2]].append(row[2])
    return ranked


def find_doubts(
    evidence: Evidence, applied: Sequence[Rated], rated: Sequence[Rated], chances: Array
) -> Iterator[Doubt]:
    """Doubts on whole chunks, with offsets into the text as it was given."""
    chunks, readings = evidence.decoder.chunks, evidence.decoder.readings
    spans = list(_spans(applied, rated, chances))
    arcs = _ranked_arcs(evidence, [span for span, _, _ in spans])
    proposed: defaultdict[Span, list[tuple[float, str]]] = defaultdict(list)
    for proposal, confidence in rated:
        proposed[proposal.start, proposal.end].append((confidence, proposal.after))
    for (start, end), chance, made in spans:
        scanned = " ".join(chunk.plain for chunk in chunks[start:end]).replace(BREAK, "")
        likely = [pair for pair in proposed[start, end] if pair[0] >= LEAST_DOUBT]
        if made is not None and not evidence.words["unknown"][evidence.decoder.text_at[start]]:
            likely.append((chance / 2, scanned))
        forms = [form for _, form in sorted(likely, reverse=True)]
        unlikely = map(readings.printed, arcs.get((start, end), [])[:9])
        # A lost little word is a possible reading of anything.
        forms += [form for form in unlikely if not form.endswith((f" {scanned}", f"'{scanned}"))]
        distinct = {(): "", bare_words(scanned if made is None else made): ""}
        for form in forms:
            distinct.setdefault(bare_words(form), " ".join(form.replace(BREAK, "").split()))
        others = tuple(filter(None, distinct.values()))[:MOST_READINGS]
        yield Doubt(chunks[start].start, chunks[end - 1].end, round(chance, 3), others)


def doubt_of_rule(edit: Edit, *, is_applied: bool) -> Iterator[Doubt]:
    """The doubt on a word that a rule has changed, or would."""
    chance = round(1 - edit.confidence if is_applied else edit.confidence, 3)
    if edit.kind == "word" and LEAST_DOUBT < chance <= 0.5 and edit.before == edit.before.strip():
        yield Doubt(edit.start, edit.end, chance, (edit.before if is_applied else edit.after,))


def doubts_by_image(sightings: Iterable[Sighting]) -> Iterator[Doubt]:
    """Where the language model has no say, as in a Latin quotation, the reader's own doubts."""
    for start, end, readings, is_own in sightings:
        chance = 1 - 1 / sum(math.exp(-cost / 2) for _, cost in readings)
        if is_own and chance > 3 * LEAST_DOUBT:
            others = tuple(text for text, _ in readings[1 : MOST_READINGS + 1])
            yield Doubt(start, end, round(min(chance, 0.5), 3), others)


def placed(doubts: Sequence[Doubt], page: Page, edits: Sequence[Edit], text: str) -> list[Doubt]:
    """The doubts on the corrected `text`, worst first, without the punctuation around them."""
    offsets, found, done = Offsets(edits), [], 0
    for doubt in sorted(doubts, key=lambda doubt: doubt.start):
        start, end = offsets.after(doubt.start, doubt.end)
        readings = list(map(page.in_its_habits, doubt.readings))
        span = slice(doubt.start, doubt.end)
        if page.text[span] != page.without_furniture[span] and len(text[start:end].split()) > 1:
            # A running head stands inside the word, and no reading may take its place.
            end, readings = start + len(text[start:end].split()[0]), []
        written = text[start:end]
        start, end = start + len(written) - len(written.lstrip()), start + len(written.rstrip())
        readings = [form for form in readings if form != text[start:end]]
        forms = [text[start:end], *readings]
        if start < done or not any(map(str.isalnum, forms[0])):
            continue
        head = _shared(_OPENING, forms)
        # If the best reading keeps "l'", the doubt is on the word after it.
        if (elided := _ELIDED.match(forms[0])) and forms[:2][-1].startswith(elided[0]):
            head, readings = elided.end(), [x for x in readings if x.startswith(elided[0])]
            forms = [forms[0], *readings]
        tail = _shared(_CLOSING, [form[::-1] for form in forms])
        trimmed = tuple(form[head : len(form) - tail] for form in readings)
        found.append(Doubt(start + head, end - tail, doubt.chance, trimmed))
        done = end
    return sorted(found, key=lambda doubt: -doubt.chance)


def _shared(marks: re.Pattern[str], forms: Sequence[str]) -> int:
    """How many marks open all of these alike."""
    found = marks.match(forms[0])
    sizes = range(found.end() if found else 0, -1, -1)
    return next(size for size in sizes if all(form[:size] == forms[0][:size] for form in forms))
