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
            f"this needs the {extra} extra ({error}): {install_command(extra)}", name=module
        ) from error


def is_installed(module: str) -> bool:
    try:
        import_module(module)
    except ImportError:
        return False
    return True


def install_command(extra: str) -> str:
    return f"pip install 'historical-rulebook[{extra}]'"
