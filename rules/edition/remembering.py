"""Let a build use again what the last one worked out, for each clause that has not changed."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")

Results = dict[Hashable, Any]
_memory: ContextVar[tuple[Results, Results] | None] = ContextVar("memory", default=None)


def remembered(function: Callable[[*_Arguments], _Result]) -> Callable[[*_Arguments], _Result]:
    """For a function whose result follows from its arguments alone, and is never changed."""
    name = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def call(*arguments: *_Arguments) -> _Result:
        if not (memory := _memory.get()):
            return function(*arguments)
        (earlier, used), key = memory, (name, *arguments)
        result: _Result | None = used.get(key)
        if result is None:
            result = earlier.get(key)
            result = used[key] = function(*arguments) if result is None else result
        return result

    return call


@contextmanager
def remembering(earlier: Results) -> Iterator[Results]:
    """Meanwhile, a remembered function runs only on new arguments. Gives the results in use."""
    used: Results = {}
    token = _memory.set((earlier, used))
    try:
        yield used
    finally:
        _memory.reset(token)
