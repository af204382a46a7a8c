"""Run the corrector over a printing before it is compared. This alone needs NumPy."""

from collections.abc import Callable, Sequence

from ocr_fix.edits import Edit
from ocr_fix.formats import Document
from ocr_fix.languages import AUTO
from ocr_fix.languages.detection import meant
from ocr_fix.shape import shape_of
from ocr_fix.stretches import blanked
from rules.apparatus.corrections import corrected
from rules.editing.drafting.pages import Pages
from rules.edition.collation.transcript import Transcript, letters_of, word_spans
from rules.edition.collation.variant_kinds import Judge


def corrected_transcript(
    raw: str,
    document: Document | None = None,
    progress: Callable[[float], None] | None = None,
    words: Sequence[str] = (),
    language: str = AUTO,
) -> Transcript:
    """The text less its furniture, with every correction that cannot hide a change of rule.

    `raw` is the whole text of the `document`, with its header. `words` are known to be right.
    """
    document = document or Document(raw, "text")
    header, chosen = raw.removesuffix(document.text), meant(language, raw)
    shape = shape_of(document, chosen).moved(len(header))
    furniture = Pages(raw, header, document, shape).furniture
    judge = Judge(chosen)
    sights = [sight.moved(len(header)) for sight in document.sights]
    made = corrected(
        raw, chosen.code, (), progress, furniture=furniture, sights=sights, words=words
    ).edits
    edits = [edit for edit in made if not _hides_a_change(judge, edit)]
    # In a language that it does not know, the corrector takes out nothing.
    body = blanked(raw, edits)
    for piece in furniture:
        if body[piece.start : piece.end] == piece.raw:
            edits.append(Edit(piece.start, piece.end, piece.raw, "", 1, "furniture"))
    return Transcript(raw, sorted(edits, key=lambda edit: (edit.start, edit.end)))


def _hides_a_change(judge: Judge, edit: Edit) -> bool:
    """Whether it alters a good number or negation, which the printer may have set."""
    if edit.kind != "word":
        return False
    words = [edit.before[start:end] for start, end in word_spans(edit.before)]
    good = [word for word in words if word.isdigit() or judge.is_word(letters_of(word))]
    lost = judge.senses(" ".join(good), "")
    return any(sense in lost for sense in judge.senses(edit.before, edit.after))
