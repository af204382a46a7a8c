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


def recalled(key: Hashable, work_out: Callable[[], _Result]) -> _Result:
    """The key must hold all that the result follows from. The result must never be changed."""
    if not (memory := _memory.get()):
        return work_out()
    earlier, used = memory
    result: _Result | None = used.get(key)
    if result is None:
        result = earlier.get(key)
        result = used[key] = work_out() if result is None else result
    return result


def remembered(function: Callable[[*_Arguments], _Result]) -> Callable[[*_Arguments], _Result]:
    """For a function whose result follows from its arguments alone."""
    name = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def call(*arguments: *_Arguments) -> _Result:
        return recalled((name, *arguments), lambda: function(*arguments))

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
