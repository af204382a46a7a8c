"""What is known of a language's words without its corrector. Standard library only."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from ocr_fix.edits import Edit
from ocr_fix.modern import modernize
from ocr_fix.modern.language import is_french
from ocr_fix.modern.lexicon import shipped_lexicon, unaccented
from ocr_fix.modern.words import is_old_spelling


@dataclass(frozen=True, kw_only=True, eq=False)
class Vocabulary:
    """Its lists of words are in small letters, without accents."""

    values: Mapping[str, int]
    numbers: frozenset[str]
    """Those that have a value, and the other words of quantity and order."""
    ordinal: str
    """A pattern for the ordinals that are not listed."""
    negations: frozenset[str]
    ampersand: str
    modernize: Callable[[str], Iterable[Edit]]
    is_word: Callable[[str], bool] | None
    """None for a language that has no lexicon."""
    are_spellings: Callable[[str, str], bool]
    """Whether two forms may be spellings of one word."""


def _listed(words: str) -> frozenset[str]:
    return frozenset(unaccented(words).split())


def _valued(units: str, tens: str, **others: int) -> dict[str, int]:
    values = {word: value for value, word in enumerate(units.split())}
    return values | {word: 10 * value for value, word in enumerate(tens.split(), 2)} | others


_FRENCH_VALUES = _valued(
    "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize",
    "vingt trente quarante cinquante soixante septante octante nonante cent",
    **{"une": 1, "vingts": 20, "cents": 100, "mil": 1000, "mille": 1000},
)
FRENCH = Vocabulary(
    values=_FRENCH_VALUES,
    numbers=_listed("""
        milles million millions millier milliers milliard milliards demi demie demis demies moitié
        tiers quart quarts double doubles triple triples quadruple premier première premiers
        premières second seconde seconds secondes dizaine dizaines douzaine douzaines quinzaine
        quinzaines vingtaine vingtaines trentaine trentaines centaine centaines
    """).union(_FRENCH_VALUES),
    ordinal=r"\w+i[eèé]s?mes?",
    negations=_listed("""
        ne n n' ni ny non pas point plus jamais rien guère guères aucun aucune aucuns aucunes
        aucunement nul nulle nuls nulles nullement personne sans sauf hormis
    """),
    ampersand="et",
    modernize=lambda text: modernize(text).edits,
    is_word=lambda word: bool(shipped_lexicon().spellings(word)),
    are_spellings=lambda one, other: is_old_spelling(one, other) or is_old_spelling(other, one),
)

_ENGLISH_VALUES = _valued(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
    "twenty thirty forty fifty sixty seventy eighty ninety hundred",
    thousand=1000,
)
_ENGLISH_SPELLINGS = [
    (re.compile(old), new)
    for old, new in [
        (r"(?<=\w{3})our", "or"),
        (r"(?<=\w{3}i)ck(?=s?$)", "c"),
        (r"(?<=\w\w)'d$", "ed"),
        (r"(?<=\w{3})is(?=e|ing)", "iz"),
        (r"(?<=^sh)e(?=w)", "o"),
        (r"(?<=^ch)u(?=s)", "oo"),
        (r"(?<=pl)eat", "ete"),
        (r"(?<=\w{4})(l|s)\1", r"\1"),
        (r"(?<=\w{3})(?:ie|y)(?=s?$)", "y"),
        (r"^in(?=tire|title|quir|clos)", "en"),
    ]
]


def _english_form(word: str) -> str:
    for old, new in _ENGLISH_SPELLINGS:
        word = old.sub(new, word)
    return word


ENGLISH = Vocabulary(
    values=_ENGLISH_VALUES,
    numbers=_listed("""
        once twice thrice both half quarter double treble triple dozen first second third fifth
        eighth ninth twelfth hundreds thousands million
    """).union(_ENGLISH_VALUES),
    ordinal=r"(?:four|six|seven|ten|eleven|\w+teen|\w+tie|hundred)ths?",
    negations=_listed(
        "no not t nor neither never none nothing nobody cannot without unless except"
    ),
    ampersand="and",
    modernize=lambda text: (),
    is_word=None,
    are_spellings=lambda one, other: _english_form(one) == _english_form(other),
)


def vocabulary_of(text: str) -> Vocabulary:
    """French, unless the text is plainly in another language."""
    return FRENCH if is_french(text) else ENGLISH
