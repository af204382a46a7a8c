"""What Sphinx's EPUB builder needs of the extension."""

import re
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders.epub3 import Epub3Builder

from rules.site import plain

_DOCTYPE = re.compile(rb"<!DOCTYPE svg[^>\[]*>")


def register(app: Sphinx) -> None:
    app.config.html_static_path = [*app.config.html_static_path, str(plain.STATIC)]
    app.add_css_file("rulebook-ebook.css")


def mend_plots(builder: Epub3Builder) -> None:
    """Matplotlib names an outside DTD in each SVG, which EPUB forbids."""
    images = {path: path.read_bytes() for path in Path(builder.outdir).rglob("*.svg")}
    faulty = {path: image for path, image in images.items() if _DOCTYPE.search(image)}
    for path, image in faulty.items():
        path.write_bytes(_DOCTYPE.sub(b"", image))
    if faulty:
        builder.build_epub()
