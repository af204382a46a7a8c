"""Damage clean books as OCR would, to show the gate kinds of noise that the pairs lack."""

import random
import re
from collections import defaultdict

from ocr_fix.training import glyphs
from ocr_fix.training.data import Passage
from ocr_fix.training.glyphs import Rates


def imagined_reader(learnt: list[Rates], *, is_old: bool, chance: random.Random) -> Rates:
    """The confusions of one scan: a few are far commoner than in any table, most are rarer."""
    level = chance.choice((0.03, 0.1, 0.3, 0.6, 1.0, 1.5))
    table = glyphs.anything() | glyphs.broken_letters() | glyphs.look_alikes()
    if chance.random() < 0.5:
        table = {pair: rate / 10 for pair, rate in table.items()} | chance.choice(learnt)
    rates = {
        pair: min(level * rate * chance.lognormvariate(-0.7, 1.7), 0.3)
        for pair, rate in sorted(table.items())
        if any(pair)
    }
    # Worn type has one or two faults all through the book.
    worn = [
        pair for pair, rate in glyphs.look_alikes().items() if rate > 1e-3 and pair[0].islower()
    ]
    for pair in chance.sample(worn, chance.randrange(5)):
        rates[pair] = min(level * chance.uniform(0.02, 0.25), 0.3)
    if is_old and chance.random() < 0.7:
        rates |= {
            pair: min(rate * (4 if pair == ("s", "f") else chance.lognormvariate(0, 1)), 0.9)
            for pair, rate in glyphs.long_s().items()
        }
    return rates


def misread(paragraphs: list[str], rates: Rates, chance: random.Random) -> list[Passage]:
    ways = defaultdict(list)
    for (meant, read), rate in rates.items():
        ways[meant].append((read, rate))
    totals = {meant: sum(rate for _, rate in found) for meant, found in ways.items()}

    def damaged(text: str) -> str:
        # The long s was never set at the end of a word.
        finals = {match.start() for match in re.finditer(r"s\b", text)}
        pieces, place = [], 0
        while place < len(text):
            read, step = text[place], 1
            for meant in (text[place : place + 2], text[place], ""):
                if meant in totals and chance.random() < totals[meant]:
                    [drawn] = chance.choices(*zip(*ways[meant], strict=True))
                    if place not in finals or totals[meant] < 0.2:
                        read, step = drawn, len(meant)
                    break
            pieces.append(read)
            place += step
        return "".join(pieces)

    return [Passage(damaged(paragraph), paragraph) for paragraph in paragraphs]
