"""Tell a scanned text from a proofread one, in which a word that looks wrong is the author's."""

import re
from collections.abc import Iterable, Sequence

from ocr_fix.corrector.model.alphabet import unaccented
from ocr_fix.corrector.scoring.confidence import LIKELY
from ocr_fix.corrector.scoring.evidence import Evidence
from ocr_fix.corrector.scoring.proposals import Proposal, Rated, bare_words
from ocr_fix.edits import Edit

WORDS_PER_SIGN = 1000
"""Proofread books show half as many signs as this asks for, and the best scans a few more."""
_GARBLED = re.compile(r"[a-zà-ÿ](?:[A-Z\d]|[^\w\s'’.,;:/\xad-]+(?:[-\xad] ?)?[a-zà-ÿ])")


def _weight(proposal: Proposal, evidence: Evidence) -> float:
    """A garbled word, or a wrong letter that makes no word, is a whole sign. A printer or a typist
    makes the other kinds too."""
    decoder = evidence.decoder
    old, new = (unaccented("".join(bare_words(side))) for side in proposal[2:4])
    is_a_name = proposal.before.istitle() and not decoder.opens_sentence[proposal.start]
    is_no_word = (
        evidence.words["standing"][decoder.text_at[proposal.start : proposal.end]].min() < 2
    )
    if _GARBLED.search(proposal.before) or (is_no_word and new and old != new and not is_a_name):
        return 1
    return 1 / 2 if old != new else 1 / 3


def shows_ocr(evidence: Evidence, rated: Sequence[Rated], by_rule: Iterable[Edit]) -> bool:
    """Whether a stretch has enough likely misreadings. One that recurs counts once."""
    signs = {edit.before: 1.0 for edit in by_rule if edit.confidence >= LIKELY}
    signs |= {one.before: _weight(one, evidence) for one, sure in rated if sure >= LIKELY}
    chunks = evidence.decoder.chunks
    has_printed_lines = sum(bool(chunk.breaks) for chunk in chunks) > 1
    enough = max(1 / 2 if has_printed_lines else 1, len(chunks) / WORDS_PER_SIGN)
    return evidence.decoder.lessons.has_misreadings or sum(signs.values()) >= enough
