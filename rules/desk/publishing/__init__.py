"""The outline of games, what is published, and the preview of the site."""

import threading
from functools import cached_property
from typing import Any
from urllib.parse import quote

from flask import Blueprint, request

from rules.desk.asked import Asked, Changes
from rules.desk.open_edition import OpenEdition
from rules.desk.publishing import mending, selection
from rules.desk.publishing.outline import headings_in, outline_of, row_of, section_called
from rules.desk.publishing.preview import Preview
from rules.desk.publishing.site_build import SiteBuild
from rules.desk.publishing.site_server import SiteServer
from rules.edition.file_stamps import stamp

CHANGES: Changes = {
    "rename-section": mending.rename_section,
    "mark-game": mending.mark_game,
    "merge-section": mending.merge_section,
    "start-section": mending.start_section,
    "publish-section": selection.publish_section,
    "publish-all": selection.publish_all,
    "publish-none": selection.publish_none,
}


class _Routes:
    """No process or port is taken until a preview or a site is asked for."""

    def __init__(self, desk: OpenEdition) -> None:
        self._desk, self._build = desk, SiteBuild(desk.workspace.root)
        self._starting = threading.Lock()
        desk.closing.callback(self._build.stop)

    def outline(self) -> dict[str, Any]:
        with self._desk.current() as workspace:
            rows = [row_of(entry) for entry in outline_of(workspace).values()]
            return {"sections": rows, "publish": selection.listed(workspace)}

    def outline_headings(self) -> dict[str, Any]:
        with self._desk.current() as workspace:
            return {"headings": headings_in(section_called(workspace, request.args["section"]))}

    def preview_version(self) -> dict[str, Any]:
        """It changes with anything that a page is made from."""
        with self._desk.current() as workspace:
            docs = hash(frozenset(map(stamp, (workspace.root / "docs").rglob("*"))))
            return {"version": f"{workspace.revision} {self._desk.inspector.version()} {docs}"}

    def preview(self) -> dict[str, Any]:
        version = self.preview_version()
        with self._desk.current() as workspace:
            clause = workspace.clause(Asked(request.get_json())["clause"])
            withheld = not selection.is_published(workspace, clause.section)
        with self._starting:
            preview, address = self._preview, self._server.address_of(self._preview.folder)
        page = preview.page_for(clause.id)
        if "path" in page:
            page["address"] = address + quote(page.pop("path"))
        return page | version | {"isWithheld": withheld}

    def build_site(self) -> dict[str, Any]:
        is_built, said = self._build.run()
        if not is_built:
            return {"said": said}
        with self._starting:
            address = self._server.address_of(self._build.folder)
        return {"said": said, "address": f"{address}index.html"}

    @cached_property
    def _preview(self) -> Preview:
        preview = Preview(self._desk.workspace.root, self._desk.inspector)
        self._desk.closing.callback(preview.close)
        return preview

    @cached_property
    def _server(self) -> SiteServer:
        server = SiteServer()
        self._desk.closing.callback(server.close)
        return server


def routes(desk: OpenEdition) -> Blueprint:
    blueprint, own = Blueprint("publishing", __name__), _Routes(desk)
    blueprint.get("/outline")(own.outline)
    blueprint.get("/outline-headings")(own.outline_headings)
    blueprint.get("/preview-version")(own.preview_version)
    blueprint.post("/preview")(own.preview)
    blueprint.post("/build-site")(own.build_site)
    return blueprint
