"""Suggest a move to a person."""

from rules.edition import Citation, cite
from rules.study.bots import make_bot
from rules.table import Game, Move


def hint(game: Game, seat: int) -> tuple[Move, str, Citation | None]:
    """A move, a sentence that says whose it is, and the book's advice if that decided it."""
    has_sense = game.rules.bot is not None
    bot = make_bot("sensible" if has_sense else "searcher", f"{game.seed} {len(game.moves)}")
    move = bot.choose(view := game.view(seat))
    typed = view.as_typed(move)
    if len(game.legal_moves()) == 1:
        return move, f"Your only move is {typed}.", None
    said = f"The {'sensible' if has_sense else 'searching'} bot would choose “{typed}”"
    if bot.advice:
        return move, f"{said}, on this advice.", cite(bot.advice, edition=game.edition)
    return move, f"{said}. The choice is its own, and not the book’s.", None
