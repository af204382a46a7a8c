"""Tie functions to what they rest on."""

import inspect
import os
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, SupportsIndex, TypeVar

from rules.edition.faults import EditionError, Place
from rules.edition.load import BUNDLED_ROOT, PACKAGE, edition_at, find_root
from rules.edition.model import Clause, Edition, Ground

_F = TypeVar("_F", bound=Callable[..., Any])


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A rule function and its links. `doc` is its docstring as written, without the quotations."""

    function: Callable[..., Any] = field(repr=False)
    grounds: tuple[str, ...]
    unreachable: str
    doc: str = field(repr=False)
    place: Place
    root: Path | None = field(repr=False)

    @property
    def section(self) -> str:
        return self.grounds[0].partition(".")[0]

    @property
    def name(self) -> str:
        """As readers cite it: ``papillon.sums_to``."""
        return f"{self.section}.{self.function.__name__}"

    @property
    def path(self) -> str:
        """As programs import it: ``rules.games.papillon.book.sums_to``."""
        return f"{self.function.__module__}.{self.function.__qualname__}"

    @property
    def source(self) -> str:
        return textwrap.dedent(inspect.getsource(self.function))


_declared: dict[tuple[str, str], Rule] = {}


def rule(ground: str, *more: str, unreachable: str = "") -> Callable[[_F], _F]:
    """Declare the clauses, witnesses or conjectures that a function carries out.

    The function itself is returned, so calling it costs nothing more, and its `help()` gains the
    quotations. `unreachable` says why no game can call it. An unknown id does not stop the
    import: `rulebook check` reports it with every other fault.
    """
    grounds = (ground, *more)
    if not all(isinstance(name, str) for name in grounds):
        raise TypeError('@rule takes ids in quotes, as in @rule("section.name")')

    def link(function: _F) -> _F:
        code = inspect.unwrap(function).__code__
        file, root = _home_of(code.co_filename)
        vars(function)["__rule__"] = linked = Rule(
            function=function,
            grounds=grounds,
            unreachable=unreachable,
            doc=inspect.cleandoc(function.__doc__ or ""),
            place=Place(file, code.co_firstlineno),
            root=root,
        )
        _declared[function.__module__, function.__name__] = linked
        function.__doc__ = quoting = _QuotingDoc(function.__doc__ or "")
        quoting.rule = linked
        return function

    return link


def rule_of(function: object) -> Rule | None:
    """The links of a function marked with `@rule`."""
    found = getattr(function, "__rule__", None)
    return found if isinstance(found, Rule) else None


def rule_replaced_by(stand_in: object) -> Rule | None:
    """The rule function whose name in its module has been given to this, to try a variant."""
    for (module, name), linked in _declared.items():
        if getattr(sys.modules.get(module), name, None) is stand_in:
            return linked
    return None


def _home_of(filename: str) -> tuple[Path, Path | None]:
    """A file of code, and the edition that holds it."""
    file = Path(os.path.realpath(filename))
    return file, BUNDLED_ROOT if file.is_relative_to(PACKAGE) else find_root(file)


class _QuotingDoc(str):
    """A docstring that gains its quotations when it is shown, so that importing reads no corpus."""

    rule: Rule

    def __str__(self) -> str:
        doc = super().__str__()
        try:
            edition = edition_at(self.rule.root or BUNDLED_ROOT)
        except EditionError:
            return doc
        grounds = [edition.grounds[g] for g in self.rule.grounds if g in edition.grounds]
        return "\n\n".join(
            [doc.rstrip(), *(_indent_like(doc, _quote(edition, g)) for g in grounds)]
        )

    def expandtabs(self, tabsize: SupportsIndex = 8) -> str:
        """`help`, `inspect.getdoc` and doctest all start with this."""
        return str(self).expandtabs(tabsize)

    def __contains__(self, words: object) -> bool:
        return str(self).__contains__(words)  # type: ignore[operator]


def _quote(edition: Edition, ground: Ground) -> str:
    works = "; ".join(edition.works[w].short for w in ground.works if w in edition.works)
    if isinstance(ground, Clause):
        paragraphs = [f"« {ground.text} »", ground.translation]
    else:
        paragraphs = [ground.text]
    # The bar keeps a quotation from ever being read as a doctest prompt.
    lines = [
        textwrap.fill(text, 76, initial_indent="  | ", subsequent_indent="  | ")
        for text in paragraphs
        if text
    ]
    return "\n".join([f"{ground.id} ({ground.basis}{': ' if works else ''}{works})", *lines])


def _indent_like(doc: str, text: str) -> str:
    """Indent `text` as the docstring's body is, so that `help()` lines the two up."""
    body = [line for line in doc.split("\n")[1:] if line.strip()]
    return textwrap.indent(text, " " * min((len(s) - len(s.lstrip()) for s in body), default=0))
