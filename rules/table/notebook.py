"""How a game and a view show in a notebook."""

from collections.abc import Sequence

from ocr_fix.safe_html import Content, Html, notebook_cell, notebook_table, tag
from rules.table.diagrams import diagrams
from rules.table.events import Event
from rules.table.pieces.cards import SUIT_SIGNS
from rules.table.pieces.piece import Cards
from rules.table.state.ledger import BANK
from rules.table.view import View
from rules.table.wording import listed, provisos_of, signed, spelled

_LAST_EVENTS = 12
_MOST_MOVES = 12
_INKS = {"H": "#b3261e", "D": "#b3261e"}
_CARD = "display:inline-block;margin:1px;padding:0 .3em;border:1px solid #999;border-radius:3px"


def game_html(title: str, view: View, seat: int | None, events: Sequence[Event]) -> Html:
    """What the whole table knows, and so no hand. `view` is any seat's, and `seat` is on turn."""
    state = "over" if seat is None else f"seat {seat} to move"
    return notebook_cell(
        tag("p", tag("b", title), f" for {view.players}, deal {view.deal}, {state}"),
        _table(view, is_public=True),
        _events(events),
    )


def view_html(view: View) -> Html:
    look, moves = view.rules.look(), view.legal_moves
    own: list[tuple[str, Content]] = [("Hand", _cards(look.hand(view)))] if view.hand else []
    own += [(name.capitalize(), spelled(value)) for name, value in view.secrets.items()]
    if moves:
        more = f", and {len(moves) - _MOST_MOVES} more" * (len(moves) > _MOST_MOVES)
        own.append(("Moves", ", ".join(map(str, moves[:_MOST_MOVES])) + more))
    return notebook_cell(
        tag("p", tag("b", view.game), f", deal {view.deal}, as seat {view.seat} sees it"),
        _table(view),
        [tag("p", tag("b", f"{name}: "), shown) for name, shown in own],
        _events([note.event for note in view.notes], "Told to this seat alone"),
        _events(view.events),
    )


def _table(view: View, is_public: bool = False) -> Content:
    look = view.rules.look()

    def row(seat: int) -> list[Content]:
        facts = ["dealer"] * (seat == view.dealer) + look.seat_facts(view, seat)
        if partners := view.partners_of(seat):
            facts.append(f"with seat {listed(partners, 'and')}")
        standing = signed(view.balances[seat]), view.hand_sizes[seat], ", ".join(facts)
        return [seat, *standing, _cards(view.shown[seat])]

    head = "Seat", f"{view.rules.unit.capitalize()}s", "Cards", "", "Shown" * any(view.shown)
    pools = [f"{name}: {held}" for name, held in view.pools.items() if name != BANK]
    dice = [f"dice: {spelled(view.dice)}"] if view.dice else []
    return (
        notebook_table(head, map(row, range(view.players))),
        tag("p", " · ".join([*pools, *dice, *look.table_facts(view)])),
        [tag("p", f"{name}: ", _cards(cards)) for name, cards in view.piles.items() if cards],
        [tag("pre", f"{name}:\n{drawn}") for name, drawn in diagrams(view, is_public) if drawn],
    )


def _cards(cards: Cards) -> Content:
    return [
        tag(
            "span",
            str(card)[:-1] + SUIT_SIGNS[card.suit] if card.suit in SUIT_SIGNS else str(card),
            title=card.name,
            style=f"{_CARD};background:#fff;color:{_INKS.get(card.suit, '#000')}",
        )
        for card in cards
    ]


def _events(events: Sequence[Event], heading: str = "Events") -> Content:
    rows = []
    for event in events[-_LAST_EVENTS:]:
        cited = event.citation
        basis = "; ".join(filter(None, [cited.basis, provisos_of(cited)]))
        rows.append([str(event), tag("code", cited.id, title=cited.quote), basis])
    if len(events) > _LAST_EVENTS:
        heading += f": the last {_LAST_EVENTS} of {len(events)}"
    return notebook_table([heading, "Ground", "Basis"], rows) if rows else None
