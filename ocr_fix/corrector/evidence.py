"""Describe each proposal to the gate: the change, the two words, the place and the document."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from ocr_fix.corrector.alphabet import NUMBER, Array, unaccented
from ocr_fix.corrector.chunks import BREAK
from ocr_fix.corrector.decoder import Decoder
from ocr_fix.corrector.parsing import CAPITALIZED, CAPITALS
from ocr_fix.corrector.proposals import Proposal, bare_words
from ocr_fix.corrector.readings import Readings

Columns = dict[str, Array]
_SPELLING_FACTS = (
    "length growth word_growth same_words accents_only accent_gain same_head same_tail tail_left"
    " digits digit_growth inner_marks mark_growth ends_in_stop is_broken capital_growth"
    " s_for_f plural_only"
)


def _log(values: Array) -> Array:
    logs: Array = np.log(np.maximum(values, 1e-12))
    return logs


def _shared_head(first: str, second: str) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(first), len(second)))


@lru_cache(maxsize=1 << 16)
def _spelling_facts(before: str, after: str) -> tuple[int, ...]:
    old_words, new_words = bare_words(before), bare_words(after)
    old, new = " ".join(old_words), " ".join(new_words)
    head = _shared_head(old, new)

    def growth(test: Callable[[str], bool]) -> int:
        return sum(map(test, after)) - sum(map(test, before))

    return (
        len(old),
        len(new) - len(old),
        len(new_words) - len(old_words),
        old == new,
        unaccented(old) == unaccented(new),
        sum(map(str.isascii, old)) - len(old) + len(new) - sum(map(str.isascii, new)),
        head,
        _shared_head(old[::-1], new[::-1]),
        len(old) - head,
        sum(map(str.isdigit, before)),
        growth(str.isdigit),
        sum(not (glyph.isalnum() or glyph in f"'- {BREAK}") for glyph in before.rstrip(".,;:!?»)")),
        len(after) - len(before) + before.count(BREAK) - growth(str.isalnum) - growth(str.isspace),
        before.endswith("."),
        BREAK in before,
        growth(str.isupper),
        old.replace("f", "s") == new.replace("f", "s"),
        old.rstrip("esxnt") == new.rstrip("esxnt"),
    )


def _most(readings: Readings, values: Array, floor: float = 0) -> Array:
    most = np.full(readings.count, floor, float)
    np.maximum.at(most, readings.tokens.owner[readings.is_word], values[readings.is_word])
    return most


def _word_facts(decoder: Decoder) -> Columns:
    """For each reading. Of several words, the oddest speaks for all."""
    readings, words = decoder.readings, decoder.model.words
    tokens = readings.tokens
    is_known = tokens.word >= 0
    oldness = words.in_new[tokens.word].astype(float) - words.in_old[tokens.word]
    return {
        "words": readings.over_tokens(readings.is_word),
        "unknown": readings.over_tokens(readings.is_unknown & (tokens.token != NUMBER)),
        "standing": -_most(readings, -1.0 * words.standing[tokens.word] * is_known, -4),
        "rarity": _most(readings, readings.token_cost),
        "rough": readings.rough,
        "form": readings.form,
        "per_letter": readings.over_tokens(tokens.spelling) / (np.diff(readings.glyph_start) + 1),
        "capitalized": readings.over_tokens(tokens.shape == CAPITALIZED),
        "capitals": readings.over_tokens(tokens.shape == CAPITALS),
        "name": _most(readings, words.capital[tokens.word] * is_known),
        "oldness": _most(readings, oldness * is_known, -99),
        "intact": -_most(readings, -decoder.intact, -1e6),
        "mended": -_most(readings, -decoder.mended, -1e6),
        "boost": readings.over_tokens(decoder.boost),
    }


def _move_facts(decoder: Decoder) -> Columns:
    readings, table = decoder.readings, decoder.model.confusions
    moves, is_misreading = readings.moves, table.is_misreading[readings.moves]
    usual = table.costs(table.first_rates(decoder.period.age))

    def most(values: Array) -> Array:
        found = np.full(readings.count, -1e6)
        np.maximum.at(found, readings.move_owner[is_misreading], values[moves[is_misreading]])
        return found

    return {
        "channel": decoder.channel,
        "misreadings": readings.over_moves(is_misreading),
        "respellings": readings.over_moves(table.is_other[moves] & ~is_misreading),
        "dearest": most(decoder.costs),
        "usually_dearest": most(usual),
        "dearer_than_usual": most(decoder.costs - usual),
        "confirmed": -most(-decoder.confirmed),
        "also_old_spelling": most(table.as_spelling),
        "is_speck": readings.is_speck,
    }


def _around(values: Array, start: Array, end: Array, reach: int) -> Array:
    """The mean over the neighbours of each span, without the span itself."""
    sums = np.append(0, np.cumsum(values))
    low, high = np.maximum(start - reach, 0), np.minimum(end + reach, len(values))
    mean: Array = (sums[high] - sums[end] + sums[start] - sums[low]) / (
        high - low - end + start + 1
    )
    return mean


def _surroundings(
    decoder: Decoder, facts: Columns, stands: Array, start: Array, end: Array
) -> Columns:
    arcs, at, is_open = decoder.arcs, decoder.text_at, decoder.is_open
    size = is_open.sum() + 20

    def expected(values: Array) -> Array:
        return np.bincount(arcs.start, decoder.chance * values[arcs.reading], len(at))

    noise, is_odd = np.maximum(1 - stands, 0), facts["unknown"][at] > 0
    sure_noise = (stands < 0.01) * is_odd
    left_odd = expected((facts["standing"] <= 1) & (facts["capitalized"] + facts["capitals"] == 0))
    has_capital = (facts["capitalized"] + facts["capitals"])[at] > 0
    last, following = np.maximum(start - 1, 0), np.minimum(end, len(at) - 1)
    whole = {
        "noise": noise.sum() / size,
        "sure_noise": sure_noise.sum() / size,
        "real_word_noise": (noise * ~is_odd).sum() / size,
        "mendable": (sure_noise.sum() + 1) / ((is_odd & is_open).sum() + 3),
        "age": decoder.period.age,
    }
    columns = {f"document_{name}": np.full(len(start), value) for name, value in whole.items()}
    for reach in (2, 12, 150):
        columns[f"noise_{reach}"] = _around(noise, start, end, reach)
        columns[f"left_odd_{reach}"] = _around(left_odd, start, end, reach)
    return columns | {
        "sure_noise_40": _around(sure_noise, start, end, 40),
        "capitals_3": _around(has_capital, start, end, 3),
        "closed_6": _around(~is_open, start, end, 6),
        "opens_sentence": decoder.opens_sentence[start],
        "last_has_capital": has_capital[last],
        "next_has_capital": has_capital[following],
        "last_rarity": facts["rarity"][at[last]],
        "next_rarity": facts["rarity"][at[following]],
        "last_stands": stands[last],
        "next_stands": stands[following],
    }


def _echoes(decoder: Decoder, start: Array, end: Array, arc: Array) -> Columns:
    """How often the document elsewhere sets the old or the new words beside the same neighbours."""
    arcs, readings, at = decoder.arcs, decoder.readings, decoder.text_at
    keys = np.append(readings.tokens.key * 31 + readings.tokens.token, 0)
    head, tail = keys[readings.token_start[:-1]], keys[readings.token_start[1:] - 1]
    opens, closes = np.append(head[at], 0), np.append(0, tail[at])
    best = np.flatnonzero(decoder.chance > 0.5)
    opens[arcs.start[best]] = head[arcs.reading[best]]
    closes[arcs.end[best]] = tail[arcs.reading[best]]
    meetings = closes * 1000003 + opens
    ordered = np.sort(meetings)

    def count(place: Array, pairs: Array) -> Array:
        found = np.searchsorted(ordered, pairs, "right") - np.searchsorted(ordered, pairs)
        others: Array = found - (meetings[place] == pairs)
        return others

    def echo(first: Array, last: Array) -> Array:
        left = count(start, closes[start] * 1000003 + head[first])
        both: Array = np.log1p(left) + np.log1p(count(end, tail[last] * 1000003 + opens[end]))
        return both

    old, new = echo(at[start], at[end - 1]), echo(arcs.reading[arc], arcs.reading[arc])
    return {"old_echo": old, "new_echo": new, "echo_gain": new - old}


def describe(decoder: Decoder, proposals: Sequence[Proposal], stands: Array) -> Columns:
    """A column for each fact, with a row for each proposal."""
    starts, ends, befores, afters, arc_list, chances = zip(*proposals, strict=True)
    start, end, arc, chance = map(np.array, (starts, ends, arc_list, chances))
    arcs, readings = decoder.arcs, decoder.readings
    reading, facts = arcs.reading[arc], _word_facts(decoder)
    first, last = decoder.text_at[start], decoder.text_at[end - 1]
    # Of the chunks that a proposal joins, the odder speaks for all.
    old = np.where(facts["rarity"][last] > facts["rarity"][first], last, first)
    as_it_stands = np.minimum(stands[start], stands[end - 1])
    roughs = np.append(0, np.cumsum(readings.rough[decoder.text_at]))
    offered = np.bincount(arcs.reading, minlength=readings.count)[reading]
    elsewhere = np.bincount(arcs.reading, decoder.chance)[reading] - decoder.chance[arc]
    margin = _log(chance) - _log(as_it_stands)
    columns = {
        "chance": _log(chance) - _log(1 - chance),
        "stands": _log(as_it_stands),
        "margin": margin,
        "rivals": 1 - chance - as_it_stands,
        "span": end - start,
        "offered": offered,
        "chance_elsewhere": np.where(offered > 1, elsewhere / np.maximum(offered - 1, 1), -1),
        "rough_gain": roughs[end] - roughs[start] - readings.rough[reading],
        "language_gain": margin + decoder.channel[reading],
        "intact_ratio": _log(facts["intact"][reading] + 0.5) - _log(facts["intact"][old] + 0.5),
    }
    columns["context_gain"] = columns["language_gain"] - columns["rough_gain"]
    columns |= {f"old_{name}": values[old] for name, values in facts.items()}
    columns |= {f"new_{name}": values[reading] for name, values in facts.items()}
    columns |= {name: values[reading] for name, values in _move_facts(decoder).items()}
    spelt = np.array(list(map(_spelling_facts, befores, afters)))
    columns |= dict(zip(_SPELLING_FACTS.split(), spelt.T, strict=True))
    return (
        columns
        | _echoes(decoder, start, end, arc)
        | _surroundings(decoder, facts, stands, start, end)
    )
