"""Mend the long s in names that the lexicon lacks, by their letters alone.

The decoder trusts a name that recurs, but a name is misread alike every time.
"""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np

from ocr_fix.corrector.model.alphabet import UNKNOWN_NAME
from ocr_fix.corrector.scoring.proposals import Proposal
from ocr_fix.corrector.search.decoder import Decoder
from ocr_fix.corrector.search.readings import Readings, as_they_stand

LEAST_SHARE = 0.15
"""Of a document's s, those read as f."""
LEAST_GAIN, MOST_F, CONFIDENCE = 5.0, 4, 0.7
_F = re.compile(r"f(?=[^\W\d_])")


def _forms(text: str) -> list[str]:
    head, *parts = _F.split(text, MOST_F)
    choices = product("fs", repeat=len(parts))
    return [head + "".join(map(str.__add__, letters, parts)) for letters in choices]


def long_s_proposals(decoder: Decoder) -> Iterator[Proposal]:
    if decoder.long_s < LEAST_SHARE:
        return
    plain, mended = decoder.plain, {}
    for number in np.flatnonzero(plain.over_tokens(plain.tokens.token == UNKNOWN_NAME)).tolist():
        if len(forms := _forms(decoder.texts[number])) > 1:
            cost = Readings(decoder.model, forms, as_they_stand(decoder.model, forms)).rough
            if cost[0] - cost.min() >= LEAST_GAIN:
                mended[number] = forms[int(cost.argmin())]
    for place, number in enumerate(decoder.text_at.tolist()):
        if number in mended and decoder.is_open[place] and not decoder.chunks[place].breaks:
            yield Proposal(place, place + 1, decoder.texts[number], mended[number], -1, CONFIDENCE)
