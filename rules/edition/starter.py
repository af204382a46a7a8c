"""The files of a new edition."""

import hashlib
from pathlib import Path

from ocr_fix.saving import Saver
from rules.edition.faults import EditionError
from rules.edition.tables import FORMAT
from rules.edition.toml import pairs

# It makes the folder an edition, so it is written when all the rest is there.
_LAST = "corpus/edition.toml"
_SETTINGS = """\
# Citations give the version, so raise it whenever a published text changes.
version = "0.1"
editor = ""
# Say who established the text, and from what. Citations and exports repeat it.
provenance = ""
language = "fr"
# Python modules or packages in this folder. They are run as code.
modules = ["functions"]
# A correction to one of these words is always flagged for review.
watch = []
"""
_SAMPLE_WORK = """
[[work]]
id = "sample"
title = "Pair ou non"
short = "a made-up sample"
note = "Written to show the format. It is from no book."
"""
_SAMPLE_RAW = "PAIR OU NON.\n\nCelui qui a deviné juste gagne tous les jelons qui étoient cachés.\n"
_SAMPLE_CLAUSES = """
[[clause]]
id = "sample.heading"
kind = "heading"
starts = "PAIR"
ends = "NON."
text = "PAIR OU NON."
translation = "Odd or even."

[[clause]]
id = "sample.right-guess"
kind = "rule"
starts = "Celui qui a"
ends = "étoient cachés."
text = "Celui qui a deviné juste gagne tous les jetons qui étoient cachés."
translation = "A player who has guessed right wins all the counters that were hidden."
"""
_SAMPLE_FUNCTION = '''\
"""A made-up sample. Delete this file, corpus/sample and its entry in corpus/works.toml."""

from rules.edition import rule


@rule("sample.right-guess")
def winnings(hidden: int, says_even: bool) -> int:
    """A right guess wins every hidden counter.

    >>> winnings(4, says_even=True)
    4
    >>> winnings(3, says_even=True)
    0
    """
    return hidden if (hidden % 2 == 0) == says_even else 0
'''


def create(
    folder: Path, *, title: str = "", sample: bool = True, saver: Saver | None = None
) -> list[Path]:
    """Make an edition in a folder, which may hold other files. Returns the files written."""
    saver = saver or Saver(print)
    title = title.strip() or folder.resolve().name.strip() or "An edition"
    version = pairs(format=FORMAT)
    files = {
        "corpus/works.toml": version + _SAMPLE_WORK * sample,
        # Git must not change the line ends of files that are under a checksum.
        "corpus/.gitattributes": "raw.txt -text\n",
        "functions/__init__.py": '"""Rule functions. Every module in this folder is read."""\n',
    }
    if sample:
        checksum = hashlib.sha256(_SAMPLE_RAW.encode()).hexdigest()
        description = pairs(title="A made-up sample", work="sample", sha256=checksum)
        files |= {
            "corpus/sample/raw.txt": _SAMPLE_RAW,
            "corpus/sample/source.toml": version + description,
            "corpus/sample/clauses.toml": version + _SAMPLE_CLAUSES,
            "functions/sample.py": _SAMPLE_FUNCTION,
        }
    files[_LAST] = version + pairs(title=title) + _SETTINGS
    if folder.exists() and not folder.is_dir():
        raise EditionError(f"{folder} is a file, not a folder")
    if not saver.overwrite:
        _refuse_unless_free(folder, files)
    for name, text in files.items():
        saver.write(folder / name, text)
    return [folder / name for name in files]


def _refuse_unless_free(folder: Path, files: dict[str, str]) -> None:
    """Nothing may be in the way, but what was written by a start that was cut short."""
    ours = {folder / name: text.encode() for name, text in files.items() if name != _LAST}
    for top in (folder / "corpus", folder / "functions"):
        found = (path for path in (top, *top.rglob("[!.]*")) if path.is_file())
        if any(path not in ours or path.read_bytes() != ours[path] for path in found):
            raise EditionError(
                f"{top} already exists, and was left as it is; give another folder, or add "
                "--overwrite to start an edition among its files"
            )
