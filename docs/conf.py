"""What the manual adds to the bundled site: the commands' options, its menu and old addresses."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from docutils import nodes
from markupsafe import Markup
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from rules.site.builder.sphinx_project import escaped

MANUAL, REFERENCE = "manual/index", "manual/reference/index"
# Besides these, each page of the reference answers at manual/NAME.
MOVED = {
    "manual/tutorial": "manual/editing",
    "manual/sphinx": "manual/reference/site",
    "manual/whole-books": "manual/reference/importing",
    "manual/markup": "manual/reference/inputs",
}
FORWARD = Markup(
    '<h1>This page has moved</h1><p>It is now <a class="rb-forward" href="{}">{}</a>.</p>'
)


class Commands(SphinxDirective):
    """A section for each command of the Typer `app` in a module."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        from typer.main import get_command

        top = get_command(import_module(self.arguments[0]).app)
        commands = getattr(top, "commands", {"": top})
        text = "\n".join(described(f"{top.name} {n}".strip(), c) for n, c in commands.items())
        return self.parse_text_to_nodes(text, allow_section_headings=True)


def described(name: str, command: Any) -> str:
    context = command.context_class(command, info_name=name)
    records = filter(None, (parameter.get_help_record(context) for parameter in command.params))
    rows = [f"`{option}`\n: {escaped(meaning)}\n" for option, meaning in records if meaning]
    usage = " ".join([name, *command.collect_usage_pieces(context)])
    return "\n".join([f"## {name}\n", f"{command.help}\n", f"```\n{usage}\n```\n", *rows])


def list_pages(app: Sphinx, docname: str, _: str, context: dict[str, Any], __: object) -> None:
    """The theme lists only a page's siblings, and the reference is a folder further down."""
    if docname.startswith("manual/"):
        below, titles = app.env.toctree_includes, app.env.titles
        guides = [(name, titles[name].astext()) for name in below[MANUAL]]
        indented = [(name, f"\N{EM SPACE}{titles[name].astext()}") for name in below[REFERENCE]]
        context.update(part=MANUAL, tabs=guides + indented)


def old_addresses(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    reference = app.env.toctree_includes.get(REFERENCE, [])
    moved = {name.replace("reference/", ""): name for name in reference} | MOVED
    for old, new in moved.items():
        if new in app.env.found_docs and old not in app.env.found_docs:
            address, title = app.builder.get_relative_uri(old, new), app.env.titles[new].astext()
            yield old, {"title": title, "body": FORWARD.format(address, title)}, "page.html"


def setup(app: Sphinx) -> None:
    app.add_directive("commands", Commands)
    app.connect("html-page-context", list_pages, priority=600)
    app.connect("html-collect-pages", old_addresses)
