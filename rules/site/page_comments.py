"""A Sphinx extension that keeps the `<!-- comments -->` of an editor's pages out of the output."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-read", _remove_comments, priority=100)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def _remove_comments(app: Sphinx, doctree: nodes.document) -> None:
    for raw in doctree.findall(nodes.raw):
        if "<!--" in raw.astext():
            raw[:] = [nodes.Text(_COMMENT.sub("", raw.astext()))]
