"""Find the passages that are in another language, before anything is learnt from them."""

from collections.abc import Sequence

import numpy as np

from ocr_fix.corrector.chunks import BREAK, Chunk
from ocr_fix.corrector.model.alphabet import Array
from ocr_fix.corrector.model.trained import Model
from ocr_fix.corrector.search.beam import LONGEST_CHUNK
from ocr_fix.corrector.search.readings import Readings, as_they_stand
from ocr_fix.languages.detection import are_archaic, are_foreign


def find_foreign(model: Model, chunks: Sequence[Chunk]) -> Array:
    """Whether each chunk stands in a passage of another language, or of a far older stage."""
    forms = [chunk.plain[:LONGEST_CHUNK].replace(BREAK, "") for chunk in chunks]
    distinct = list(dict.fromkeys(forms))
    plain = Readings(model, distinct, as_they_stand(model, distinct))
    is_listed = (plain.tokens.word >= 0) & (model.words.standing[plain.tokens.word] >= 2)
    listed = dict(zip(distinct, plain.over_tokens(plain.is_word & ~is_listed) == 0, strict=True))
    opens = [chunk.gap == "\f" for chunk in chunks]
    is_other = are_foreign(model.language, forms, opens, listed.__getitem__)
    is_foreign: Array = np.logical_or(is_other, are_archaic(model.language, forms))
    return is_foreign
