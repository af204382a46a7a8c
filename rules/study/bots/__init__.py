"""Players for any game. Each sees only its own seat's view."""

from rules.study.bots.base import Bot, RandomBot
from rules.study.bots.searcher import Searcher
from rules.study.bots.sensible import SensibleBot
from rules.table import SetupError, listed

__all__ = ["BOT_KINDS", "Bot", "RandomBot", "Searcher", "SensibleBot", "make_bot"]

_BOTS: dict[str, type[Bot]] = {"sensible": SensibleBot, "random": RandomBot, "searcher": Searcher}
BOT_KINDS = tuple(_BOTS)


def make_bot(kind: str = "sensible", seed: int | str | None = None) -> Bot:
    """A bot of one of `BOT_KINDS`."""
    if kind not in _BOTS:
        raise SetupError(f"There is no bot {kind!r}. The bots are {listed(BOT_KINDS, 'and')}.")
    return _BOTS[kind](seed)
