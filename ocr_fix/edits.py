"""What a correction is made of: edits on spans of the text as it was given."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

EditKind = Literal["word", "join", "spacing", "furniture", "spelling"]
"""A misread word; a word broken across lines or pages; space around punctuation;
a running head or page number taken out; an old spelling modernized."""

Flag = Literal["number", "negation", "watched", "deletion", "real-word"]
"""Why an edit needs a reviewer: it touches a number, a negation or a watched word; it takes out
letters or figures as debris; or it replaces a good word without being nearly sure."""


@dataclass(frozen=True, slots=True)
class Edit:
    """Replace ``text[start:end]``, which reads `before`, by `after`."""

    start: int
    end: int
    before: str
    after: str
    confidence: float
    kind: EditKind = "word"
    flags: tuple[Flag, ...] = ()


@dataclass(frozen=True, slots=True)
class Result:
    """A text and the edits, in order and never overlapping, that made it from the input.

    `suggestions` were too doubtful to apply. They overlap neither each other nor `edits`.
    """

    text: str
    edits: tuple[Edit, ...]
    suggestions: tuple[Edit, ...] = ()
    warnings: tuple[str, ...] = ()


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits, given in order, to the text that their offsets refer to.

    >>> apply_edits("les caries", [Edit(4, 10, "caries", "cartes", 0.99)])
    'les cartes'
    """
    pieces = []
    done = 0
    for edit in edits:
        if edit.start < done or text[edit.start : edit.end] != edit.before:
            raise ValueError(f"the edit of {edit.before!r} at {edit.start} does not fit this text")
        pieces += [text[done : edit.start], edit.after]
        done = edit.end
    return "".join([*pieces, text[done:]])
