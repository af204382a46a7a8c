"""The Sphinx extension. Add ``"rules.site"`` to ``extensions`` to use its directives and roles."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.util.typing import ExtensionMetadata


def setup(app: "Sphinx") -> "ExtensionMetadata":
    """Sphinx's way in."""
    from rules.site import extension  # late, since the browser imports `live` without Sphinx

    return extension.setup(app)
