"""The pieces of HTML that pages and tables share. The browser has no Jinja."""

import re

from ocr_fix.safe_html import Content as Content
from ocr_fix.safe_html import Html as Html
from ocr_fix.safe_html import joined as joined
from ocr_fix.safe_html import tag as tag
from rules.edition import Work

QUOTATION = re.compile(r"(«[^«»]*»)")


def basis_mark(basis: str) -> Html:
    """A letter in a shape, so that the three bases differ by more than colour."""
    return tag(f"span.rb-mark.rb-{basis}", basis[0].upper(), aria_hidden="true")


def spaced(text: str) -> str:
    """With curly apostrophes, and French stops kept on their word's line. Offsets are unchanged."""
    return re.sub(r" (?=[;:!?»])|(?<=«) ", "\N{NO-BREAK SPACE}", curly(text))


def curly(text: str) -> str:
    """
    >>> curly("l'as, the players' hands"), curly("it's 'so'")
    ('l’as, the players’ hands', "it’s 'so'")
    """
    # After a word it may close a quotation, whose two marks must match.
    is_quoting = re.search(r"(?<!\S)'\w", text)
    return re.sub(r"(?<=[^\W\d])'" + r"(?=\w)" * bool(is_quoting), "’", text)


def page_range(text: str) -> str:
    """
    >>> page_range("vol. 1-2, pp. 203-204")
    'vol. 1-2, pp. 203–204'
    """
    return re.sub(r"(?<=pp\. )(\w+)-", r"\1–", text)


def prose(text: str, language: str) -> Html:
    """The editor's prose, in which words between guillemets are in the book's language.

    >>> print(prose("a lost «un» & so on", "fr"))
    a lost <span lang="fr">«un»</span> &amp; so on
    """
    parts = enumerate(QUOTATION.split(text))
    return joined(
        tag("span", spaced(p), lang=language) if odd % 2 else curly(p) for odd, p in parts
    )


def work_name(work: Work, language: str) -> Html:
    """A work's short name, with the title in it marked for language."""
    for name in (work.container.partition(",")[0], work.title):
        if name and name in work.short and f"« {name}" not in work.short:
            before, _, after = work.short.partition(name)
            title = tag("span", curly(name), lang=work.language or language)
            return joined([prose(before, language), title, prose(after, language)])
    return prose(work.short, language)
