"""A made-up edition with page images, which is quicker to make than to import."""

import hashlib

from rules.editing.toml_writer import pairs
from rules.edition.facsimile import Box, Line, Page, Word, around
from rules.edition.facsimile.store import write_facsimile
from tests.scanning import SIZE, lines_of, picture

MISSED = "and the dealer pays the rest."
PAGES = [
    f"THE GAME OF LOO.\n\nEach player stakes three\n{MISSED}\nThe eldest hand leads. He may\n"
    "not lead the knave of clubs",
    "LOO 2\n\nunless he holds no other card",
    "",
    "of that suit. The stakes are\nPair . . . . . . . . 2\nPair royal . . . . 6\n"
    "Flush . . . . . . . 10\nand no more is paid.",
    "PLATE II.\n\nvr xx\nii oo",
    "The last player deals again.",
]
FURNITURE = [("running head", "LOO 2"), ("noise", "PLATE II."), ("noise", "vr xx ii oo")]
CLAUSES = {
    "heading": "THE GAME OF LOO.",
    "stake": "Each player stakes three",
    "lead": "The eldest hand leads.",
    "knave": "He may not lead the knave of clubs unless he holds no other card of that suit.",
    "pay": "The stakes are Pair . . . . . . . . 2 Pair royal . . . . 6 Flush . . . . . . . 10 "
    "and no more is paid.",
    "deal": "The last player deals again.",
}


def write_edition(root):
    """Page 2 lies inside a clause, 3 is blank and 5 all furniture. The OCR lacks `MISSED`."""
    raw, pages = "", []
    folder = root / "corpus/scan"
    folder.mkdir(parents=True)
    for number, page in enumerate(PAGES, 1):
        start, lines = len(raw), []
        for printed in lines_of(page):
            if not printed or " ".join(text for text, _ in printed) == MISSED:
                continue
            words = []
            for text, box in printed:
                words.append(Word(len(raw), len(raw) + len(text), Box(*box)))
                raw += f"{text} "
            lines.append(Line(words[0].start, words[-1].end, around(w.box for w in words), words))
            raw = f"{raw[:-1]}\n"
        picture(page).save(image := root.parent / f"{number}.png", compress_level=1)
        size = {"width": SIZE[0], "height": SIZE[1]}
        pages.append(
            Page(number=number, start=start, end=len(raw), image=image, lines=lines, **size)
        )
        raw += "\f"
    write_facsimile(folder / "facsimile", raw, pages)
    tables = [f"[[furniture]]\n{pairs(label=label, raw=text)}" for label, text in FURNITURE]
    tables += [
        "[[clause]]\n"
        + pairs(id=f"loo.{name}", kind="advice", starts=x, ends=x, text=x, draft=True)
        for name, x in CLAUSES.items()
    ]
    sha256 = hashlib.sha256(raw.encode()).hexdigest()
    files = {
        "edition.toml": pairs(title="Loo", version="1", language="en"),
        "works.toml": f"[[work]]\n{pairs(id='book', title='Games')}",
        "scan/source.toml": pairs(title="A scan", work="book", sha256=sha256),
        "scan/clauses.toml": "\n".join(tables),
    }
    for name, text in files.items():
        (root / "corpus" / name).write_text(f"format = 1\n{text}")
    (folder / "raw.txt").write_bytes(raw.encode())
    return root


def box_of(number, first, last=None):
    """As a request has it: round some printed lines, which count from 0."""
    lines = list(lines_of(PAGES[number - 1]))[first : (last or first) + 1]
    left, top, right, bottom = around(box for line in lines for _, box in line)
    sides = {"left": left - 10, "top": top, "right": right + 10, "bottom": bottom}
    return {"source": "scan", "number": number, **sides}
