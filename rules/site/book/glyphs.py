"""Find the characters that no font has, which a PDF would print as empty boxes."""

import json
import re
import unicodedata

import typst

_MOST_NAMED = 12
# PDF/A refuses a missing glyph, where a plain PDF lets it pass.
_TRIAL = """\
#set document(date: datetime(year: 2000, month: 1, day: 1))
#set text(font: ("Libertinus Serif", "DejaVu Sans Mono"))
#json(bytes(sys.inputs.characters)).join(" ")
"""
_REFUSED = re.compile(r'the text `"(.+?)"` could not be displayed')


def warning_for(text: str) -> str:
    """A sentence that names them, if there are any."""
    kinds = {c: unicodedata.category(c) for c in set(text) if c > "\u017f"}
    rare = {c for c, kind in kinds.items() if not kind.startswith(("M", "Z", "Cf"))}
    missing: list[str] = []
    while len(missing) < _MOST_NAMED and (lacking := _first_missing(sorted(rare))):
        missing.append(lacking)
        rare.remove(lacking)
    named = ", ".join(f"U+{ord(c):04X} {unicodedata.name(c, '')}".strip() for c in sorted(missing))
    more = ", and perhaps more" * (len(missing) == _MOST_NAMED)
    advice = "The PDF has an empty box for each; install a font that has them."
    return named and f"No font here has {named}{more}. {advice}"


def _first_missing(characters: list[str]) -> str:
    if not characters:
        return ""
    inputs = {"characters": json.dumps(characters)}
    try:
        typst.compile(_TRIAL.encode(), format="pdf", pdf_standards=["a-2b"], sys_inputs=inputs)
    except typst.TypstError as error:
        if found := _REFUSED.search(error.message):
            escaped = re.match(r"\\u\{(\w+)\}", found[1])
            character = chr(int(escaped[1], 16)) if escaped else found[1][0]
            return character if character in characters else ""
    return ""
