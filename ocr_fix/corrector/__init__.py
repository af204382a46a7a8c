"""Correct the OCR of French print. `correct` is the way in."""

import hashlib
import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from ocr_fix.edits import Result
from ocr_fix.furniture import Furniture

DEFAULT_THRESHOLD = 0.5
_PACKAGE = Path(__file__).parent.parent


def correct(
    text: str,
    *,
    words: Iterable[str] = (),
    watch: Iterable[str] = (),
    known: Iterable[tuple[str, str]] = (),
    threshold: float = DEFAULT_THRESHOLD,
    keep_layout: bool = False,
    furniture: Iterable[Furniture] = (),
    progress: Callable[[float], None] | None = None,
) -> Result:
    """Correct a whole document. The more of it is given at once, the better it is read.

    :param words: words to leave as they are, and to favour as corrections.
    :param watch: an edit that adds or removes one of these words is flagged.
    :param known: proofread passages, each as scanned and as it should be. Their misreadings,
        words and phrases are learnt for this call.
    :param threshold: an edit of lower confidence is only suggested.
    :param keep_layout: keep every line, with running heads and words broken across lines.
    :param furniture: lines known to be no part of the running text, as in `Document.furniture`.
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
    # Late, since they load NumPy and Numba.
    from ocr_fix.corrector.engine import Settings, run
    from ocr_fix.corrector.model import load_model

    report = progress or (lambda _: None)
    proofread = [(pair[0], pair[1]) for pair in passages]
    settings = Settings(
        sorted(set(words)), sorted(set(watch)), threshold, keep_layout, tuple(furniture), proofread
    )
    result = run(load_model(model_folder()), text, settings, report)
    report(1.0)
    return result


def model_folder() -> Path:
    """The folder that ``OCR_FIX_MODEL`` names, or else the package's own."""
    return Path(os.environ.get("OCR_FIX_MODEL") or _PACKAGE / "model").absolute()


def fingerprint() -> str:
    """A digest that changes whenever the model or the correcting code does."""
    return _digest(model_folder())


@cache
def _digest(model: Path) -> str:
    code = [
        *sorted(_PACKAGE.glob("corrector/*.py")),
        _PACKAGE / "furniture.py",
        _PACKAGE / "catchwords.py",
        _PACKAGE / "joins.py",
        _PACKAGE / "edits.py",
        _PACKAGE / "vocabulary.py",
    ]
    digest = hashlib.sha256()
    for path in [*code, *sorted(model.glob("*.npz"))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
