"""Gather the pieces, and lay them out for a deal."""

from collections.abc import Callable

from rules.table.dealing import Deal, check_against_pack
from rules.table.errors import RulesError
from rules.table.pieces.piece import Cards, Hand, without
from rules.table.places import BOX, SPENT, STOCK
from rules.table.setup import Lying, Setup
from rules.table.state.position import Position


def dealt_from(pack: Hand, setup: Setup, dealer: int) -> Deal:
    """What the game's own `deal` makes of a shuffled pack."""
    if setup.deal is None:
        return Deal(((),) * setup.players, pack)
    players = setup.players
    hands = (*map(tuple, setup.deal(pack, players)),)
    if len(hands) != players:
        raise RulesError(f"the deal gives {len(hands)} hands to {players} players")
    turn = players - 1 - dealer
    dealt = sum(hands, ())
    # Most deals give out the top cards, and where no two are alike that is quickly seen.
    is_top = setup.is_plain and {*dealt}.issuperset(pack[: len(dealt)])
    stock = pack[len(dealt) :] if is_top else without(pack, dealt)
    return tuple.__new__(Deal, (hands[turn:] + hands[:turn], stock))


def laid_out(setup: Setup, staying: Lying, deal_of: Callable[[Cards], Deal]) -> Position:
    """A new position, in which some places hold what they do now. `deal_of` deals the rest."""
    kept = [piece for pieces, _ in staying.values() for piece in pieces]
    deal = deal_of(without(setup.pack, kept))
    lots = [(f"the place {name}", pieces) for name, (pieces, _) in staying.items()]
    check_against_pack([*lots, *deal.lots()], (*setup.pack, *setup.men), "")
    position = Position(setup.layout, *deal, without(setup.men, kept))
    for name, (pieces, marks) in staying.items():
        position.put(name, pieces, marks)
    return position


def clear_away(position: Position, setup: Setup) -> None:
    """Where the stock lasts, nothing is shuffled: what has been used is put aside."""
    for name in setup.layout:
        if name not in (*setup.lasting, STOCK, SPENT, BOX):
            pieces = tuple(position.lying[name])
            position.move(name, BOX, men := [piece for piece in pieces if piece in setup.men])
            position.move(name, SPENT, len(pieces) - len(men))
    position.secrets, position.dice = {}, ()
