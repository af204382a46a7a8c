"""The little that is known of languages that have no pack: enough to tell and read them."""

from ocr_fix.languages.pack import Language, Signs, listed

_NAMES = """
    ca cat Catalan    cs ces Czech      da dan Danish      de deu German     el ell Greek
    es spa Spanish    fi fin Finnish    hu hun Hungarian   it ita Italian    la lat Latin
    nl nld Dutch      no nor Norwegian  pl pol Polish      pt por Portuguese ro ron Romanian
    ru rus Russian    sv swe Swedish
""".split()  # noqa: SIM905
_LIBRARY_CODES = {"cs": "cze", "de": "ger", "el": "gre", "nl": "dut", "ro": "rum"}
"""Catalogues have codes of their own for a few."""
_SIGNS = {
    "de": """
        der die das und ist nicht mit von den dem ein eine zu sich auf auch für wird ich sie daß
        dass als aber oder wie nach bei nur noch wenn einen einer werden sind durch über hat zum zur
    """,
    "it": """
        che di della gli per una sono nel alla questo più anche delle degli nella dei è io suo sua
    """,
    "es": "los las del por con para como pero sus más muy cuando había hay este esta",
    "pt": "não uma com os em ao seu",
    "nl": "het een van zijn niet dat voor",
    "la": """
        ad ut cum quod sed sunt quae quæ atque enim esse in ex ab nec quam autem etiam hoc erat quia
        ejus eius vel aut sicut quibus omnia omnes nobis mihi tibi ergo quid inter super pro
    """,
}
OTHERS = tuple(
    Language(
        code=code,
        name=name,
        tesseract=tesseract,
        other_codes=listed(f"{tesseract} {_LIBRARY_CODES.get(code, '')}"),
        signs=Signs(own=listed(_SIGNS.get(code, ""))),
    )
    for code, tesseract, name in zip(_NAMES[::3], _NAMES[1::3], _NAMES[2::3], strict=True)
)
