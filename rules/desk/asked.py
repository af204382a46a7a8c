"""What a request of the browser holds: only text and numbers."""

from collections.abc import Callable
from typing import Any, TypeVar

from rules.desk.errors import Refused
from rules.desk.inspection import Inspector
from rules.desk.workspace import Change, Workspace

_T = TypeVar("_T")


class Asked:
    """A request's values, each checked for its type as it is taken."""

    def __init__(self, values: object) -> None:
        self._values: dict[str, Any] = values if isinstance(values, dict) else {}

    def get(self, key: str, kind: type[_T], default: _T | None = None) -> _T:
        value = self._values.get(key, default)
        if type(value) is not kind:
            raise Refused(f"The request needs {key!r}, of the type {kind.__name__}.")
        return value

    def __getitem__(self, key: str) -> str:
        return self.get(key, str)

    def flag(self, key: str) -> bool:
        return self.get(key, bool, False)


Changes = dict[str, Callable[[Workspace, Inspector, Asked], Change]]
"""By the name of its action, what works out each change that a part of the desk offers."""
