"""Describe each proposal to the gate: the change, the two words, the place and the document."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import repeat

import numpy as np
from rapidfuzz.distance import Levenshtein

from ocr_fix.corrector.chunks import BREAK
from ocr_fix.corrector.model.alphabet import NUMBER, Array, Columns, unaccented
from ocr_fix.corrector.scoring.context import Context
from ocr_fix.corrector.scoring.proposals import Proposal, bare_words
from ocr_fix.corrector.scoring.surroundings import Surroundings
from ocr_fix.corrector.search.decoder import Decoder
from ocr_fix.corrector.search.readings import Readings
from ocr_fix.corrector.search.tokens import CAPITALIZED, CAPITALS

NETWORK_WEIGHT = 0.5
"""The network's say in the context, against the trigrams'."""
_SPELLING_FACTS = (
    "length growth word_growth same_words accents_only accent_gain same_head same_tail tail_left"
    " digits digit_growth inner_marks mark_growth ends_in_stop is_broken capital_growth"
    " s_for_f plural_only hyphen_growth apostrophe_growth distance"
)


def _log(values: Array) -> Array:
    logs: Array = np.log(np.maximum(values, 1e-12))
    return logs


def _shared_head(first: str, second: str) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(first), len(second)))


@lru_cache(maxsize=1 << 16)
def _spelling_facts(before: str, after: str, endings: str) -> tuple[int, ...]:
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
        old.rstrip(endings) == new.rstrip(endings),
        growth("-".__eq__),
        growth("'".__eq__),
        100 * Levenshtein.distance(before, after) // max(len(after), 1),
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
        "taught": -_most(readings, -1.0 * decoder.taught, -1e6),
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
        "taught_rate": -most(-table.rates[-1]) * bool(decoder.lessons.right),
        "cheapest": -most(-decoder.costs),
    }


def _share_among_rivals(start: Array, margin: Array) -> Array:
    """The log of each proposal's share, with the text as it stands as one more rival."""
    weight = np.exp(np.clip(margin, -40, 40))
    shares: Array = _log(weight) - np.log1p(np.bincount(start, weight)[start])
    return shares


class Evidence:
    """What is known of a decoded stretch. `stands` is each chunk's chance of being right."""

    def __init__(self, decoder: Decoder, stands: Array) -> None:
        self.decoder, self.stands = decoder, stands
        self.words = _word_facts(decoder)
        self.context = Context(decoder)
        self.surroundings = Surroundings(decoder, self.words, stands).of
        places = np.arange(len(stands))
        self.standing_fit = self.context.fit(places, places + 1, decoder.text_at)

    def of_proposals(self, proposals: Sequence[Proposal]) -> Columns:
        """A column for each fact, with a row for each proposal."""
        decoder, facts, stands = self.decoder, self.words, self.stands
        starts, ends, befores, afters, arc_list, chances = zip(*proposals, strict=True)
        start, end, arc, chance = map(np.array, (starts, ends, arc_list, chances))
        arcs, readings = decoder.arcs, decoder.readings
        reading = arcs.reading[arc]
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
        letters = np.diff(readings.glyph_start)[reading] + 1
        columns["channel_per_letter"] = decoder.channel[reading] / letters
        columns["whole_per_letter"] = (decoder.channel + readings.rough)[reading] / letters
        columns["context_gain"] = columns["language_gain"] - columns["rough_gain"]
        columns |= {f"old_{name}": values[old] for name, values in facts.items()}
        columns |= {f"new_{name}": values[reading] for name, values in facts.items()}
        columns |= {name: values[reading] for name, values in _move_facts(decoder).items()}
        endings = repeat(decoder.model.language.vocabulary.endings)
        spelt = np.array(list(map(_spelling_facts, befores, afters, endings)))
        columns |= dict(zip(_SPELLING_FACTS.split(), spelt.T, strict=True))
        taught = np.array(list(map(decoder.lessons.times, befores, afters)))
        columns |= {"taught_so": taught[:, 0], "taught_otherwise": taught[:, 1]}
        columns |= self._in_context(start, end, reading, columns)
        # A misreading recurs, and so does a rare word. Their other places tell them apart.
        others = np.bincount(reading)[reading] - 1
        for name in ("context_gain", "fit_gain", "echo_gain"):
            total = np.bincount(reading, columns[name])[reading] - columns[name]
            columns[f"{name}_elsewhere"] = total / np.sqrt(np.maximum(others, 1))
        columns["proposed_elsewhere"] = others / np.maximum(offered - 1, 1)
        return columns | self.surroundings(start, end)

    def _in_context(self, start: Array, end: Array, reading: Array, columns: Columns) -> Columns:
        at, context = self.decoder.text_at, self.context
        old_echo, old_taught = context.echo(start, end, at[start], at[end - 1])
        new_echo, new_taught = context.echo(start, end, reading, reading)
        fits = np.append(0, np.cumsum(self.standing_fit))
        old_fit, new_fit = fits[end] - fits[start], context.fit(start, end, reading)
        echoed = columns["margin"] + new_echo - old_echo + new_taught - old_taught
        refitted = echoed + NETWORK_WEIGHT * (new_fit - old_fit - columns["context_gain"])
        return {
            "old_echo": old_echo,
            "new_echo": new_echo,
            "echo_gain": new_echo - old_echo,
            "taught_echo_gain": new_taught - old_taught,
            "echoed_share": _share_among_rivals(start, echoed),
            "old_fit": old_fit,
            "new_fit": new_fit,
            "fit_gain": new_fit - old_fit,
            "fit_margin": refitted,
            "fit_share": _share_among_rivals(start, refitted),
        }
