"""Measure the readers from page image to text, with the corrector and without.

python tests/bench/ocr_pages.py DATA/pages/fr/* DATA/pages/en/*

Each folder holds a book's images, each with its truth as NAME.txt. Its parent names the language.
It needs Tesseract.
"""

import argparse
import os
import re
import resource
import shutil
import subprocess
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from ocr_measure import words
from PIL import Image

from ocr_fix import correct
from ocr_fix.edits import apply_edits
from ocr_fix.formats import Document, read
from ocr_fix.languages import language_of
from ocr_fix.review.book_steps import Settings, fix

CHECKED = 0.03
CARDS = "as roi dame valet ace king queen knave"


def seconds():
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(one.ru_utime + one.ru_stime for one in used)


def bag(text, language):
    """Order does not count, nor do page numbers. The French truths keep the printed lines."""
    lines = [line for line in text.splitlines() if not re.fullmatch(r"\W*[\divxjIVX]*\W*", line)]
    return Counter(
        x for unit in (lines if language == "fr" else ["\n".join(lines)]) for x in words(unit)
    )


@cache
def rapidocr():
    from rapidocr import RapidOCR

    one_core = {"EngineConfig.onnxruntime.intra_op_num_threads": 1, "Global.log_level": "error"}
    return RapidOCR(params=one_core)


def by_rapidocr(folder, _language):
    images = (Image.open(path).convert("RGB") for path in sorted(folder.iterdir()))
    pages = ("\n".join(rapidocr()(image).txts or ()) + "\n" for image in images)
    return Document("\f".join(pages), "image")


def write_hocr(folder, language):
    for image in list(folder.iterdir()):
        command = ["tesseract", image, image.with_suffix(""), "-l", language_of(language).tesseract]
        one_core = os.environ | {"OMP_THREAD_LIMIT": "1"}
        subprocess.run([*command, "hocr"], check=True, capture_output=True, env=one_core)


READERS = {
    "Tesseract": lambda folder, language: read(folder, language=language, reader="tesseract"),
    "RapidOCR": by_rapidocr,
    "ours": lambda folder, language: read(folder, language=language),
    "hOCR and images": lambda folder, language: read(folder, language=language),
}


def tally(text, doubts, truth, language):
    wanted, found = bag(truth, language), bag(text, language)
    values = {*language_of(language).vocabulary.numbers, *CARDS.split()} - {"un", "une", "one"}
    is_value = {word for word in wanted if word in values or word.isdigit()}.__contains__
    unknown = Counter({word: count for word, count in found.items() if word not in wanted})
    checked = (text[x.start : x.end] for x in doubts[: round(CHECKED * wanted.total())])
    return Counter(
        words=wanted.total(),
        wrong=max((wanted - found).total(), (found - wanted).total()),
        values=sum(map(is_value, wanted.elements())),
        wrong_values=sum(map(is_value, (wanted - found).elements())),
        unknown=unknown.total(),
        met=(unknown & Counter(words(" ".join(checked)))).total(),
    )


def measured(book):
    language = book.parent.name
    images = sorted(path for path in book.iterdir() if path.suffix != ".txt")
    truth = "\n".join(path.with_suffix(".txt").read_text("utf-8") for path in images)
    settings = Settings(keep_layout=language == "fr", language=language)
    correct("Cbaque joueur.", language=language)
    with TemporaryDirectory() as name:
        for image in images:
            shutil.copy(image, name)
        for system, reader in READERS.items():
            if system.startswith("hOCR"):
                write_hocr(Path(name), language)
            started = seconds()
            document = reader(Path(name), language)
            step = fix(name, document, settings, lambda _: None).steps["correct"]
            spent = Counter(pages=len(images), ms=round(1000 * (seconds() - started)))
            yield f"{system}, corrected", tally(step.text, step.doubts, truth, language) + spent
            # The English truths are running text, so only the layout is mended for them.
            layout = [edit for edit in step.edits if edit.kind in ("furniture", "join")]
            yield system, tally(apply_edits(document.text, layout), (), truth, language)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path, nargs="+")
    totals = defaultdict(Counter)
    for book in parser.parse_args().books:
        for system, counts in measured(book):
            totals[book.parent.name, system] += counts
    print(f"{'':31}{'words':>6}{'wrong %':>9}{'numbers, cards':>16}{'met %':>7}  CPU s a page")
    for (language, system), c in sorted(totals.items()):
        line = f"{language} {system:28}{c['words']:6}{100 * c['wrong'] / c['words']:9.2f}"
        line += f"{c['wrong_values']:9} of {c['values']:3}"
        if c["pages"]:
            line += f"{100 * c['met'] / max(c['unknown'], 1):7.0f}"
            line += f"{c['ms'] / c['pages'] / 1000:14.2f}"
        print(line)


if __name__ == "__main__":
    main()
