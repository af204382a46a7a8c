"""The files of a new edition."""

import hashlib
from pathlib import Path

from ocr_fix.files import write_atomically
from rules.edition.faults import EditionError
from rules.edition.tables import FORMAT
from rules.edition.toml import pairs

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


def create(folder: Path, *, title: str = "", sample: bool = True) -> list[Path]:
    """Make an edition in a folder, which may hold other files. Returns the files written."""
    title = title.strip() or folder.resolve().name.strip() or "An edition"
    version = pairs(format=FORMAT)
    files = {
        "functions/__init__.py": '"""Rule functions. Every module in this folder is read."""\n',
        "corpus/works.toml": version + _SAMPLE_WORK * sample,
        # Git must not change the line ends of files that are under a checksum.
        "corpus/.gitattributes": "raw.txt -text\n",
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
    files["corpus/edition.toml"] = version + pairs(title=title) + _SETTINGS
    if folder.exists() and not folder.is_dir():
        raise EditionError(f"{folder} is a file, not a folder")
    for name in ("corpus", "functions"):
        if (folder / name).exists():
            raise EditionError(f"{folder / name} already exists, and was left as it is")
    for name, text in files.items():
        write_atomically(folder / name, text)
    return [folder / name for name in files]
