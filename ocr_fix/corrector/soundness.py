"""Tell a scanned text from a proofread one, in which a word that looks wrong is the author's."""

from collections.abc import Iterable, Sequence

from ocr_fix.corrector.alphabet import unaccented
from ocr_fix.corrector.doubts import Rated
from ocr_fix.corrector.evidence import Evidence
from ocr_fix.corrector.proposals import Proposal, bare_words
from ocr_fix.edits import Edit

LIKELY = 0.5
WORDS_PER_SIGN = 1000
"""Proofread books show half as many signs as this asks for, and the best scans a few more."""


def _weight(proposal: Proposal, evidence: Evidence) -> float:
    """A wrong letter that makes no word is a whole sign. A printer or a typist makes the others."""
    decoder = evidence.decoder
    texts = decoder.text_at[proposal.start : proposal.end]
    is_a_name = proposal.before.istitle() and not decoder.opens_sentence[proposal.start]
    old, new = (unaccented("".join(bare_words(side))) for side in proposal[2:4])
    is_misread = evidence.words["unknown"][texts].any() and new and old != new
    return 1 if is_misread and not is_a_name else 0.5 if old != new else 0.34


def shows_ocr(evidence: Evidence, rated: Sequence[Rated], by_rule: Iterable[Edit]) -> bool:
    """Whether a stretch has enough likely misreadings. One that recurs counts once."""
    signs = {edit.before: 1.0 for edit in by_rule if edit.confidence >= LIKELY}
    signs |= {one.before: _weight(one, evidence) for one, sure in rated if sure >= LIKELY}
    decoder = evidence.decoder
    return decoder.lessons.has_misreadings or sum(signs.values()) >= max(
        1, len(decoder.chunks) / WORDS_PER_SIGN
    )
