"""Weigh every reading of every chunk in its context: forward-backward under the trigram model."""

import math
from typing import NamedTuple

import numpy as np

from ocr_fix.corrector.compiled import compiled, inner
from ocr_fix.corrector.model.alphabet import STOP, Array
from ocr_fix.corrector.model.trained import Grammar, Model, Ngrams
from ocr_fix.corrector.model.trie import STEPS_PER_NAT

STATES = 10
"""How many two-token histories are kept between one chunk and the next."""
BEAM = 15.0
LANGUAGE_WEIGHT = 0.9
GRAMMAR_IN_BACKOFF, GRAMMAR_IN_WHOLE = 0.8, 0.2
"""The grammar's share: of what the word n-grams leave over, and then of the whole."""
_CHANCE = np.exp(-np.arange(256) / STEPS_PER_NAT)


class Arcs(NamedTuple):
    """Readings at their places in the text, in the order of `end`."""

    start: Array
    end: Array
    reading: Array


class _Room(NamedTuple):
    history: Array
    """For each state: the last token, then the place of the last two among the pairs of words
    and among the pairs of classes, or -1."""
    forward: Array
    backward: Array
    size: Array
    edge: Array
    """From a state, to a state, along an arc."""
    edge_cost: Array


@inner
def _find(tokens: Array, low: int, high: int, token: int) -> int:
    end = high
    while low < high:
        middle = (low + high) >> 1
        if tokens[middle] < token:
            low = middle + 1
        else:
            high = middle
    return low if low < end and tokens[low] == token else -1


@inner
def _predict(ngrams: Ngrams, last: int, pair: int, token: int, base: float) -> tuple[float, int]:
    """The chance of a token after a history, and the pair that it makes with the last."""
    chance = base * _CHANCE[ngrams.single_left[last]]
    new = _find(ngrams.pair_token, ngrams.pair_start[last], ngrams.pair_start[last + 1], token)
    if new >= 0:
        chance += _CHANCE[ngrams.pair[new]]
    if pair >= 0:
        chance *= _CHANCE[ngrams.pair_left[pair]]
        if new >= 0:
            low, high = ngrams.triple_start[pair], ngrams.triple_start[pair + 1]
            triple = _find(ngrams.triple_token, low, high, token)
            if triple >= 0:
                chance += _CHANCE[ngrams.triple[triple]]
    return chance, new


@inner
def _mix(
    ngrams: Ngrams, grammar: Grammar, last: int, pair: int, classes: int, token: int
) -> tuple[float, int, int]:
    before, kind = int(grammar.class_of[last]), int(grammar.class_of[token])
    base = 1.0 * grammar.ngrams.single[kind]
    general, classes = _predict(grammar.ngrams, before, classes, kind, base)
    general *= grammar.in_class[token]
    base = GRAMMAR_IN_BACKOFF * general + (1 - GRAMMAR_IN_BACKOFF) * ngrams.single[token]
    chance, pair = _predict(ngrams, last, pair, token, base)
    return GRAMMAR_IN_WHOLE * general + (1 - GRAMMAR_IN_WHOLE) * chance, pair, classes


@inner
def _either(first: float, second: float) -> float:
    if first > second:
        first, second = second, first
    return first if second - first > 20 else first - math.log1p(math.exp(first - second))


@inner
def _prune(room: _Room, place: int, first_edge: int, edges: int) -> int:
    """Keep the best states at a place, and the edges into them. Returns how many edges are left."""
    spare = len(room.size) * STATES
    least = kept = 0
    while kept < STATES:
        best = -1
        for state in range(spare, spare + room.size[place]):
            if room.backward[state] < 0 and (best < 0 or room.forward[state] < room.forward[best]):
                best = state
        least = least if kept else best
        if best < 0 or room.forward[best] > room.forward[least] + BEAM:
            break
        new = place * STATES + kept
        for field in range(3):
            room.history[new, field] = room.history[best, field]
        room.forward[new], room.backward[best] = room.forward[best], new
        kept += 1
    room.size[place] = kept
    left = first_edge
    for edge in range(first_edge, edges):
        target = room.backward[room.edge[edge, 1]]
        if target >= 0:
            room.edge[left, 0], room.edge[left, 2] = room.edge[edge, 0], room.edge[edge, 2]
            room.edge[left, 1], room.edge_cost[left] = target, room.edge_cost[edge]
            left += 1
    return left


@compiled
def _weigh(
    ngrams: Ngrams,
    grammar: Grammar,
    arcs: Arcs,
    cost: Array,
    tokens: Array,
    starts: Array,
    room: _Room,
    out: Array,
) -> None:
    # The states of the place in hand are gathered past the end of the others. Until they are
    # pruned, `backward` holds where each has been moved to.
    places = len(room.size) - 1
    spare, edges, arc = (places + 1) * STATES, 0, 0
    room.size[0], room.history[0, 0], room.history[0, 1], room.history[0, 2] = 1, STOP, -1, -1
    for place in range(1, places + 1):
        first_edge = edges
        while arc < len(cost) and arcs.end[arc] == place:
            reading, first = arcs.reading[arc], arcs.start[arc] * STATES
            for state in range(first, first + room.size[arcs.start[arc]]):
                last, pair, chance = room.history[state, 0], room.history[state, 1], 1.0
                classes = room.history[state, 2]
                for at in range(starts[reading], starts[reading + 1]):
                    factor, pair, classes = _mix(ngrams, grammar, last, pair, classes, tokens[at])
                    chance, last = chance * factor, tokens[at]
                step = cost[arc] - LANGUAGE_WEIGHT * math.log(chance + 1e-300)
                target, end = spare, spare + room.size[place]
                while target < end and (
                    room.history[target, 0] != last
                    or room.history[target, 1] != pair
                    or room.history[target, 2] != classes
                ):
                    target += 1
                if target == end:
                    room.size[place] += 1
                    room.history[target, 0], room.history[target, 1] = last, pair
                    room.history[target, 2] = classes
                    room.forward[target], room.backward[target] = np.inf, -1
                room.forward[target] = _either(room.forward[target], room.forward[state] + step)
                room.edge[edges, 0], room.edge[edges, 1], room.edge[edges, 2] = state, target, arc
                room.edge_cost[edges] = step
                edges += 1
            arc += 1
        edges = _prune(room, place, first_edge, edges)
    total = np.inf
    for state in range(places * STATES, places * STATES + room.size[places]):
        total, room.backward[state] = _either(total, room.forward[state]), 0.0
    for edge in range(edges - 1, -1, -1):
        state, onward = room.edge[edge, 0], room.edge_cost[edge] + room.backward[room.edge[edge, 1]]
        if onward < np.inf:
            room.backward[state] = _either(room.backward[state], onward)
            out[room.edge[edge, 2]] += math.exp(total - room.forward[state] - onward)


@compiled
def _follow(ngrams: Ngrams, grammar: Grammar, tokens: Array, out: Array) -> None:
    last, pair, classes = STOP, -1, -1
    for at in range(len(tokens)):
        chance, pair, classes = _mix(ngrams, grammar, last, pair, classes, tokens[at])
        out[at], last = -math.log(chance + 1e-300), tokens[at]


def surprises(model: Model, tokens: Array) -> Array:
    """The cost of each token, after those before it."""
    out = np.zeros(len(tokens))
    _follow(model.ngrams, model.grammar, tokens, out)
    return out


def posteriors(model: Model, arcs: Arcs, cost: Array, tokens: Array, starts: Array) -> Array:
    """The chance that each arc is on the true path. `cost` leaves out the language model's part."""
    places = int(arcs.end[-1]) + 1
    states = (places + int(np.bincount(arcs.end).max())) * STATES
    edges = len(cost) * STATES
    room = _Room(
        np.zeros((states, 3), np.int64),
        np.zeros(states),
        np.full(states, np.inf),
        np.zeros(places, np.int64),
        np.empty((edges, 3), np.int32),
        np.empty(edges),
    )
    out = np.zeros(len(cost))
    _weigh(model.ngrams, model.grammar, arcs, cost, tokens, starts, room, out)
    return out
