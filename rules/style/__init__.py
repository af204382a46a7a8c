"""The look that the site and the desk share.

`theme/` has the page around the text: its style sheet, fonts, icon and light-or-dark switch.
`views/` has the styles of the text itself, which a site needs under any Sphinx theme.
Each is laid out as it is published, in a site's `_static/`.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
