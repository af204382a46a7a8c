"""Remember the answers of pure rule functions, where asking afresh would be slow."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

_F = TypeVar("_F", bound=Callable[..., Any])
_MOST = 8192
_caches: list[Any] = []


def remembered(function: _F) -> _F:
    """Cache a function of hashable arguments, within a bound."""
    _caches.append(lru_cache(_MOST)(function))
    return cast(_F, _caches[-1])


def forget() -> None:
    """Empty the caches, so that the engine asks its rule functions again."""
    for cache in _caches:
        cache.cache_clear()
