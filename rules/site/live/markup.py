"""Build HTML in which text stays text. The browser has no Jinja."""

from collections.abc import Iterable
from html import escape

BASIS_NAMES = {"text": "Text", "witness": "Witness", "conjecture": "Conjecture"}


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
    return tag(f"span.rb-mark.rb-{basis}", BASIS_NAMES[basis][0], aria_hidden="true")


def counted(number: int, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "card"), counted(1200, "witness", "witnesses")
    ('1 card', '1,200 witnesses')
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
