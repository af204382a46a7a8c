"""Count what the OCR made of the print, where both are known."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from rapidfuzz.distance import Levenshtein

from ocr_fix.corrector.chunks import BREAK, cut
from ocr_fix.corrector.model.alphabet import alphabet_of
from ocr_fix.corrector.model.confusions import LONGEST_SIDE, SPECK, Rates
from ocr_fix.languages import Language

FULL_WEIGHT = 60_000
"""A longer document counts for no more than one of this many characters."""
_SPACE_AT_MARK = re.compile(r" (?=[,.;:!?»)](?![^\W_]))|(?<=«) |(?<=\w') ")
_HYPHENATED = re.compile(rf"([^\W\d_]+)[-{BREAK}]([^\W\d_]+)")


def _comparable(text: str, is_word: Callable[[str], bool], language: Language) -> str:
    """The text without what is a matter of layout."""

    def rejoin(match: re.Match[str]) -> str:
        whole = match[1] + match[2]
        return whole if is_word(whole.lower()) else f"{match[1]}-{match[2]}"

    text = _HYPHENATED.sub(rejoin, " ".join(chunk.plain for chunk in cut(text, language)))
    text = _SPACE_AT_MARK.sub("", text.replace(BREAK, ""))
    alphabet = alphabet_of(language)
    return alphabet.decode(alphabet.encode([text])[0])


def _differences(truth: str, ocr: str) -> Iterator[tuple[str, str]]:
    """Each stretch that differs, where the text on both sides of it agrees."""
    blocks = [b for b in Levenshtein.opcodes(truth, ocr, score_hint=64) if b.tag == "equal"]
    for left, right in zip(blocks, blocks[1:], strict=False):  # noqa: RUF007
        if left.src_end - left.src_start + right.src_end - right.src_start < 4:
            continue
        meant, read = truth[left.src_end : right.src_start], ocr[left.dest_end : right.dest_start]
        around = truth[left.src_end - 1] + truth[right.src_start]
        if not read and meant[0] == " " == around[1] and len(meant) == 2:
            yield meant[::-1], read
        elif not meant and read[1:] == " " and not read[0].isalnum() and around.isalpha():
            yield meant, read
        elif not meant and read != " " and " " in (read[0], read[-1]) and " " in around:
            if len(read) <= 6 and any(map(str.isalnum, read)):
                yield SPECK
        elif len(meant) == len(read) == 2:
            yield from zip(meant, read, strict=True)
            yield meant, read
        elif max(len(meant), len(read)) <= LONGEST_SIDE and (
            (meant + read).strip() or around.isalnum()
        ):
            yield meant, read


def _is_useful(meant: str, read: str) -> bool:
    """Whether it can change a word. Marks read for marks are left as they are."""
    if not read and meant[1:] in (" ", "'") and meant[0].isalpha():
        return True  # a little word lost whole
    if meant in ("", "-") and read[1:] == " " and not read[0].isalnum():
        return True  # a hyphen at the end of a line, misread
    if meant == "oe" and not read:
        return True  # one glyph in print
    if meant == read or (" " in meant + read and max(len(meant), len(read)) > 1):
        return False
    if not meant or not read:
        return len(meant + read) == 1 and (not meant or meant.isalpha() or meant in " '-")
    return any(map(str.isalnum, meant + read)) or meant in (" ", "'", "-")


def confusion_rates(
    documents: Iterable[Iterable[tuple[str, str]]],
    is_word: Callable[[str], bool],
    language: Language,
) -> Rates:
    """The rate of each confusion, in documents of passages as scanned and as they should be."""
    weighted: dict[tuple[str, str], float] = {}
    seen: Counter[tuple[str, str]] = Counter()
    truths = []
    for passages in documents:
        pairs = [[_comparable(side, is_word, language) for side in pair[::-1]] for pair in passages]
        whole = " ".join(truth for truth, _ in pairs)
        weight = min(1, FULL_WEIGHT / (len(whole) + 1))
        truths.append((whole, weight))
        found = Counter(confusion for pair in pairs for confusion in _differences(*pair))
        seen.update(found)
        for confusion, count in found.items():
            weighted[confusion] = weighted.get(confusion, 0) + weight * count
    kept = {
        pair: count
        for pair, count in seen.items()
        if pair == SPECK or (_is_useful(*pair) and count >= max(map(len, pair)))
    }
    occasions = {
        meant: sum(weight * truth.count(meant) for truth, weight in truths)
        for meant in {meant for meant, _ in kept}
    }
    return {
        pair: weighted[pair] * (1 - 0.6 / count) / (occasions[pair[0]] + 30)
        for pair, count in kept.items()
    }
