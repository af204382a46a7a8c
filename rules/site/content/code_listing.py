"""A rule function as the pages show it: its code, its reading in words, and its examples."""

import ast
import doctest
import re
import textwrap
from dataclasses import dataclass
from functools import cache

from markupsafe import Markup
from pygments import format as format_tokens
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from rules.edition import Rule

_PYTHON, _CONSOLE = get_lexer_by_name("python"), get_lexer_by_name("pycon")
_FORMATTER = HtmlFormatter(nowrap=True)


@dataclass(frozen=True)
class Listing:
    code: str
    """The function without its docstring and its `@rule` line, which are shown apart."""
    prose: tuple[str, ...]
    examples: str


@cache
def listing_of(rule: Rule) -> Listing:
    prose: list[str] = []
    examples = ""
    try:
        parts = doctest.DocTestParser().parse(rule.doc)
    except ValueError:  # `rulebook check` says what is wrong with it
        parts = [rule.doc]
    for part in parts:
        if isinstance(part, str):
            prose += filter(None, (" ".join(p.split()) for p in re.split(r"\n\s*\n", part)))
        else:
            examples += ">>> " + part.source.rstrip("\n").replace("\n", "\n... ") + "\n" + part.want
    return Listing(_bare(rule.source), tuple(prose), examples.rstrip("\n"))


def _bare(source: str) -> str:
    try:
        function = ast.parse(source).body[0]
    except SyntaxError:  # a method whose docstring has a line at the margin cannot be dedented
        return source
    if not isinstance(function, ast.FunctionDef):
        return source
    apart: list[ast.expr | ast.stmt] = [
        call for call in function.decorator_list if re.match(r"(\w+\.)*rule\(", ast.unparse(call))
    ]
    if ast.get_docstring(function) is not None and len(function.body) > 1:
        apart.append(function.body[0])
    hidden = {n for node in apart for n in range(node.lineno, (node.end_lineno or 0) + 1)}
    lines = [line for n, line in enumerate(source.split("\n"), 1) if n not in hidden]
    return textwrap.dedent("\n".join(lines)).strip("\n")


def highlighted(code: str, console: bool = False) -> Markup:
    """Each line is a block of its own, so that a long one wraps under its own indent."""
    html = format_tokens((_CONSOLE if console else _PYTHON).get_tokens(code), _FORMATTER)
    html = re.sub(r'<span class="(?:n|nb|bp|go|p|o|w)">([^<]*)</span>', r"\1", html)  # not coloured
    return Markup().join(
        Markup('<span class="rb-line"{}>{}\n</span>').format(_indent(plain), Markup(line))
        for line, plain in zip(html.split("\n"), code.split("\n"), strict=False)
    )


def _indent(line: str) -> Markup:
    indent = len(line) - len(line.lstrip())
    return Markup(' style="--indent:{}ch"').format(indent + 4) if indent else Markup()
