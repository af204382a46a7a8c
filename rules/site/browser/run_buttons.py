"""Give a Run button to each `pycon` block of a page that a browser can run.

A page's blocks are one session, as they are for doctest. Only their imports are tried here.
"""

import ast
import builtins
import doctest
import json
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from docutils import nodes
from markupsafe import Markup
from sphinx.application import Sphinx

from rules.edition import Edition
from rules.site.browser.bundle import archive
from rules.site.directives.domain import domain_of, site_data_of

_OPENING = Markup('<div class="rb rb-session"><div class="rb-example" data-session="{}">')
_TRY_IMPORTS = """
import json, sys
sys.path[:0] = ["packages", "edition"]
failed = []
for statement in json.load(sys.stdin):
    try:
        exec(statement, {})
    except BaseException:
        failed.append(statement)
with open("failed.json", "w") as file:
    json.dump(failed, file)
"""


def find_runnable(app: Sphinx, doctree: nodes.document) -> None:
    """Note on each block that can run the earlier ones that it goes on from."""
    blocks = [(block, _statements(block.astext())) for block in _transcripts(doctree)]
    imports = {line for _, statements in blocks for line in _imports(statements)}
    failing = _failing_imports(imports, site_data_of[app.env].edition) if imports else set()
    earlier: list[str] = []
    known = set(vars(builtins))  # and the names that the blocks which can run have bound
    for block, statements in blocks:
        can_run = (
            statements
            and "no-run" not in block["classes"]
            and failing.isdisjoint(_imports(statements))
            and _needed_names(statements) <= known
        )
        bound = {name for statement in statements for name in _bound_names(statement)}
        known = known | bound if can_run else known - bound
        if can_run:
            block["earlier"] = list(earlier)
            earlier.append(block.astext())
    if earlier:
        domain_of(app.env).note("transcript", "", [])


def wrap_runnable(doctree: nodes.document) -> None:
    for block in _transcripts(doctree):
        if "earlier" in block:
            session = {"text": block.astext().rstrip(), "earlier": block["earlier"]}
            opening = _OPENING.format(json.dumps(session, ensure_ascii=False))
            at = block.parent.index(block)
            block.parent.insert(at + 1, nodes.raw("", "</div></div>", format="html"))
            block.parent.insert(at, nodes.raw("", str(opening), format="html"))


def _transcripts(doctree: nodes.document) -> list[nodes.FixedTextElement]:
    return [
        block
        for block in doctree.findall(nodes.FixedTextElement)
        if isinstance(block, nodes.doctest_block) or block.get("language") == "pycon"
    ]


def _statements(transcript: str) -> list[ast.Module]:
    """There are none in a block that doctest or Python cannot read."""
    try:
        return [ast.parse(one.source) for one in doctest.DocTestParser().get_examples(transcript)]
    except (SyntaxError, ValueError):
        return []


def _imports(statements: list[ast.Module]) -> Iterator[str]:
    for statement in statements:
        for node in ast.walk(statement):
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield ast.unparse(node)


def _bound_names(statement: ast.Module) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.Name(ctx=ast.Store()):
                yield node.id
            case ast.alias():
                yield node.asname or node.name.partition(".")[0]
            case ast.FunctionDef() | ast.ClassDef() | ast.ExceptHandler() if node.name:
                yield node.name
            case ast.arg():
                yield node.arg


def _needed_names(statements: list[ast.Module]) -> set[str]:
    """The names that a block uses before it binds them."""
    needed: set[str] = set()
    bound: set[str] = set()
    for statement in statements:
        bound.update(_bound_names(statement))
        needed |= {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)} - bound
    return needed


def _failing_imports(statements: set[str], edition: Edition) -> set[str]:
    """Try them with what a browser has: the standard library, and the files that the site ships."""
    with TemporaryDirectory() as folder:
        zipfile.ZipFile(BytesIO(archive(edition))).extractall(folder)
        command = [sys.executable, "-I", "-S", "-c", _TRY_IMPORTS]
        asked = json.dumps(sorted(statements)).encode()
        subprocess.run(command, input=asked, cwd=folder, capture_output=True, check=True)
        return set(json.loads(Path(folder, "failed.json").read_bytes()))
