"""What runs in the browser, under Pyodide. Standard library only."""

import json
from importlib import import_module
from pathlib import Path

OTHER_EDITION = Path("/edition")
"""Where the browser unpacks an edition other than the bundled one."""


def answer(name: str, parameters: str) -> str:
    """Call a function such as ``examples.run`` for the worker. JSON goes in and comes out."""
    module, _, function = name.partition(".")
    called = getattr(import_module(f"{__name__}.{module}"), function)
    return json.dumps(called(**json.loads(parameters)))
