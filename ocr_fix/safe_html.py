"""Build HTML in which text stays text, with the standard library alone."""

from collections.abc import Iterable
from html import escape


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
    end = "" if name in ("img", "input", "link") else f"{joined(content)}</{name}>"
    return Html(f"<{name}{written}>{end}")


def notebook_cell(*content: Content) -> Html:
    """What a `_repr_html_` returns. Its classes keep a dollar sign from being read as TeX."""
    style = "max-width:46em;line-height:1.4;text-align:left"
    return tag("div.tex2jax_ignore.mathjax_ignore", *content, style=style)


def notebook_table(head: Iterable[Content], rows: Iterable[Iterable[Content]]) -> Html:
    def row(kind: str, cells: Iterable[Content]) -> Html:
        return tag("tr", [tag(kind, cell, style="text-align:left") for cell in cells])

    return tag("table", tag("thead", row("th", head)), tag("tbody", [row("td", r) for r in rows]))
