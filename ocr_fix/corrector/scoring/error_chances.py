"""The chance that each word is wrong, once the gate has had its say."""

from collections.abc import Sequence

import numpy as np

from ocr_fix.corrector.model.alphabet import KIND_OF, Array, Columns, owners_of
from ocr_fix.corrector.scoring.evidence import Evidence
from ocr_fix.corrector.scoring.gate import confidences
from ocr_fix.corrector.scoring.proposals import Proposal

UNKNOWN_WORD = 0.2
"""The chance for a word that the lexicon lacks, by a model that has no trees for doubts."""


def place_facts(evidence: Evidence) -> Columns:
    """A column for each fact, with a row for each chunk as it stands."""
    decoder, context = evidence.decoder, evidence.context
    readings, arcs, at = decoder.readings, decoder.arcs, decoder.text_at
    start = np.arange(len(at))
    columns = {name: values[at] for name, values in evidence.words.items()}
    columns |= evidence.surroundings(start, start + 1)
    fit = evidence.standing_fit
    surprise, next_surprise = context.surprise()
    echo, taught_echo = context.echo(start, start + 1, at, at)
    is_other = readings.is_changed[arcs.reading]
    nearest = np.full(len(at), 40.0)
    gap = (decoder.channel + readings.rough)[arcs.reading] - readings.rough[at][arcs.start]
    np.minimum.at(nearest, arcs.start[is_other], gap[is_other])
    kinds = np.zeros((readings.count, KIND_OF.max() + 1))
    np.add.at(kinds, (owners_of(readings.glyph_start), KIND_OF[readings.glyphs]), 1)
    taught = [decoder.lessons.times(text, text) for text in decoder.texts[: decoder.plain.count]]
    columns |= {f"glyphs_{kind}": counts[at] for kind, counts in enumerate(kinds.T)}
    return columns | {
        "changes": np.log(np.maximum(1 - evidence.stands, 1e-9)),
        "fit": fit,
        "last_fit": np.append(0, fit[:-1]),
        "next_fit": np.append(fit[1:], 0),
        "surprise": surprise,
        "next_surprise": next_surprise,
        "echo": echo,
        "taught_echo": taught_echo,
        "taught_right": np.array([right for right, _ in taught])[at],
        "taught_wrong": np.array([wrong for _, wrong in taught])[at],
        "nearest_other": nearest,
        "is_broken": np.array([bool(chunk.breaks) for chunk in decoder.chunks]),
    }


def gate_facts(size: int, proposals: Sequence[Proposal], sureness: Array) -> Columns:
    """What the gate thought of the changes to each chunk, and to its neighbours."""
    best, total, removal = np.zeros((3, size + 2))
    for proposal, confidence in zip(proposals, sureness.tolist(), strict=True):
        for place in range(proposal.start + 1, proposal.end + 1):
            best[place], total[place] = max(best[place], confidence), total[place] + confidence
            if not any(map(str.isalnum, proposal.after)):
                removal[place] += confidence
    return {
        "best_change": best[1:-1],
        "all_changes": total[1:-1],
        "removal": removal[1:-1],
        "last_change": best[:-2],
        "next_change": best[2:],
    }


def chances_if_left(evidence: Evidence, proposals: Sequence[Proposal], sureness: Array) -> Array:
    """For each chunk, the chance that it is wrong as it stands."""
    decoder = evidence.decoder
    gate = gate_facts(len(decoder.chunks), proposals, sureness)
    if trees := decoder.model.section("doubt"):
        chances = confidences(trees, place_facts(evidence) | gate)
    else:
        chances = UNKNOWN_WORD * (evidence.words["unknown"][decoder.text_at] > 0)
        chances = 1 - (1 - chances) * (1 - np.clip(1 - evidence.stands, 0, 1) / 2)
    found: Array = np.maximum(chances, gate["best_change"]) * decoder.is_open
    return found
