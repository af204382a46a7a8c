"""Compile the inner loops with Numba, keeping the machine code wherever it can be kept."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])
_jit: Any = numba.njit
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """For a loop that Python calls. It allocates nothing, so it needs no reference counts."""
    try:
        return cast(Function, _jit(cache=True, nogil=True, _nrt=False, **_OPTIONS)(function))
    except RuntimeError:  # neither the package nor the user's cache folder can be written
        return cast(Function, _jit(nogil=True, _nrt=False, **_OPTIONS)(function))


def inner(function: Function) -> Function:
    """For a function that only compiled code calls."""
    options = {"no_cpython_wrapper": True, "forceinline": True, "_nrt": False, **_OPTIONS}
    return cast(Function, _jit(**options)(function))
