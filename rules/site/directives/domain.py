"""The `rulebook` domain: directives that leave a placeholder, roles, and where each thing stands.

Reading a page records only names. What they stand for is fetched when the page is written.
"""

from collections.abc import Iterator, Set
from contextvars import ContextVar
from functools import cached_property
from typing import Any, ClassVar
from weakref import WeakKeyDictionary

from docutils import nodes
from docutils.parsers.rst.directives import positive_int
from sphinx.addnodes import pending_xref
from sphinx.builders import Builder
from sphinx.domains import Domain, ObjType
from sphinx.environment import BuildEnvironment
from sphinx.roles import XRefRole
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective, SphinxRole
from sphinx.util.nodes import make_refnode

from rules.edition.faults import suggestion
from rules.edition.lookup import functions_named
from rules.site.content.page_parts import Part
from rules.site.content.site_data import SiteData
from rules.site.directives.views import KINDS, UNNAMED_KINDS, VIEWS, Target, anchor
from rules.site.live.html_parts import curly

logger = logging.getLogger(__name__)
site_data_of: WeakKeyDictionary[BuildEnvironment, SiteData] = WeakKeyDictionary()
"""Kept beside the environment and not in it, since Sphinx pickles that."""
prepared: ContextVar[SiteData | None] = ContextVar("prepared", default=None)
"""What the program that runs Sphinx has already loaded, and need not be worked out again."""


class view(nodes.General, nodes.Element):
    """Stands for the `kind` of view called `name`, until the page is written."""


class inline_view(nodes.Inline, nodes.Element):
    """The same, within a paragraph."""


def _is_known(owner: SphinxDirective | SphinxRole, what: str, name: str, known: Any) -> bool:
    if name not in known:
        message = f"{what}: there is no {name!r} in the edition{suggestion(name, known)}"
        logger.warning(message, location=owner.get_location(), type="rulebook", subtype="unknown")
    return name in known


class _ViewDirective(SphinxDirective):
    final_argument_whitespace = True
    kind: ClassVar[str]

    def run(self) -> list[nodes.Node]:
        site_data, kind, name = site_data_of[self.env], VIEWS[self.kind], "".join(self.arguments)
        name = site_data.edition.present_id(name) if self.kind in ("clause", "chain") else name
        if kind.choices and not _is_known(self, self.name, name, kind.choices(site_data)):
            return []
        part = Part(self.kind, name, self.options["part"]) if self.options else None
        if part and part not in site_data.parts(self.kind, name):
            raise self.error(f"{name!r} has no part {part.number}")
        # A link to the whole leads to its first part.
        targets = [*kind.targets(site_data, name)] if not part or part.number == 1 else []
        if kind.part_targets:
            targets += kind.part_targets(site_data, name, part)
        if part:
            targets.append(("part", str(part)))
        domain_of(self.env).note(self.kind, name, targets)
        if self.kind == "functions":
            python = self.env.domains.python_domain
            for rule in site_data.rules[name]:
                if rule.path not in python.objects:
                    python.note_object(rule.path, "function", rule.path)
        return [view(kind=self.kind, name=name, docname=self.env.docname, **self.options)]


def _directive(name: str) -> type:
    members = {
        "kind": name,
        "required_arguments": bool(VIEWS[name].choices),
        "option_spec": {"part": positive_int} if VIEWS[name].part_targets else None,
    }
    return type(name, (_ViewDirective,), members)


class _GroundRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        edition, kind = site_data_of[self.env].edition, self.name.rpartition(":")[2]
        ground, *readings = self.text.split() if kind == "why" else [self.text]
        ground = edition.present_id(ground)
        known = [reading.id for reading in edition.readings]
        if not _is_known(self, self.name, ground, edition.grounds) or not all(
            _is_known(self, self.name, reading, known) for reading in readings
        ):
            return [nodes.literal(text=self.text)], []
        name = " ".join([ground, *readings])
        domain_of(self.env).note(kind, name, [])
        return [inline_view(kind=kind, name=name, docname=self.env.docname)], []


class RulebookDomain(Domain):
    """`data["pages"]` has, for each page, the views that it shows and the targets of each."""

    name = "rulebook"
    label = "Historical Rulebook"
    data_version = 2
    initial_data: ClassVar[dict[str, Any]] = {"pages": {}, "frame": "", "shown": {}, "outline": ""}
    object_types: ClassVar[dict[str, ObjType]] = {kind: ObjType(kind, kind) for kind in KINDS}
    directives: ClassVar[dict[str, Any]] = {name: _directive(name) for name in VIEWS}
    roles: ClassVar[dict[str, Any]] = {
        "why": _GroundRole(),
        "quote": _GroundRole(),
        **{
            kind: XRefRole(warn_dangling=True, innernodeclass=nodes.inline)
            for kind in (*KINDS, "clause")
            if kind not in UNNAMED_KINDS
        },
    }

    @property
    def pages(self) -> dict[str, list[tuple[str, str, list[Target]]]]:
        pages: dict[str, list[tuple[str, str, list[Target]]]] = self.data["pages"]
        return pages

    def note(self, kind: str, name: str, targets: list[Target]) -> None:
        self.pages.setdefault(self.env.docname, []).append((kind, name, targets))

    def clear_doc(self, docname: str) -> None:
        self.pages.pop(docname, None)

    def merge_domaindata(self, docnames: Set[str], otherdata: dict[str, Any]) -> None:
        self.pages.update({k: v for k, v in otherdata["pages"].items() if k in docnames})

    @cached_property
    def places(self) -> dict[Target, str]:
        """The page of each target, whatever order the pages were read in."""
        ranked = sorted(
            (VIEWS[kind].is_excerpt, docname, target)
            for docname, views in self.pages.items()
            for kind, _, targets in views
            for target in targets
        )
        return {target: docname for _, docname, target in reversed(ranked)}

    def forget_places(self) -> None:
        vars(self).pop("places", None)

    def get_objects(self) -> Iterator[tuple[str, str, str, str, str, int]]:
        for (kind, name), docname in sorted(self.places.items()):
            if kind not in UNNAMED_KINDS:
                yield name, name, kind, docname, anchor(kind, name), 1

    def resolve_xref(
        self,
        env: BuildEnvironment,
        fromdocname: str,
        builder: Builder,
        typ: str,
        target: str,
        node: pending_xref,
        contnode: nodes.Element,
    ) -> nodes.reference | None:
        site_data, title = site_data_of[env], None
        typ = "ground" if typ == "clause" else typ
        if typ == "term" and (term := site_data.term_called(target)):
            target, title = term.id, curly(term.meaning)
            contnode = in_language(text=contnode.astext(), language=site_data.edition.language)
        elif typ == "ground":
            target = site_data.edition.present_id(target)
        elif typ == "function" and len(named := functions_named(target, site_data.edition)) == 1:
            target = named[0].name
        if (docname := self.places.get((typ, target))) is None:
            return None
        return make_refnode(builder, fromdocname, docname, anchor(typ, target), contnode, title)

    def resolve_any_xref(self, *_: Any) -> list[tuple[str, nodes.reference]]:
        return []


class in_language(nodes.inline):
    """Words in the language of the book."""


def domain_of(env: BuildEnvironment) -> RulebookDomain:
    domain = env.get_domain("rulebook")
    assert isinstance(domain, RulebookDomain)
    return domain
