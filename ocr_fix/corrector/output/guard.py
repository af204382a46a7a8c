"""The one guard that every edit passes: no word is lost, and no sense is changed unmarked.

An edit is refused, held back as a suggestion, flagged, or let through. See the manual for which.
"""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from operator import attrgetter

from rapidfuzz.distance import Levenshtein

from ocr_fix.corrector.chunks import HYPHENS, canonical_form, words_of
from ocr_fix.corrector.layout.protected_spans import Kept
from ocr_fix.corrector.layout.running_text import Layout
from ocr_fix.corrector.model.alphabet import unaccented
from ocr_fix.corrector.model.trained import Model
from ocr_fix.corrector.model.word_lookup import WordLookup
from ocr_fix.corrector.output.debris import is_debris
from ocr_fix.corrector.output.flags import sense_flags
from ocr_fix.corrector.sightings import Sighting, is_supported
from ocr_fix.edits import Edit, Flag
from ocr_fix.notation import Notation, is_notation

NEARLY_SURE = 0.97
ONLY_SUGGESTED = 0.4
"""The most confidence that an edit is left with, if it is held back."""
MOST_LETTERS_DROPPED = 2
_BROKEN = re.compile(rf"[{HYPHENS}]\s+|\xad")
_ELISION = re.compile(r"\w'\w")
# Any other mark between letters is a broken letter, as in "jr*ii" for "jeu".
_PART = re.compile(r"[^\W_](?:[^\s',-]*[^\W_])?")
_LEGIBLE = re.compile(r"""[(«"£$]*([^\W_]+(?:[-'][^\W_]+)*)'?[.,;:!?…»")]*""")
_NO_VALUE = re.compile(r"\D|0\d+")
_WORD = re.compile(r"[^\W_]+")
# The OCR makes none of these out of dirt: a word in another script, a fraction, a suit.
_IRREPLACEABLE = re.compile(r"[^\W\0-\u036f\ufb00-\ufb06]{2,}|[¼-¾⅐-ↂ♠-♧]")


def _lost_words(before: str, after: str) -> list[str]:
    """The words of which nothing is left."""
    kept = bytearray(len(before))
    for block in Levenshtein.opcodes(unaccented(before).lower(), unaccented(after).lower()):
        if any(map(str.isalnum, after[block.dest_start : block.dest_end])):
            kept[block.src_start : block.src_end] = b"\1" * (block.src_end - block.src_start)
    lost = (part[0] for part in _PART.finditer(before) if 1 not in kept[slice(*part.span())])
    return [word for part in lost for word in _WORD.findall(part)]


def _bare(text: str) -> str:
    return re.sub(r"[^\w']", "", unaccented(text).lower())


def _size(text: str) -> int:
    return sum(map(str.isalnum, text))


def _touched(pieces: Sequence[Kept | Notation], edits: Sequence[Edit]) -> Sequence[Kept | Notation]:
    """Those of the pieces, which are in order, that the edits to a word reach into."""
    first = bisect_right(pieces, edits[0].start, key=attrgetter("end"))
    return pieces[first : bisect_left(pieces, edits[-1].end, key=attrgetter("start"))]


class Guard:
    def __init__(
        self,
        model: Model,
        layout: Layout,
        watch: frozenset[str],
        threshold: float,
        sightings: Sequence[Sighting] = (),
    ) -> None:
        self._sightings = sightings
        self._words, self._layout = WordLookup(model), layout
        self._text, self._chunks = layout.without_furniture, layout.chunks
        self._language, self._watch, self._threshold = model.language, watch, threshold
        self._starts = [chunk.start for chunk in layout.chunks]
        self._judge = cache(self._judged)

    def passed(self, edits: Sequence[Edit], rivals: Iterable[str] = ()) -> list[Edit]:
        """The edits to one word as they may stand, or none. `rivals` are its other readings."""
        if not edits:
            return []
        is_a_word = any(edit.kind == "word" for edit in edits)
        is_shown = is_supported(self._sightings, self._text, edits) if is_a_word else None
        if _touched(self._layout.markup, edits) and not (is_shown and _size(edits[0].after)):
            return []
        if all(edit.kind != "word" and not _size(edit.before + edit.after) for edit in edits):
            return list(edits)
        if edits[0].kind == "furniture":
            return list(edits)
        before, after = self._whole_words(edits)
        if any(after.count(sign) < before.count(sign) for sign in _IRREPLACEABLE.findall(before)):
            return []
        found, lost = self._judge(before, after)
        confidence = edits[0].confidence
        flags = [flag for flag in found if flag != "real-word" or confidence < NEARLY_SURE]
        flags += [flag for rival in rivals for flag in sense_flags(after, rival, self._language)]
        edits = [replace(e, flags=tuple(dict.fromkeys(flags))) if flags else e for e in edits]
        if is_shown is False and self._bears_on_a_rule(found, before, after):
            return self._held(edits)
        # To have seen nothing is no support: a lone figure is what a reader misses most.
        is_shown_otherwise = is_shown and any(edit.after.strip() for edit in edits)
        if self._changes_a_value(edits, before, after) and not is_shown_otherwise:
            return self._held(edits)
        if not lost or is_shown_otherwise:
            return edits
        if any(_size(edit.after) for edit in edits):
            is_sound = any(map(self._words.is_common, lost)) or _ELISION.search(before)
            return self._held(edits) if is_sound else edits
        may_go = len(edits) == 1 and is_debris(self._text, edits[0], self._words)
        sound = "".join(filter(self._words.is_sound, lost))
        is_unseen_dirt = is_shown and 2 * len(sound) < _size(before)
        return edits if may_go or is_unseen_dirt else self._held(edits)

    def _bears_on_a_rule(self, flags: Sequence[Flag], before: str, after: str) -> bool:
        """Whether a change makes or unmakes a number, a negation or the name of a card."""
        cards = self._language.cards
        changed = set(words_of(unaccented(before))) ^ set(words_of(unaccented(after)))
        names = {*cards.ranks, *" ".join(cards.suits.values()).split()}
        is_a_card = any(word in names or word.removesuffix("s") in names for word in changed)
        return is_a_card or "number" in flags or "negation" in flags

    def _held(self, edits: Sequence[Edit]) -> list[Edit]:
        """No threshold is low enough to apply them."""
        confidence = min(edits[0].confidence, ONLY_SUGGESTED)
        if confidence >= self._threshold:
            return []
        return [replace(edit, confidence=confidence) for edit in edits]

    def _changes_a_value(self, edits: Sequence[Edit], before: str, after: str) -> bool:
        """Whether a number or a card goes that is well formed as it stands."""
        language, left = self._language, unaccented(after)
        for start, end, _ in _touched(self._layout.lone_signs, edits):
            sign = self._text[start:end]
            is_a_value = sign in language.notation.cards or not _NO_VALUE.fullmatch(sign)
            if is_a_value and sign not in (_WORD.findall(left) if sign.isdigit() else left):
                return True
        # "un" and "one" are articles and pronouns too.
        words = before.lower().strip(".,;:!?()").split()
        values = (word for word in words if language.vocabulary.values.get(word, 1) != 1)
        return any(word not in left.lower() for word in values)

    def _whole_words(self, edits: Sequence[Edit]) -> tuple[str, str]:
        """The chunks that the edits touch, before and after, as if no line ended in them."""
        start, end = edits[0].start, edits[-1].end
        for chunk in self._chunks[
            max(bisect_right(self._starts, start) - 1, 0) : bisect_left(self._starts, end)
        ]:
            if chunk.end > start:
                start, end = min(start, chunk.start), max(end, chunk.end)
        after, done = "", start
        for edit in edits:
            # Where furniture parts a word, only the hyphen is the join's to take out.
            mended = "\xad" if edit.kind == "join" and not edit.after else edit.after
            after, done = after + self._text[done : edit.start] + mended, edit.end
        before, after = self._text[start:end], after + self._text[done:end]
        return canonical_form(_BROKEN.sub("", before)), canonical_form(_BROKEN.sub("", after))

    def _is_legible(self, run: str) -> bool:
        """Whether it is a number, if damaged, or is made of good words."""
        found = _LEGIBLE.fullmatch(run)
        if not found or 2 * sum(map(str.isdigit, found[1])) >= len(found[1]):
            return bool(found)
        words = _WORD.findall(found[1])
        return all(self._words.is_good(word) or is_notation(word) for word in words)

    def _judged(self, before: str, after: str) -> tuple[list[Flag], list[str]]:
        """The flags of a change, and the words that it deletes."""
        old, new = Counter(words_of(before)), Counter(words_of(after))
        if before.replace("-", "") == after.replace("-", "") and "-" in before + after:
            return list(sense_flags(before, after, self._language)), []
        gone, come = old - new, new - old
        # The commonest misreadings, of a long s or an accent, hide no other word.
        plainly = {unaccented(word).replace("s", "f") for word in come}
        unknown = [word for word in gone if not self._words.is_good(word)]
        damaged = [word for word in unknown if unaccented(word).replace("s", "f") not in plainly]
        # The "n" of "n»êlc" is no negation, and the "ne" of "baron— ne" is none either.
        whole = [run for run in before.split() if self._is_legible(run)]
        is_mended_space = len(whole) < len(before.split()) and _bare(before) == _bare(after)
        legible = after if is_mended_space else " ".join(whole)
        flags = list(sense_flags(legible, after, self._language, damaged))
        if not self._watch.isdisjoint(gone + come):
            flags.append("watched")
        lost = _lost_words(before, after) if _size(after) < _size(before) else []
        if lost or _size(before) - _size(after) > MOST_LETTERS_DROPPED:
            flags.append("deletion")
        elif come and not unknown and "".join(words_of(before)) != "".join(words_of(after)):
            flags.append("real-word")
        return flags, lost
