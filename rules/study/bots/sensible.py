"""The bot that follows the book's advice where there is any, and rules of thumb elsewhere."""

from collections.abc import Callable, Collection

from rules.study.bots import imperiale, mouche, nain_jaune, papillon, poque
from rules.study.bots.base import Bot
from rules.study.bots.shortlist import Shortlist
from rules.table import Move, SetupError, View
from rules.table.events import listed

ADVICE = (
    papillon.TAKE_MANY,
    nain_jaune.SHED_BOARD_CARDS,
    poque.SHED_LOW_CARDS,
    poque.SHED_ACES,
    poque.PLAY_IN_SEQUENCE,
)

_HABITS: dict[str, Callable[[View, Shortlist], None]] = {
    "imperiale": imperiale.narrow,
    "mouche": mouche.narrow,
    "nain-jaune": nain_jaune.narrow,
    "pamphile": mouche.narrow,
    "papillon": papillon.narrow,
    "poque": poque.narrow,
}


class SensibleBot(Bot):
    """`ignores` names advice to leave out, which is how the worth of that advice is measured.

    Of equal moves it takes the first. It draws no lots, so when two readings lead it to play
    differently, the readings are the cause.
    """

    def __init__(self, seed: int | str | None = None, *, ignores: Collection[str] = ()) -> None:
        super().__init__(seed)
        for name in ignores:
            if name not in ADVICE:
                raise SetupError(f"{name!r} is not advice. There is {listed(ADVICE, 'and')}.")
        self.ignores = ignores

    def _decide(self, view: View) -> Move:
        shortlist = Shortlist(view.legal_moves, self.ignores)
        _HABITS[view.game](view, shortlist)
        self.advice = shortlist.advice
        return shortlist.moves[0]
