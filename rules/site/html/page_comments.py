"""Keep the comments of an editor's pages out of the site, its search index and the book."""

import re

from docutils import nodes
from sphinx.application import Sphinx

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)


def remove_comments(app: Sphinx, doctree: nodes.document) -> None:
    for comment in doctree.findall(nodes.comment):
        comment.clear()
    for raw in doctree.findall(nodes.raw):
        if "<!--" in raw.astext():
            raw[:] = [nodes.Text(_COMMENT.sub("", raw.astext()))]
