"""Compile the inner loops with Numba, keeping the machine code wherever it can be kept."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, serialize

Function = TypeVar("Function", bound=Callable[..., Any])
_jit: Any = numba.njit
_caching: Any = caching
_dumps: Any = serialize.dumps
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """For a loop that Python calls. It allocates nothing, so it needs no reference counts."""
    loop = _jit(nogil=True, _nrt=False, **_OPTIONS)(function)
    with suppress(RuntimeError):  # neither the package nor the user's cache folder can be written
        kept = loop._cache = _caching.FunctionCache(function)
        kept._cache_file = _CheckedFiles(
            kept._cache_file, Path(function.__code__.co_filename).parent
        )
    return cast(Function, loop)


def inner(function: Function) -> Function:
    """For a function that only compiled code calls."""
    options = {"no_cpython_wrapper": True, "forceinline": True, "_nrt": False, **_OPTIONS}
    return cast(Function, _jit(**options)(function))


class _CheckedFiles:
    """Numba's cache files, passed over when they are damaged or stale.

    Numba would run damaged code. And it watches only the function's own file, although it builds
    in the constants and inner functions of other modules. It has no public way to change either,
    so pyproject.toml bounds its version.
    """

    def __init__(self, files: Any, sources: Path) -> None:
        self._files, self._sources = files, sources

    def load(self, key: object) -> Any:
        try:
            checksum, code = self._files.load(key) or (None, b"")
        except Exception:  # a damaged pickle can raise anything
            self.flush()
            return None
        return pickle.loads(code) if checksum == self._checksum(code) else None

    def save(self, key: object, data: object) -> None:
        code = _dumps(data)
        with suppress(OSError):  # a full disk costs only the time to compile again
            self._files.save(key, (self._checksum(code), code))

    def flush(self) -> None:
        with suppress(OSError):
            self._files.flush()

    def _checksum(self, code: bytes) -> bytes:
        return hashlib.sha256(_digest_of(self._sources) + code).digest()


@cache
def _digest_of(folder: Path) -> bytes:
    paths = sorted({*folder.glob("*.py"), *Path(__file__).parent.rglob("*.py")})
    return hashlib.sha256(b"\0".join(map(Path.read_bytes, paths))).digest()
