"""Read a stretch of text, learning its noise, its spelling and its vocabulary on the way."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ocr_fix.corrector.chunks import BREAK, Chunk
from ocr_fix.corrector.model.alphabet import (
    NUMBER,
    UNKNOWN_WORD,
    Array,
    count_in,
    spread,
    starts_of,
)
from ocr_fix.corrector.model.network import REACH
from ocr_fix.corrector.model.trained import Model
from ocr_fix.corrector.model.trie import STEPS_PER_NAT
from ocr_fix.corrector.search.beam import LONGEST_CHUNK, Effort
from ocr_fix.corrector.search.compounds import find_compounds
from ocr_fix.corrector.search.lattice import LANGUAGE_WEIGHT, Arcs, posteriors
from ocr_fix.corrector.search.lessons import Lessons
from ocr_fix.corrector.search.readings import (
    LONGEST_SPECK,
    Paths,
    Readings,
    Searcher,
    as_specks,
    as_they_stand,
    chosen,
    joined,
)
from ocr_fix.corrector.search.similar_words import wider_paths
from ocr_fix.corrector.search.spelling_age import Period, judge_period
from ocr_fix.corrector.search.tokens import CAPITALIZED, CAPITALS, SMALL

SAMPLE, SAMPLE_RUN = 1500, 100
"""The first guess at the noise is made on this many chunks, taken in runs."""
MARGIN, JOINING_MARGIN = 7.5, 5.0
"""How much dearer than the text as it stands a reading may be, before context has its say."""
LEAST_LIMIT = 17.0
"""A little word is so cheap that the margin would leave context no rival to choose."""
QUICK, THOROUGH, JOINING = Effort(22, 11.5, 6.0), Effort(48, 18.0, -1.0), Effort(12, 10.0, -1.0)
HARD, HARD_MARGIN = 24.0, 10.0
"""A chunk is searched again if every reading made of known words costs more."""
MEMORY, MEMORY_WEIGHT = 12_000, 0.55
"""The language model counts for this many words, against the document's own."""
PER_UNKNOWN, PER_WORD, PER_MISREADING = 2.2, 0.5, 0.5
"""Costs beyond the models' own. The last also keeps adaptation from feeding on itself."""
NOISY = (0.04, 0.2)
"""The shares of misread chunks between which a document goes from fair to bad."""
BAD_HARD, BAD_PER_UNKNOWN, BAD_PER_MISREADING = 20.0, 3.2, -1.0
"""Rates are counted in the words that could be read, so in a bad document they run too low."""
LISTED_COUNT = 5
"""A word of the user's list counts as seen this many times."""
TAUGHT_COUNT = 2
"""And each use in a proofread passage, as this many."""
_NUMBER = re.compile(r"^\W*\d{2,}\w{0,2}\W*$")
_FOR_HYPHEN = "-—.,~_"
_SENTENCE_END = re.compile(r"[.!?…:«»\"—-]$")


class Stretch(NamedTuple):
    chunks: Sequence[Chunk]
    is_open: Array
    """Whether each chunk may be changed."""
    is_early: Array


class Decoder:
    """After `__init__`, `chance` holds the posterior of each of `arcs`.

    Reading number n is text number n as it stands, for each text that is a single chunk.
    """

    def __init__(
        self, model: Model, stretch: Stretch, listed: Sequence[str], lessons: Lessons
    ) -> None:
        self.lessons = lessons
        self.model, self.chunks, self.listed = model, stretch.chunks, listed
        forms = [chunk.plain if len(chunk.plain) <= LONGEST_CHUNK else "¤" for chunk in self.chunks]
        self._numbers = {form: number for number, form in enumerate(dict.fromkeys(forms))}
        self.texts = list(self._numbers)
        self.text_at = np.array([self._numbers[form] for form in forms])
        self._standing = as_they_stand(model, self.texts)
        self.plain = Readings(model, self.texts, self._standing)
        has_substance = np.array([any(map(str.isalnum, text)) for text in self.texts])
        self.is_native = stretch.is_open
        self.is_open = stretch.is_open & has_substance[self.text_at]
        ends_sentence = np.array([bool(_SENTENCE_END.search(text)) for text in self.texts])
        self.opens_sentence = np.append(True, ends_sentence[self.text_at[:-1]])
        self.opens_line = np.array([chunk.gap != " " for chunk in self.chunks])
        self.uses = np.bincount(self.text_at[self.is_open], minlength=len(self.texts))
        self.is_early = stretch.is_early
        period = judge_period(model, self.plain, self.uses, forms)
        self.period: Period = Period(*np.maximum(period, self.is_early.mean()).tolist())
        self.rates = model.confusions.first_rates(self.period.age)
        self._novelty = self._noise = 0.0
        self._listed_keys = Readings(model, listed, as_they_stand(model, listed)).tokens.key

        self._prepare(self._sample(), with_joins=False)
        for _ in range(2):
            self._weigh()
            self._adapt()
        self._prepare(np.arange(len(self.chunks)), with_joins=True)
        self._weigh()
        self._adapt()
        self._weigh()

    def _by_noise(self, fair: float, bad: float) -> float:
        return float(np.interp(self._noise, NOISY, (fair, bad)))

    def _sample(self) -> Array:
        places = np.flatnonzero(self.is_open)
        if len(places) <= SAMPLE:
            return np.arange(len(self.chunks))
        firsts = np.linspace(0, len(places) - SAMPLE_RUN, SAMPLE // SAMPLE_RUN).astype(np.int64)
        sample: Array = places[spread(firsts, np.full_like(firsts, SAMPLE_RUN))]
        return sample

    def _add_compounds(self, found: Paths, costs: Array) -> list[str]:
        """Learn the document's own confusions from a first search. Gives the glyphs they read."""
        readings = Readings(self.model, self.texts, joined(self._standing, found))
        weight = np.exp(-np.minimum(readings.rough + readings.channel(costs), 500))
        chance = weight / np.bincount(readings.text, weight)[readings.text]
        uses = chance * self.uses[readings.text]
        likeliest = np.repeat(np.arange(readings.count), self.uses[readings.text] * (chance > 0.5))
        printed = self.model.alphabet.decode(readings.glyphs_of(likeliest))
        if rates := find_compounds(self.model.confusions, readings, uses, printed):
            table, moves = self.model.confusions.with_pairs(list(rates))
            self.model = replace(self.model, confusions=table)
            self.rates = np.pad(self.rates, (0, len(table.kind) - len(self.rates)))
            self.rates[moves] = np.maximum(self.rates[moves], list(rates.values()))
        return [read for _, read in rates]

    def _own_words(self) -> dict[str, float]:
        own_word = re.compile(rf"(?<![^\W_])[{self.model.alphabet.small}]{{3,25}}(?![^\W_]|')")
        counts: Counter[str] = Counter()
        for text, uses in zip(self.texts, self.uses.tolist(), strict=False):
            for word in own_word.findall(text.lower().replace(BREAK, "")):
                counts[word] += uses
        listed = own_word.findall(" ".join(self.listed).lower())
        counts.update(dict.fromkeys(listed, LISTED_COUNT))
        counts.update(own_word.findall(" ".join(self.lessons.right).lower()) * TAUGHT_COUNT)
        total = len(self.chunks) + MEMORY
        return {word: math.log(total / count) + 1 for word, count in counts.items() if count > 1}

    def _prepare(self, places: Array, *, with_joins: bool) -> None:
        """Search the chunks at these places, and lay their readings out as a lattice."""
        model, singles = self.model, self.plain.count
        costs = model.confusions.costs(self.rates)
        own_words = self._own_words() if with_joins else {}
        searcher = Searcher(model, costs, own_words)
        text_at, is_open = self.text_at[places], self.is_open[places]
        wanted = np.unique(text_at[is_open])
        limits = np.maximum(self.plain.rough + MARGIN, LEAST_LIMIT)
        found = searcher.paths(self.texts, wanted, limits[wanted], QUICK)
        if with_joins and (compounds := self._add_compounds(found, costs)):
            model, costs = self.model, self.model.confusions.costs(self.rates)
            searcher.use(model.confusions, costs)
            has_one = re.compile("|".join(map(re.escape, compounds))).search
            again = wanted[[bool(has_one(self.texts[text])) for text in wanted.tolist()]]
            more = searcher.paths(self.texts, again, limits[again], QUICK)
            found = joined(chosen(found, ~np.isin(found.text, again)), more)
        if with_joins:
            found = self._search_harder(searcher, found, wanted, costs, own_words)
        is_short = np.diff(self.plain.glyph_start)[wanted] <= LONGEST_SPECK
        is_short &= np.array([not _NUMBER.search(self.texts[text]) for text in wanted], bool)
        paths = joined(self._standing, found, as_specks(wanted[is_short]))
        start = np.arange(len(places))
        end = start + 1
        if with_joins:
            first, last, text, more = self._joins(
                searcher, Readings(model, self.texts, found), costs
            )
            paths = joined(paths, more)
            start, end = np.append(start, first), np.append(end, last)
            text_at, is_open = np.append(text_at, text), np.append(is_open, text >= singles)
        self.readings = readings = Readings(model, self.texts, paths)
        per_text = np.bincount(readings.text, minlength=len(self.texts))
        order = np.argsort(end, kind="stable")
        choices = np.where(is_open, per_text[text_at], 1)[order]
        by_text = np.argsort(readings.text, kind="stable")
        reading = by_text[spread(starts_of(per_text)[text_at[order]], choices)]
        self.arcs = Arcs(np.repeat(start[order], choices), np.repeat(end[order], choices), reading)
        self._places = places
        keys, self.key_of = np.unique(readings.tokens.key, return_inverse=True)
        self._listed = LISTED_COUNT * np.isin(keys, self._listed_keys)
        self.taught = count_in(self.lessons.keys, keys)[self.key_of]
        """For each token, how often the proofread passages have it."""
        self._remember(np.append(self.uses, np.zeros(readings.count - singles)), trust=0)

    def _search_harder(
        self, searcher: Searcher, found: Paths, wanted: Array, costs: Array, own: dict[str, float]
    ) -> Paths:
        """Try again, among known words only, for the chunks that nothing explains well."""
        plain, readings = self.plain, Readings(self.model, self.texts, found)
        cost = readings.rough + readings.channel(costs)
        has_unknown = readings.over_tokens(readings.is_unknown) > 0
        best, best_known = plain.rough.copy(), np.full(plain.count, np.inf)
        np.minimum.at(best, readings.text, cost)
        np.minimum.at(best_known, readings.text[~has_unknown], cost[~has_unknown])
        is_hard = plain.over_tokens(plain.is_unknown & (plain.tokens.token != NUMBER)) > 0
        is_hard &= best_known > self._by_noise(HARD, BAD_HARD)
        hard = wanted[is_hard[wanted]]
        more = searcher.paths(self.texts, hard, best[hard] + HARD_MARGIN, THOROUGH)
        found = joined(chosen(found, has_unknown | ~np.isin(found.text, more.text)), more)
        beside = self._beside(
            Readings(self.model, self.texts, joined(self._standing, found)), costs
        )
        wider = wider_paths(self.model, self.texts, hard, beside[hard], costs, own)
        is_new = ~np.isin(
            Readings(self.model, self.texts, wider).signatures(),
            Readings(self.model, self.texts, joined(self._standing, found)).signatures(),
        )
        return joined(found, chosen(wider, is_new))

    def _beside(self, readings: Readings, costs: Array) -> Array:
        """For each text, the tokens around its first use, each chunk read in its cheapest way."""
        order = np.argsort(-(readings.rough + readings.channel(costs)), kind="stable")
        cheapest = np.zeros(self.plain.count, np.int64)
        cheapest[readings.text[order]] = order
        reading = cheapest[self.text_at]
        lengths = np.diff(readings.token_start)[reading]
        tokens = readings.tokens.token[spread(readings.token_start[reading], lengths)]
        padded, starts = np.pad(tokens, REACH + 1), starts_of(lengths) + REACH + 1
        first, steps = np.unique(self.text_at, return_index=True)[1], np.arange(REACH)
        # A chunk's closing mark is the first thing after its word.
        has_mark = np.append(~readings.is_word, False)[readings.token_start[reading + 1] - 1]
        left, right = starts[first] - REACH, starts[first + 1] - has_mark[first]
        beside: Array = padded[np.hstack([left[:, None] + steps, right[:, None] + steps])]
        return beside

    def _joins(
        self, searcher: Searcher, found: Readings, costs: Array
    ) -> tuple[Array, Array, Array, Paths]:
        """The runs of chunks that may be one word: their bounds, their texts and the readings."""
        plain, at, texts = self.plain, self.text_at, self.texts
        best = plain.rough.copy()
        np.minimum.at(best, found.text, found.rough + found.channel(costs))
        length = np.diff(plain.glyph_start)
        is_odd = plain.over_tokens(plain.is_unknown & (plain.tokens.token != NUMBER)) > 0
        is_doubtful = ((is_odd & (best > 15)) | ((length <= 3) & (best > 8.5 + length / 2)))[at]
        may_join = self.is_open[:-1] & self.is_open[1:]
        may_join &= np.array([chunk.gap != "\f" for chunk in self.chunks[1:]], bool)
        may_join &= length[at[:-1]] + length[at[1:]] < LONGEST_CHUNK - LONGEST_SPECK
        pairs = np.flatnonzero(may_join)
        triples = np.flatnonzero(may_join[:-1] & may_join[1:] & (length[at[1:-1]] < LONGEST_SPECK))
        triples = triples[
            is_doubtful[triples + 1] & (is_doubtful[triples] | is_doubtful[triples + 2])
        ]
        start, end = np.append(pairs, triples), np.append(pairs + 2, triples + 3)
        forms = [texts[number] for number in at.tolist()]
        runs = [forms[a:b] for a, b in zip(start.tolist(), end.tolist(), strict=True)]
        closed = ["".join(part.rstrip(_FOR_HYPHEN) for part in run[:-1]) + run[-1] for run in runs]
        whole = Readings(self.model, closed, as_they_stand(self.model, closed))
        words, total = (
            np.append(0, np.cumsum(x[at])) for x in (plain.over_tokens(plain.is_word), best)
        )
        is_word = whole.over_tokens(whole.is_unknown) == 0
        is_word &= whole.over_tokens(whole.is_word) < words[end] - words[start]
        is_word |= (end - start == 2) & (is_doubtful[start] | is_doubtful[start + 1])
        is_word |= (end - start == 2) & np.array([run[0][-1] in "-—" for run in runs], bool)
        tokens = np.append(plain.tokens.token, 0).astype(np.int64)
        meeting = (
            tokens[plain.token_start[at[start] + 1] - 1] << 16
            | tokens[plain.token_start[at[end - 1]]]
        )
        is_word |= (end - start == 2) & np.isin(meeting, self.model.arrays["hyphenated"])
        kept = np.flatnonzero(is_word)
        start, end = start[kept], end[kept]
        numbers = self._numbers
        text = np.array(
            [numbers.setdefault(" ".join(runs[run]), len(numbers)) for run in kept.tolist()],
            np.int64,
        )
        self.texts = list(numbers)
        wanted, first = np.unique(text, return_index=True)
        limits = (total[end] - total[start])[first] + JOINING_MARGIN
        return start, end, text, searcher.paths(self.texts, wanted, limits, JOINING)

    def _remember(self, uses: Array, trust: float) -> None:
        """Favour the words that the document uses, given how often it uses each reading.

        A word vouches for itself only as far as `trust`, since a misreading recurs too.
        """
        readings, key = self.readings, self.key_of
        owner = readings.tokens.owner
        is_changed, weight = readings.is_changed[owner], uses[owner] * readings.is_word
        self.intact = np.bincount(key, weight * ~is_changed)[key]
        """For each token, how often the document has it without need of correction."""
        mended = weight * is_changed
        self.mended = np.bincount(key, mended)[key] - mended
        """And how often as the correction of another chunk."""
        others = np.maximum(self.intact - 1, 0)
        count = np.where(is_changed, self.intact, trust * others) + self.mended / 2
        # A rare word gains so much from one use that a faint chance of one must not count.
        count *= np.minimum(count, 1)
        count += self._listed[key] + TAUGHT_COUNT * self.taught
        count *= readings.tokens.token != NUMBER
        gain = np.log1p(count * np.exp(np.minimum(readings.token_cost, 60)) / MEMORY)
        self.boost = (
            MEMORY_WEIGHT * (gain - math.log1p(self.uses.sum() / MEMORY)) * readings.is_word
        )

    def _word_costs(self) -> tuple[Array, Array]:
        """What each reading costs beyond its tokens, and how that differs after a full stop."""
        readings, words = self.readings, self.model.words
        word, shape = readings.tokens.word, readings.tokens.shape
        is_known = word >= 0
        known = words.in_token[word] / STEPS_PER_NAT + self.period.spelling_cost(words, word)
        unknown = (
            self._by_noise(PER_UNKNOWN, BAD_PER_UNKNOWN)
            + readings.tokens.spelling
            - self._novelty * (readings.tokens.token == UNKNOWN_WORD)
        )
        capital = words.capital[word] / 50
        case = np.select(
            [shape == CAPITALS, shape == CAPITALIZED],
            [2.5, -np.log(capital + 0.01)],
            -np.log(1.01 - capital),
        )
        case *= is_known
        cost = (
            (np.where(is_known, known, unknown) + PER_WORD) * readings.is_word + case - self.boost
        )
        is_first = np.diff(np.where(readings.is_word, readings.tokens.owner, -1), prepend=-1) > 0
        opening = np.where(shape == SMALL, 1.0, -case * (shape == CAPITALIZED)) * is_first
        return readings.form + readings.over_tokens(cost), readings.over_tokens(opening)

    def _weigh(self) -> None:
        readings, arcs = self.readings, self.arcs
        self.costs = self.model.confusions.costs(self.rates)
        per_misreading = self._by_noise(PER_MISREADING, BAD_PER_MISREADING)
        self.channel = readings.channel(self.costs) + per_misreading * readings.misreadings
        self.lexical, opening = self._word_costs()
        at_opening = np.maximum(self.opens_sentence, self.opens_line / 2)[self._places]
        lexical = self.lexical[arcs.reading] + opening[arcs.reading] * at_opening[arcs.start]
        cost = self.channel[arcs.reading] + LANGUAGE_WEIGHT * lexical
        tokens = readings.tokens.token
        self.chance = posteriors(self.model, arcs, cost, tokens, readings.token_start)

    def _adapt(self) -> None:
        readings, arcs, table = self.readings, self.arcs, self.model.confusions
        chance = self.chance * self.is_open[self._places][arcs.start]
        uses = np.bincount(arcs.reading, chance, readings.count)
        # A chunk that recurs is one piece of evidence about the noise more than it is many.
        damped = np.minimum(uses, np.sqrt(uses))[readings.move_owner]
        self.seen = np.bincount(readings.moves, uses[readings.move_owner], len(table.kind))
        most = np.zeros(len(table.kind))
        np.maximum.at(most, readings.moves, damped)
        self.confirmed = np.bincount(readings.moves, damped, len(table.kind)) - most
        occasions = table.occasions(readings.glyphs_of(arcs.reading[chance > 0.5]))
        occasions = np.maximum(occasions, self.seen)
        self.rates = table.fit(self.seen, np.maximum(self.confirmed, 0), occasions, self.period.age)
        self.long_s = table.long_s_share(self.seen, occasions)
        self.period = self.period.knowing(self.long_s)
        self._noise = uses @ readings.is_changed / (uses.sum() + 20)
        unknown = uses @ readings.over_tokens(readings.tokens.token == UNKNOWN_WORD)
        self._novelty = min(math.log((unknown + 3) / (0.004 * uses.sum() + 3)), 1.5)
        if len(self._places) == len(self.chunks):
            self._remember(uses, trust=0.7)
