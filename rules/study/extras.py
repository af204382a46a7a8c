"""Packages that are installed only on request."""

from importlib import import_module
from typing import Any


class MissingExtra(ImportError):
    """An optional package is needed. The message says how to get it."""


def require(module: str, extra: str) -> Any:
    """Import a module that comes with one of this distribution's extras."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtra(
            f"this needs the {extra} extra ({error}): pip install 'historical-rulebook[{extra}]'",
            name=module,
        ) from error
