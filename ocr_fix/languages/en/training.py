"""What the corrector's training knows of English beforehand."""

import re
from pathlib import Path

from ocr_fix.languages.pack import listed
from ocr_fix.training.data import DataError
from ocr_fix.training.recipe import DATING, OTHER, Recipe

AFTER_APOSTROPHE = listed("s t d ll ve re m er em st tis twas twere twill")
_BEFORE_APOSTROPHE = listed("o ne e th tho altho thro ma ev")
_ENDING = re.compile(
    r"(?:ing|ed|ly|est|eth|er|ness|ment|ion|ity|[ae]nce|ous|ful|less|ive|ble|al|ic|ish|y)?s?$"
)
_DATING = re.compile(r"^shew|^chus|pleat|icks?$|^intire|expence|prize")

_LOOK_ALIKES = """
    w: vv v u av tv vr iv vi xv n m w7 wr \\v \\\\ vt    k: h lc b Ic lt li x l< fc
    y: v j ) g r \\ jr f 3 v. y7                         W: VV V AV \\V \\\\ M Y N    K: R E X IC
    Y: V T v                                           th: tli tb tn m lh ih di fh    he: lie ho be
    wh: wli wb vh                                      I: 1 l T i J ! [ ] | f /
    £: E L f                                           ck: ek cb ch
"""
_OLD_LETTERS = {
    **{("c", "ck"): 0.02, ("y", "ie"): 0.004, ("i", "y"): 0.003, ("ie", "y"): 0.01},
    **{("s", "z"): 0.002, ("en", "in"): 0.004, ("in", "en"): 0.002, ("or", "our"): 0.01},
    **{("ee", "ea"): 0.003, ("ea", "ee"): 0.002, ("ie", "ei"): 0.004, ("se", "ce"): 0.003},
    **{("v", "u"): 0.001, ("u", "v"): 0.0003, ("j", "i"): 0.002, ("ed", "t"): 0.004},
    **{(letter, letter * 2): 0.002 for letter in "dflmnprst"},
    **{(letter * 2, letter): 0.01 for letter in "dflmnprst"},
}


def listed_words(path: Path) -> set[str]:
    """With their case. Beside Debian's British list lies the American, which is read too."""
    twin = path.with_name(path.name.replace("british", "american"))
    if not (path.exists() and twin.exists()):
        raise DataError(f"{path} is missing: install wbritish-large and wamerican-large")
    return {word for one in (path, twin) for word in one.read_text(encoding="utf-8").split()}


def _tag(word: str, words: set[str]) -> str:
    """The lists have no grammar, but a word's ending and the forms that it takes tell much."""
    ending = _ENDING.search(word, min(3, len(word)))
    stem = word.removesuffix("e")
    forms = {
        "noun": [f"{word}'s", f"{word.removesuffix('s')}'s"],
        "verb": [f"{stem}ing", f"{word}{word[-1]}ing"],
        "adjective": [f"{word}ly", f"{word}ness"],
    }
    kinds = [kind for kind, signs in forms.items() if not words.isdisjoint(signs)]
    return " ".join([f"-{ending[0] if ending else ''}", *kinds])


def read_scowl(path: Path) -> dict[str, str]:
    """A word is cut at its apostrophe. The part before keeps it if that is no word: "lov'"."""
    entries = listed_words(path)
    small = {word for word in entries if word.islower()}
    tags = {word.lower(): "name" for word in entries if word.istitle() and len(word) > 3}
    tags |= {word: _tag(word, small) for word in small}
    tags = {word: tag for word, tag in tags.items() if "'" not in word}
    clipped = {word[:-2] for word in tags if word.endswith("ed") and len(word) > 4} - tags.keys()
    negated = {word[:-2] for word in small if word.endswith("n't")} - {"can"}
    cut = {"": "mark"} | dict.fromkeys(clipped | {"cou", "wou", "shou"}, "stem")
    cut |= dict.fromkeys(negated | _BEFORE_APOSTROPHE, "clipped")
    ends = dict.fromkeys([*AFTER_APOSTROPHE, "i"], "end")
    # Dates and sums of money: "26th", "12s. 6d."
    endings = ("", "st", "nd", "rd", "th", "l", "s", "d")
    ends |= {"0" * size + end: "number" for size in range(1, 5) for end in endings}
    return ends | tags | {f"{stem}'": tag for stem, tag in cut.items()}


RECIPE = Recipe(
    books="clean-english",
    pairs="ocr-pairs-english",
    dictionary=Path("/usr/share/dict/british-english-large"),
    read_dictionary=read_scowl,
    old_signs=r"\b(?:hath|doth|shew[a-z]*|chus(?:e|es|ing)|compleat[a-z]*"
    r"|[a-z]{3,}(?<!they)(?<!she)(?<!you)(?<!who)['’]d|publick|tho['’]?|thro['’]?|surpriz[a-z]*"
    r"|whereof|hereafter|thereof|intirely|expences?|stile|betwixt)\b",
    late_signs=r"\b(?:show(?:s|n|ed|ing)?|[a-z]+n['’]t|anything|everything|anyone|everyone"
    r"|anybody|everybody|surprised?|expenses?|choose)\b",
    respellings=[
        (r"(?<=[ia])ck(?=s?$)", "c"),
        (r"^shew", "show"),
        (r"^chus", "choos"),
        (r"pleat(?=[ei])", "plet"),
        (r"pleat", "plete"),
        (r"^in(?=tire|title|quir|clos|treat|dors)", "en"),
        (r"^en(?=creas)", "in"),
        (r"(?<=pr)iz", "is"),
        (r"(?<=pen)c(?=e|iv)", "s"),
        (r"(?<=\w{3})our", "or"),
        (r"ll$", "l"),
    ],
    family=lambda old, modern: DATING if _DATING.search(old) else OTHER,
    look_alikes=_LOOK_ALIKES,
    old_letters=_OLD_LETTERS,
    customs={("ae", "æ"): 0.3},
)
