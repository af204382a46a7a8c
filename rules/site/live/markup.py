"""Build HTML in which text stays text. The browser has no Jinja."""

import re
from collections.abc import Iterable
from html import escape

from rules.edition import Work

QUOTATION = re.compile(r"(«[^«»]*»)")


class Html(str):
    """Markup, as opposed to text."""

    def __html__(self) -> str:
        return self


Content = str | int | None | Iterable["Content"]


def joined(content: Content) -> Html:
    if isinstance(content, Html):
        return content
    if isinstance(content, str | int):
        return Html(escape(str(content)))
    return Html("".join(map(joined, content or ())))


def tag(name: str, *content: Content, **attributes: str | int | None) -> Html:
    """An element. Classes follow its name, after dots.

    >>> print(tag("p.note", "a < b", data_key='"', title=None))
    <p class="note" data-key="&quot;">a &lt; b</p>
    """
    name, *classes = name.split(".")
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in {"class": " ".join(classes) or None, **attributes}.items()
        if value is not None
    )
    end = "" if name in ("img", "input") else f"{joined(content)}</{name}>"
    return Html(f"<{name}{written}>{end}")


def basis_mark(basis: str) -> Html:
    """A letter in a shape, so that the three bases differ by more than colour."""
    return tag(f"span.rb-mark.rb-{basis}", basis[0].upper(), aria_hidden="true")


def spaced(text: str) -> str:
    """Keep French punctuation on the line of its word. Offsets are unchanged."""
    return re.sub(r" (?=[;:!?»])|(?<=«) ", "\N{NO-BREAK SPACE}", text)


def prose(text: str, language: str) -> Html:
    """The editor's prose, in which words between guillemets are in the book's language.

    >>> print(prose("a lost «un» & so on", "fr"))
    a lost <span lang="fr">«un»</span> &amp; so on
    """
    parts = enumerate(QUOTATION.split(text))
    return joined(tag("span", spaced(p), lang=language) if odd % 2 else p for odd, p in parts)


def work_name(work: Work, language: str) -> Html:
    """A work's short name, with the title in it marked for language."""
    for name in (work.container.partition(",")[0], work.title):
        if name and name in work.short and f"« {name}" not in work.short:
            before, _, after = work.short.partition(name)
            title = tag("span", name, lang=work.language or language)
            return joined([prose(before, language), title, prose(after, language)])
    return prose(work.short, language)


def counted(number: int, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "card"), counted(1200, "witness", "witnesses")
    ('1 card', '1,200 witnesses')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
