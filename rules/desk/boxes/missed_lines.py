"""Read what the OCR missed, and put it into a clause. The raw text stays as it is."""

import re
from typing import Any

from PIL import ImageOps, ImageStat

from ocr_fix.blocks import GAP
from rules.desk.aligned_words import words_of
from rules.desk.boxes.drawn import Drawn
from rules.desk.clauses import retype, typed
from rules.desk.errors import Refused, expect
from rules.desk.workspace import Change, Workspace
from rules.editing.images.figures import cropped
from rules.edition import Clause

_MARGIN = 40
_QUOTED_WORDS = 4
_SENTENCE_END = re.compile(r"[.!?:;][\W_]*$")


def read(drawn: Drawn) -> str:
    """It is slow, and needs nothing of the workspace. A library's image is never fetched."""
    if not drawn.page.image:
        return ""
    from ocr_fix.formats import builtin_reader  # late, since it loads OpenCV and ONNX Runtime

    strip = cropped(drawn.page.image, drawn.shares).convert("L")
    paper = int(ImageStat.Stat(strip).median[0])
    text = builtin_reader.recognize(ImageOps.expand(strip, _MARGIN, paper)).text
    # The edges of the box may cut through the lines above and below.
    text = text.strip().removeprefix(GAP).removesuffix(GAP)
    return " ".join(re.sub(r"(?<=[^\W\d])[-¬]\n(?=[^\W\dA-Z])", "", text).split())


def places_for_words(drawn: Drawn) -> list[dict[str, Any]]:
    """Where the box's words may go, the likeliest first. Each replaces some words, or none."""
    source, at = drawn.source, drawn.offset
    runs = sorted(drawn.runs(source), key=lambda run: -len(run[1]))
    places = [_place(clause, run) for clause, run in runs]
    before = [clause for clause in source.running if clause.start < at][-1:]
    after = [clause for clause in source.running if clause.start >= at][:1]
    if around := [clause for clause in source.clauses if clause.start < at < clause.end]:
        words = words_of(source, around[-1])
        number = next((n for n, word in enumerate(words) if word.start >= at), len(words))
        return [*places, _place(around[-1], range(number, number))]
    ends = [_place(x, range(len(x.text.split()), len(x.text.split()))) for x in before]
    starts = [_place(x, range(0)) for x in after]
    is_ended = any(x.kind == "heading" or _SENTENCE_END.search(x.text) for x in before)
    return [*places, *(starts + ends if is_ended else ends + starts)]


def _place(clause: Clause, run: range) -> dict[str, Any]:
    words = clause.text.split()
    if run:
        where = f"in place of « {' '.join(words[run.start : run.stop][: 2 * _QUOTED_WORDS])} »"
    elif run.start:
        where = f"after « {' '.join(words[: run.start][-_QUOTED_WORDS:])} »"
    else:
        where = f"before « {' '.join(words[:_QUOTED_WORDS])} »"
    asked = {"clause": clause.id, "was": clause.text, "word": run.start, "end": run.stop}
    return {"label": f"{where}, in {clause.id}", "asked": asked}


def put_words(desk: Workspace, name: str, was: str, run: range, words: str) -> Change:
    """Put the editor's words in place of a run of a clause's. In a table they make a new row."""
    source, index = desk.locate(name)
    clause = source.clauses[index]
    expect(clause.text, was, f"The text of {name}")
    old, words = words_of(source, clause), " ".join(typed(words).split())
    if not words or not 0 <= run.start <= run.stop <= len(old):
        raise Refused("Type the words that are printed in the box.")
    start, end = (old[n].at if n < len(old) else len(was) for n in (run.start, run.stop))
    head, tail = was[:start], was[end:]
    kept = was[len(was[:end].rstrip()) : end]  # the space before the tail, or its line's end
    edge = "\n" if clause.kind == "table" else " "
    text = head + edge * (start == len(was)) + words + (kept or edge) + tail
    change = retype(desk, name, was, text, range(run.start, run.start + len(words.split())))
    change.label = f"put missed words into {name}"
    return change
