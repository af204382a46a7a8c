"""Damage clean books as OCR would, to show the gate kinds of noise that the pairs lack."""

import random
import re
import textwrap
from collections import defaultdict
from collections.abc import Callable, Container
from functools import cache

from ocr_fix.corrector.model.confusions import Rates
from ocr_fix.languages import Language
from ocr_fix.training import glyphs
from ocr_fix.training.data import Passage
from ocr_fix.training.recipe import Recipe

LINE = 55
LIGHT = 0.1
"""A level of noise at which one or two words in a hundred are wrong."""
_DIRT = "aeilnrstuxAEILPRT1247|._-'*:"
_WIDE_LETTERS, _STROKES = "abdghkmnpquvwy", "''--^*`°ilrt17>)]"
_WORD = re.compile(r"[^\W\d_]+")
_LONG_WORD = re.compile(r"^([^\W\d_]{2,}?[aeiou])(?=[^\W\d_aeiou][aeiou]\w)")


def _varied(table: Rates, level: float, spread: float, most: float, chance: random.Random) -> Rates:
    return {
        pair: min(level * rate * chance.lognormvariate(-(spread**2) / 4, spread), most)
        for pair, rate in sorted(table.items())
        if any(pair)
    }


def imagined_reader(
    language: Language, learnt: list[Rates], level: float, *, is_old: bool, chance: random.Random
) -> Rates:
    """The confusions of one scan: a few are far commoner than in any table, most are rarer."""
    broken, alike = chance.choice((1, 1, 4, 10)), glyphs.look_alikes(language)
    table = glyphs.anything(language) | {
        pair: broken * x for pair, x in glyphs.broken_letters().items()
    }
    table |= {pair: x for pair, x in alike.items() if " " not in pair[1][1:]}
    if chance.random() < 0.4:
        table = {pair: rate / 10 for pair, rate in table.items()} | chance.choice(learnt)
    rates = _varied(table, level, chance.choice((1, 1.7)), 0.3, chance)
    # Worn type has one or two faults all through the book.
    worn = [pair for pair, rate in alike.items() if rate > 1e-3 and pair[0].islower()]
    for pair in chance.sample(worn, chance.randrange(5)):
        rates[pair] = min(level * chance.uniform(0.02, 0.25), 0.3)
    # And some that no table lists: a letter falls into a glyph and a stray stroke.
    for letter in chance.sample(_WIDE_LETTERS, chance.choice((0, 0, 1, 2))):
        glyph = chance.choice(
            [letter, *(x for meant, x in alike if meant == letter and len(x) == 1)]
        )
        rates[letter, glyph + chance.choice(_STROKES)] = min(chance.uniform(0.03, 0.3), 2 * level)
    rates[" ", "-"] = level * chance.choice((2e-4, 2e-4, 1e-2))
    rates[" ", ""] = level * chance.choice((1e-3, 5e-3, 3e-2))
    rates["", " "] = level * chance.choice((3e-4, 3e-3))
    # Accents are the first thing to go.
    accents = glyphs.lost_accents(language)
    rates |= _varied(accents, level * chance.choice((0.1, 1)), 1, 0.3, chance)
    if is_old and chance.random() < 0.8:
        rates |= _varied(glyphs.long_s(), 1, 1, 0.5, chance) | {("s", "f"): 0.85}
    elif level > LIGHT and chance.random() < 0.25:
        rates |= _varied(accents, chance.choice((1, 8)), 0.3, 0.9, chance)
        rates |= _varied(glyphs.unknown_accents(language), 1.5, 1.3, 0.5, chance)
    return rates


def _changer(rates: Rates, chance: random.Random) -> Callable[[str, float], str]:
    """A function that makes these changes to a word, the rare ones `times` as often."""
    ways = defaultdict(list)
    for (meant, read), rate in rates.items():
        ways[meant].append((read, rate))
    totals = {meant: sum(rate for _, rate in found) for meant, found in ways.items()}

    def changed(word: str, times: float) -> str:
        # The long s was never set at the end of a word.
        finals = {match.start() for match in re.finditer(r"s\b", word)}
        pieces, place = [], 0
        while place < len(word):
            read, step = word[place], 1
            for meant in (word[place : place + 2], word[place], ""):
                total = totals.get(meant, 0)
                if total and chance.random() < (total if total > 0.2 else min(total * times, 0.45)):
                    [drawn] = chance.choices(*zip(*ways[meant], strict=True))
                    if place not in finals or total < 0.2:
                        read, step = drawn, len(meant)
                    break
            pieces.append(read)
            place += step
        return "".join(pieces)

    return changed


def antiquated(paragraphs: list[str], recipe: Recipe, chance: random.Random) -> list[str]:
    """In a spelling older than any of the clean books have. A word is always spelt alike."""
    rates = _varied(recipe.old_accents, 2, 0.8, 0.8, chance)
    often = chance.choice((1, 5, 20))
    for pair, rate in recipe.old_letters.items():
        rates[pair] = min(rate * (often if rate >= 0.01 and pair[0][1:2] != pair[0][0] else 1), 0.9)
    changed = _changer(rates, chance)
    respelt = cache(lambda word: changed(word, 1))
    return [_WORD.sub(lambda word: respelt(word[0]), paragraph) for paragraph in paragraphs]


def _in_lines(paragraph: str, hyphens: str, dirt: float, chance: random.Random) -> str:
    """With words broken at the ends of lines, and specks in the margins."""

    def speck() -> str:
        return "".join(chance.choices(_DIRT, k=chance.choice((1, 1, 2, 3))))

    lines = textwrap.wrap(paragraph, LINE, break_on_hyphens=False) or [""]
    for number in range(len(lines)):
        if number + 1 < len(lines) and (head := _LONG_WORD.match(lines[number + 1])):
            lines[number] += f" {head[0]}{chance.choice(hyphens).strip()}"
            lines[number + 1] = lines[number + 1][head.end() :]
        if chance.random() < dirt:
            lines[number] = " ".join([speck(), lines[number]][:: chance.choice((1, -1))])
    if chance.random() < dirt:
        lines += ["", " ".join(speck() for _ in range(chance.randrange(1, 7)))]
    return "\n".join(lines)


def _snapper(
    paragraphs: list[str], rates: Rates, dictionary: Container[str], chance: random.Random
) -> Callable[[str], str]:
    """An engine that has a dictionary makes another word of a word, and the same one each time."""
    zeal = chance.choice((0, 10, 40))
    likely = [
        (pair, rate) for pair, rate in rates.items() if rate > 3e-4 and "".join(pair).isalpha()
    ]
    habits = {}
    for word in dict.fromkeys(_WORD.findall(" ".join(paragraphs)) if zeal else ()):
        for (meant, read), rate in likely if len(word) > 3 else ():
            other = word.replace(meant, read, 1) if meant else word
            if other != word and other in dictionary and chance.random() < min(zeal * rate, 0.5):
                habits[word] = other, chance.uniform(0.1, 0.7)

    def snapped(word: re.Match[str]) -> str:
        other, share = habits.get(word[0], ("", 0))
        return other if share and chance.random() < share else word[0]

    return lambda text: _WORD.sub(snapped, text)


def misread(
    paragraphs: list[str], rates: Rates, dictionary: Container[str], chance: random.Random
) -> list[Passage]:
    changed, snapped = _changer(rates, chance), _snapper(paragraphs, rates, dictionary, chance)
    patchy, dirt = chance.choice((0.5, 1, 1.4)), chance.choice((0, 0, 0.005, 0.03))
    hyphens = chance.choice(("", "", "-", "-" * 20 + " .", "-" * 5 + " ", "----———= ."))
    passages = []
    for paragraph in paragraphs:
        # Damage comes in patches.
        words = re.findall(r"\S+\s*", snapped(paragraph))
        ocr = "".join(changed(w, chance.lognormvariate(-(patchy**2) / 2, patchy)) for w in words)
        ocr = _in_lines(ocr, hyphens, dirt, chance) if hyphens else ocr
        passages.append(Passage(ocr, paragraph))
    return passages
