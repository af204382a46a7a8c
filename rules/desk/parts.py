"""The parts of the desk beyond proofreading and cutting. Each has a folder in `static/` too."""

from rules.desk import boxes, grounds, intake, markup, page_list, publishing
from rules.desk.asked import Changes

_PARTS = (boxes, grounds, intake, markup, page_list, publishing)

CHANGES: Changes = {name: change for part in _PARTS for name, change in part.CHANGES.items()}
ROUTES = [part.routes for part in _PARTS]
