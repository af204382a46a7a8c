"""The files of a new edition."""

import hashlib
import os
import re
import tomllib
from contextlib import AbstractContextManager, nullcontext
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ocr_fix.files import write_atomically
from ocr_fix.languages import DEFAULT, check_code, language_of
from ocr_fix.saving import Write
from rules.editing.repository_files import repository_files
from rules.editing.toml_writer import pairs
from rules.edition.faults import EditionError, suggestion
from rules.edition.load import BUNDLED_ROOT
from rules.edition.toml_reader import FORMAT

# It makes the folder an edition, so it is written when all the rest is there.
_LAST = "corpus/edition.toml"
_EXAMPLES = BUNDLED_ROOT / "docs" / "examples"
_COPIED = ".toml", ".txt", ".py", ".css"
_SETTINGS = """\
# Citations give the version, so raise it whenever a published text changes.
version = "0.1"
year = {year}
editor = ""
# Say who established the text, and from what. Citations and exports repeat it.
provenance = ""
language = "{language}"
# Python modules or packages in this folder. They are run as code.
modules = ["functions"]
# The games that can be played, each as "module:Class".
games = [{games}]
# A correction to one of these words is always flagged for review.
watch = []
"""
_SAMPLE_GAME = '"functions.sample:Sample"'


class _Sample(NamedTuple):
    """The words of the made-up sample, in one language."""

    title: str
    rule: str
    scanned: str
    translations: tuple[str, str] = ("", "")


_SAMPLES = {
    "fr": _Sample(
        "Pair ou non",
        "Celui qui a deviné juste gagne tous les jetons qui étoient cachés.",
        "Celui qui a deviné juste gagne tous les jelons qui étoient cachés.",
        ("Odd or even.", "A player who has guessed right wins all the counters that were hidden."),
    ),
    "en": _Sample(
        "Odd or even",
        "He that has guess'd right wins all the counters that were hidden.",
        "He that has guess'd right wins all the connters that were hidden.",
    ),
}
_SAMPLE_SECTION = """\
summary = "A made-up game for two. One hides some counters, and the other guesses odd or even."

[[conjecture]]
id = "sample.hiding"
near = "sample.right-guess"
reason = "The text does not say who hides, or how many. We let the dealer hide one to six."

[[conjecture]]
id = "sample.wrong-guess-pays"
near = "sample.right-guess"
reason = "Unless a wrong guess costs something, the one who hides can only lose."

[[reading]]
name = "wrong-guess"
near = "sample.right-guess"
question = "What does a wrong guess cost?"

[[reading.option]]
name = "as-many"
meaning = "As many counters as were hidden."
argument = "It makes the game fair."
ground = "sample.wrong-guess-pays"

[[reading.option]]
name = "nothing"
meaning = "Nothing."
argument = "The text names no penalty."
"""
_SAMPLE_FUNCTION = '''\
"""A made-up sample: three rule functions, and the game that plays by them.

To be rid of it, delete this file, corpus/sample and corpus/sections/sample.toml, and take it out
of corpus/works.toml and of the games in corpus/edition.toml.
"""

from rules import GameRules, Table, Verb, citing, rule
from rules.table import Action

HIDE = Verb("hide", "number", numbers=range(1, 7))
ODD, EVEN = Verb("odd"), Verb("even")


@rule("sample.hiding")
def may_hide() -> range:
    """The dealer hides one to six counters.

    >>> list(may_hide())
    [1, 2, 3, 4, 5, 6]
    """
    return range(1, 7)


@rule("sample.right-guess")
def winnings(hidden: int, says_even: bool) -> int:
    """A right guess wins every hidden counter.

    >>> winnings(4, says_even=True)
    4
    >>> winnings(3, says_even=True)
    0
    """
    return hidden if (hidden % 2 == 0) == says_even else 0


@rule("sample.wrong-guess-pays")
def forfeit(hidden: int) -> int:
    """A wrong guess costs what a right one would have won.

    >>> forfeit(3)
    3
    """
    return hidden


class Sample(GameRules):
    name, players, verbs = "sample", (2,), (HIDE, ODD, EVEN)

    def start(self, t: Table) -> None:
        t.ask(t.dealer, HIDE.each(may_hide()), may_hide, then=self.hid)

    def hid(self, t: Table, seat: int, move: Action) -> None:
        t.hide(seat, "counters", move.number, among=may_hide())
        t.log(may_hide, "{0:seat} hides some counters.", seat)
        t.ask(t.eldest, (ODD, EVEN), winnings, then=self.guessed)

    def guessed(self, t: Table, seat: int, move: Action) -> None:
        hidden = t.reveal(t.dealer, "counters")
        t.log(winnings, "{0:seat} says {1}, and the hand holds {2:#counter}.", seat, move, hidden)
        template = "{0:seat} pays {2:#counter} to {1:seat}."
        if won := winnings(hidden, says_even=move == EVEN):
            t.pay(winnings, template, t.dealer, seat, won)
        elif t.readings["wrong-guess"] == "as-many":
            t.pay(forfeit, template, seat, t.dealer, forfeit(hidden))
        else:
            t.log(citing(winnings, reading="wrong-guess"), "Nothing is paid.")
        t.end_deal(seat if won else t.dealer)
'''


def _sample_files(language: str) -> dict[str, str]:
    """An edition in any other language gets the English sample."""
    own = "" if language_of(language).code in _SAMPLES else "en"
    sample, version = _SAMPLES[own or language_of(language).code], pairs(format=FORMAT)
    heading = f"{sample.title.upper()}."
    raw = f"{heading}\n\n{sample.scanned}\n"
    checksum = hashlib.sha256(raw.encode()).hexdigest()
    work = pairs(
        id="sample",
        title=sample.title,
        short="a made-up sample",
        note="Written to show the format. It is from no book.",
    )
    clauses = [
        pairs(
            id=f"sample.{name}",
            kind=kind,
            starts=" ".join(text.split()[:quoted]),
            ends=" ".join(text.split()[-min(quoted, 2) :]),
            text=text,
            translation=translation,
        )
        for name, kind, text, quoted, translation in (
            ("heading", "heading", heading, 1, sample.translations[0]),
            ("right-guess", "rule", sample.rule, 3, sample.translations[1]),
        )
    ]
    description = pairs(title="A made-up sample", work="sample", sha256=checksum, language=own)
    return {
        "corpus/works.toml": f"{version}\n[[work]]\n{work}",
        "corpus/sample/raw.txt": raw,
        "corpus/sample/source.toml": version + description,
        "corpus/sample/clauses.toml": version + "".join(f"\n[[clause]]\n{c}" for c in clauses),
        "corpus/sections/sample.toml": version + pairs(title=sample.title) + _SAMPLE_SECTION,
        "functions/sample.py": _SAMPLE_FUNCTION,
    }


def example_names() -> list[str]:
    return sorted(settings.parents[1].name for settings in _EXAMPLES.glob(f"*/{_LAST}"))


def _example_files(name: str, title: str) -> dict[str, str]:
    if name not in (names := example_names()):
        hint = suggestion(name, names)
        raise EditionError(f"there is no example {name!r}; there are {', '.join(names)}{hint}")
    found = (path for path in sorted((_EXAMPLES / name).rglob("*")) if path.suffix in _COPIED)
    files = {
        path.relative_to(_EXAMPLES / name).as_posix(): path.read_text("utf-8") for path in found
    }
    if title:
        files[_LAST] = re.sub("(?m)^title = .*\n", lambda _: pairs(title=title), files[_LAST])
    return files


def _own_files(title: str, language: str, sample: bool) -> dict[str, str]:
    version = pairs(format=FORMAT)
    settings = _SETTINGS.format(
        games=_SAMPLE_GAME * sample, year=date.today().year, language=language
    )
    return {
        "corpus/works.toml": version,
        "functions/__init__.py": '"""Rule functions. Every module in this folder is read."""\n',
        **(_sample_files(language) if sample else {}),
        _LAST: version + pairs(title=title) + settings,
    }


def create(
    folder: Path,
    *,
    title: str = "",
    sample: bool = True,
    language: str = DEFAULT,
    example: str = "",
    overwrite: bool = False,
    saving: AbstractContextManager[Write] | None = None,
) -> list[Path]:
    """Make an edition in a folder, which may hold other files. Returns the files written.

    `saving` gives the means to write them, and is entered only once the folder is found free.
    """
    language, title = check_code(language), title.strip()
    if example:
        files = _example_files(example, title)
    else:
        files = _own_files(title or folder.resolve().name.strip() or "An edition", language, sample)
    settings = tomllib.loads(files[_LAST])
    # Git must not change the line ends of files that are under a checksum.
    files["corpus/.gitattributes"] = "raw.txt -text\n"
    # The folder may be a repository that has its own.
    files |= {
        name: text
        for name, text in repository_files(settings["title"], settings["version"]).items()
        if not os.path.lexists(folder / name)
    }
    files[_LAST] = files.pop(_LAST)
    if folder.exists() and not folder.is_dir():
        raise EditionError(f"{folder} is a file, not a folder")
    if not overwrite:
        _refuse_unless_free(folder, files, settings["modules"])
    paths = {folder / name: text for name, text in files.items()}
    with saving or nullcontext(write_atomically) as write:
        for path, text in paths.items():
            write(path, text)
    return list(paths)


def _refuse_unless_free(folder: Path, files: dict[str, str], packages: list[str]) -> None:
    """Nothing may be in the way, but what was written by a start that was cut short."""
    ours = {folder / name: text.encode() for name, text in files.items() if name != _LAST}
    for top in (folder / name for name in ("corpus", *packages)):
        found = (path for path in (top, *top.rglob("[!.]*")) if path.is_file())
        if any(path not in ours or path.read_bytes() != ours[path] for path in found):
            raise EditionError(
                f"{top} already exists, and was left as it is; give another folder, or add "
                "--overwrite to start an edition among its files"
            )
