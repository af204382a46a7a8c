"""Train the small network that says how well a word fits between its neighbours.

It learns to tell the word that stood there from words drawn by frequency (noise-contrastive
estimation), so its score is the log of how much likelier the context makes the word.
"""

from collections.abc import Callable, Iterable

import numpy as np

from ocr_fix.corrector.chunks import canonical_form
from ocr_fix.corrector.compiled import compiled
from ocr_fix.corrector.model.alphabet import UNKNOWN_WORD, Array, spread
from ocr_fix.corrector.model.network import REACH
from ocr_fix.corrector.model.trained import Model
from ocr_fix.corrector.search.beam import LONGEST_CHUNK
from ocr_fix.corrector.search.readings import Readings, as_they_stand

OWN_ROWS = 16_000
"""So many of the commonest tokens have a vector of their own, besides their class's."""
WIDTH, HIDDEN, GAP_WIDTH, PASSES = 48, 256, 64, 1
BATCH, DRAWN, DRAWN_WEIGHT = 1024, 96, 16
DENSE_RATE, ROW_RATE = 2e-3, 0.25
GARBLED = 0.03
"""The share of neighbours that are hidden, as the OCR's errors will hide them."""


def tokens_as_read(model: Model, texts: Iterable[str]) -> Array:
    """The texts as the decoder would cut them into tokens."""
    numbers: dict[str, int] = {}
    at = np.concatenate(
        [np.array([numbers.setdefault(c, len(numbers)) for c in t.split()], int) for t in texts]
    )
    forms = [canonical_form(chunk)[:LONGEST_CHUNK] for chunk in numbers]
    readings = Readings(model, forms, as_they_stand(model, forms))
    starts = readings.token_start
    stream: Array = readings.tokens.token.astype(np.int32)[spread(starts[at], np.diff(starts)[at])]
    return stream


@compiled
def _look_up(table: Array, rows: Array, tokens: Array, out: Array) -> None:
    for place in range(len(tokens)):
        own, shared = rows[tokens[place], 0], rows[tokens[place], 1]
        for column in range(table.shape[1]):
            out[place, column] = table[own, column] + table[shared, column]


@compiled
def _step_rows(
    table: Array, squares: Array, rows: Array, tokens: Array, slope: Array, rate: float
) -> None:
    """Adagrad, with one rate for each row. Row 0 is no token's own, and stays at zero."""
    for place in range(len(tokens)):
        square = np.float32(0)
        for column in range(table.shape[1]):
            square += slope[place, column] * slope[place, column]
        for side in range(2):
            row = rows[tokens[place], side]
            if row:
                squares[row] += square / table.shape[1]
                size = np.float32(rate / np.sqrt(squares[row]))
                for column in range(table.shape[1]):
                    table[row, column] -= size * slope[place, column]


class _Embedding:
    def __init__(self, rows: Array, width: int, scale: float, noise: np.random.Generator) -> None:
        self.rows = rows
        self.table = noise.standard_normal((rows.max() + 1, width), np.float32) * scale
        self.table[0] = 0
        self._squares = np.full(len(self.table), 0.05, np.float32)

    def of(self, tokens: Array) -> Array:
        out = np.empty((tokens.size, self.table.shape[1]), np.float32)
        _look_up(self.table, self.rows, tokens.ravel(), out)
        return out

    def step(self, tokens: Array, slope: Array, rate: float) -> None:
        slope = slope.reshape(tokens.size, -1)
        _step_rows(self.table, self._squares, self.rows, tokens.ravel(), slope, rate)


class _Layer:
    """Weights that learn by RMSProp."""

    def __init__(self, shape: tuple[int, ...], scale: float, noise: np.random.Generator) -> None:
        self.weights = noise.standard_normal(shape, np.float32) * scale
        self._squares: Array | None = None

    def step(self, slope: Array, rate: float) -> None:
        squares = slope * slope
        self._squares = squares if self._squares is None else 0.98 * self._squares + 0.02 * squares
        self.weights -= rate * slope / (np.sqrt(self._squares) + 1e-6)


def _sigmoid(odds: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(0.5 * odds)
    return chances


def _packed(name: str, table: Array) -> dict[str, Array]:
    scale = np.abs(table).max(axis=1, keepdims=True) / 31 + 1e-9
    return {name: np.rint(table / scale).astype(np.int8), f"{name}_scale": scale}


def train_network(
    model: Model, stream: Array, passes: int, say: Callable[[str], None]
) -> dict[str, Array]:
    noise = np.random.default_rng(1)
    tokens, classes = np.arange(len(model.grammar.class_of)), model.grammar.class_of.astype(int)
    rows = np.stack([np.where(tokens < OWN_ROWS, tokens + classes.max() + 2, 0), classes + 1], 1)
    around, middle = _Embedding(rows, WIDTH, 0.1, noise), _Embedding(rows, GAP_WIDTH, 0.02, noise)
    first = _Layer((2 * REACH * WIDTH, HIDDEN), 0.1, noise)
    bias, second = _Layer((HIDDEN,), 0, noise), _Layer((HIDDEN, GAP_WIDTH), 0.05, noise)
    offsets = np.delete(np.arange(-REACH, REACH + 1), REACH)
    order = noise.permutation(len(stream) - 2 * REACH).astype(np.int32) + REACH
    steps, gain = max(passes * len(order) // BATCH, 1), 0.0
    for step in range(steps):
        places = order.take(np.arange(step * BATCH, (step + 1) * BATCH), mode="wrap")
        seen, true = stream[places[:, None] + offsets], stream[places]
        seen[noise.random(seen.shape) < GARBLED] = UNKNOWN_WORD
        drawn = stream[noise.integers(len(stream), size=DRAWN)]
        given = around.of(seen).reshape(BATCH, -1)
        hidden = np.maximum(given @ first.weights + bias.weights, 0)
        gap = hidden @ second.weights
        right, wrong = middle.of(true), middle.of(drawn)
        fit, shift = (gap * right).sum(axis=1, keepdims=True), float(np.log(DRAWN_WEIGHT))
        by_right = _sigmoid(fit - shift) - 1
        by_wrong = _sigmoid(gap @ wrong.T - shift) * (DRAWN_WEIGHT / DRAWN)
        by_gap = by_right * right + by_wrong @ wrong
        by_hidden = (by_gap @ second.weights.T) * (hidden > 0)
        pace = min(step / 200 + 0.01, 1, 1.5 * (1 - step / steps))
        around.step(seen, by_hidden @ first.weights.T, ROW_RATE * pace)
        middle.step(true, by_right * gap, 0.3 * ROW_RATE * pace)
        middle.step(drawn, by_wrong.T @ gap, 0.3 * ROW_RATE * pace)
        second.step(hidden.T @ by_gap, DENSE_RATE * pace)
        first.step(given.T @ by_hidden, DENSE_RATE * pace)
        bias.step(by_hidden.sum(axis=0), DENSE_RATE * pace)
        gain += 0.01 * (float(fit.mean()) - gain)
        if step % 1000 == 999:
            say(f"Step {step + 1} of {steps}: context is worth {gain:.2f} nats a token")
    arrays = _packed("around", around.table) | _packed("middle", middle.table)
    arrays |= {"first": first.weights, "bias": bias.weights, "second": second.weights}
    return {f"network.{name}": array for name, array in (arrays | {"rows": rows}).items()}
