"""A clause's notes: plain text, or Markdown's emphasis and links where `markdown` is set."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from rules.edition.model import Clause

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

_REFERENCE = re.compile(r"(?<!\\)\]\(#([^()\s]+)\)")
_ALLOWED_LINK = re.compile(r"#|https?://|mailto:", re.IGNORECASE)


class Span(NamedTuple):
    """Marked-up text. `target` is a link's address, or the id that a reference names."""

    kind: Literal["em", "strong", "link", "reference"]
    parts: "list[str | Span]"
    target: str = ""


def references(clause: Clause) -> list[str]:
    """The ids that a clause's notes refer to."""
    return _REFERENCE.findall("\n".join(clause.notes)) if clause.markdown else []


def as_markdown(clause: Clause) -> list[str]:
    """The notes as Markdown that shows just as they do now."""
    if clause.markdown:
        return list(clause.notes)
    return [re.sub(r"[\\*_\[\]<]", r"\\\g<0>", note) for note in clause.notes]


def rendered(
    clause: Clause, text: Callable[[str], str], mark: Callable[[Span, str], str]
) -> list[str]:
    """Each note as markup, given that of plain text, and that of a span around its content."""

    def render(parts: list[str | Span]) -> str:
        return "".join(text(p) if isinstance(p, str) else mark(p, render(p.parts)) for p in parts)

    return [render(parse(note) if clause.markdown else [note]) for note in clause.notes]


def plain_notes(clause: Clause) -> list[str]:
    return rendered(clause, str, lambda _, content: content)


def parse(note: str) -> list[str | Span]:
    """
    >>> parse("*so* [](#toton.spin)")[::2]
    [Span(kind='em', parts=['so'], target=''), Span(kind='reference', parts=['toton.spin'], \
target='toton.spin')]
    """
    from markdown_it.tree import SyntaxTreeNode  # late, since citing needs no library

    return list(_parts(SyntaxTreeNode(_parser().parseInline(note))))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("zero").enable(["emphasis", "link", "autolink", "escape"])
    parser.validateLink = lambda url: bool(_ALLOWED_LINK.match(url))  # type: ignore[method-assign]
    return parser


def _parts(node: "SyntaxTreeNode") -> Iterator[str | Span]:
    for child in node.children:
        inner = list(_parts(child))
        if child.type == "link":
            target = str(child.attrs["href"])
            name = target.removeprefix("#")
            yield Span("link" if name == target else "reference", inner or [name], name)
        elif child.type in ("em", "strong"):
            yield Span("em" if child.type == "em" else "strong", inner)
        else:
            yield from inner or filter(None, [child.content])
