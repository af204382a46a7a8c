"""Correct the OCR of old print. `correct` is the way in."""

import hashlib
import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ocr_fix.blocks import Block
from ocr_fix.corrector.reading_order import ReadingOrder
from ocr_fix.corrector.second_look import sightings_of
from ocr_fix.furniture import Furniture
from ocr_fix.languages import AUTO, DEFAULT, Language, language_of
from ocr_fix.languages.detection import in_its_language
from ocr_fix.result import Result
from ocr_fix.sights import Sight

if TYPE_CHECKING:
    from ocr_fix.corrector.model.trained import Model

DEFAULT_THRESHOLD = 0.5
_PACKAGE = Path(__file__).parent.parent


def correct(
    text: str,
    *,
    language: str = AUTO,
    words: Iterable[str] = (),
    watch: Iterable[str] = (),
    known: Iterable[tuple[str, str]] = (),
    threshold: float = DEFAULT_THRESHOLD,
    keep_layout: bool = False,
    furniture: Iterable[Furniture] = (),
    blocks: Iterable[Block] = (),
    sights: Iterable[Sight] = (),
    progress: Callable[[float], None] | None = None,
) -> Result:
    """Correct a whole document. The more of it is given at once, the better it is read.

    :param language: a language's code. By default the text shows it.
    :param words: words to leave as they are, and to favour as corrections.
    :param watch: an edit that adds or removes one of these words is flagged.
    :param known: proofread passages, each as scanned and as it should be. Their misreadings,
        words and phrases are learnt for this call.
    :param threshold: an edit of lower confidence is only suggested.
    :param keep_layout: keep every line, with running heads and words broken across lines.
    :param furniture: lines known to be no part of the running text, as in `Document.furniture`.
    :param blocks: the book's shape. A wrapper is left alone, only words are mended in a table,
        and a sentence is read on past a note.
    :param sights: what our reader saw on the page images, as in `Document.sights`.
    :param progress: called with the share that is done, from 0 to 1.

    >>> correct("Il donne les caries à cbaque joueur.").text
    'Il donne les cartes à chaque joueur.'
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {type(text).__name__}")
    if isinstance(words, str) or isinstance(watch, str):
        raise TypeError("words and watch must each be a list of words, not one string")
    passages = [tuple(pair) if isinstance(pair, tuple | list) else () for pair in known]
    if not all(len(pair) == 2 and all(isinstance(x, str) for x in pair) for pair in passages):
        raise TypeError("known must be a list of pairs of strings: (scanned, right)")
    if not 0 <= threshold <= 1:
        raise ValueError(f"threshold must be between 0 and 1, not {threshold}")
    report, proofread = progress or (lambda _: None), [(pair[0], pair[1]) for pair in passages]
    lists = sorted(set(words)), sorted(set(watch))

    def corrected(chosen: Language) -> Result:
        from ocr_fix.corrector.engine import Settings, run  # late, since it loads NumPy and Numba

        seen = order.carried(sightings_of(text, sights))
        settings = Settings(*lists, threshold, keep_layout, order.carried(pieces), proofread, seen)
        return run(model_for(chosen), order.text, settings, report)

    pieces = tuple(furniture)
    order = ReadingOrder(text, tuple(blocks), pieces, keep_layout=keep_layout)
    result = order.restored(in_its_language(order.text, language, corrected))
    report(1.0)
    return result


def own_folder(language: Language) -> Path:
    """That of the model in a language's pack."""
    assert language.folder
    return language.folder / "model"


def _users_folder() -> Path | None:
    named = os.environ.get("OCR_FIX_MODEL")
    return Path(named).absolute() if named else None


def model_for(language: Language) -> "Model":
    """The model that ``OCR_FIX_MODEL`` names, if it is for this language; or else the pack's."""
    from ocr_fix.corrector.model.trained import load_model  # late, since it loads NumPy

    if (folder := _users_folder()) and load_model(folder).language is language:
        return load_model(folder)
    return load_model(own_folder(language))


def fingerprint(language: str = DEFAULT) -> str:
    """A digest that changes whenever a language's model or the correcting code does."""
    return _digest(language_of(language), _users_folder())


@cache
def _digest(language: Language, users: Path | None) -> str:
    names = ["corrector/**/*", "languages/**/*", "furniture", "catchwords"]
    names += ["folding", "joins", "notation", "edits", "page_marks", "sights", "stretches"]
    paths = [path for name in names for path in sorted(_PACKAGE.glob(f"{name}.py"))]
    paths += _PACKAGE.glob("corrector/*/*.json")
    for folder in filter(None, (users, own_folder(language) if language.has_pack else None)):
        paths += sorted(folder.glob("*.npz"))
    digest = hashlib.sha256(language.code.encode())
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
