"""How Mouche appears at the table, and what it says to a player."""

from collections.abc import Mapping
from typing import ClassVar

from rules.games.mouche import book
from rules.table import (
    KEEP,
    SUIT_NAMES,
    By,
    Card,
    Cards,
    Line,
    Look,
    View,
    by_suit,
    citing,
    counted,
    trick_prompt,
)

PENALTIES = citing(book.penalties_staked, reading="penalties")


class MoucheLook(Look):
    emblem = "8S 9S 10S AS KS"
    captions: ClassVar = {"stock": "talon"}
    won = "took most from the pot in"
    stays: ClassVar[Mapping[str, By]] = {"pot": book.trick_share, "penalties": PENALTIES}
    top: ClassVar[Card | None] = None
    """A card that is the best trump whatever its suit."""

    def aim(self, view: View) -> Line:
        return book.trick_share, "Win tricks. Each of the five earns a fifth of the pot."

    def outline(self, view: View) -> list[Line]:
        staked = counted(book.ante(view.players, view.agreements["stake"]), "counter")
        return [
            (book.ante, f"The dealer puts {staked} in the pot."),
            (book.deal, "The card turned up gives trumps."),
            (book.most_to_exchange, "Once, you may exchange any of your cards for new ones."),
            (book.wins_without_play, "Or you may drop out of the deal."),
            (book.penalty, "If you stay in and take no trick, you pay as much as was in the pot."),
            (book.is_mouche, "Five cards of one suit are the mouche, and win the pot unplayed."),
            (book.playable, "Follow suit, or else trump, and beat the best card if you can."),
            (book.winning_card, "The cards rank king, queen, jack, ace, ten, and so down."),
        ]

    def prompt(self, view: View) -> str:
        if KEEP not in view.legal_moves:
            return trick_prompt(view, self.hand(view))
        most = min(len(view.hand), view.stock_size)
        exchange = f" choose up to {counted(most, 'card')} to exchange," if most else ""
        return f"Keep your hand,{exchange} or drop out."

    def explain(self, view: View) -> list[Line]:
        pot, trick = view.facts["played for"], view.piles["trick"]
        lines: list[Line] = []
        if trick and (barred := [card for card in view.hand if card not in view.legal_moves]):
            allowed, trump = [c for c in view.hand if c not in barred], view.facts["trumps"]
            card = next((card for card in barred if card.suit == allowed[0].suit), barred[0])
            _, reason = book.RANKS.broken_duty(card, allowed, trick, trump, self.top)
            lines.append((book.playable, reason))
        lines.append((book.trick_share, f"A trick earns {book.trick_share(pot)}."))
        if not view.facts["tricks"][view.seat]:
            if_in = "Stay in and take none" if KEEP in view.legal_moves else "Take none"
            lines.append((book.penalty, f"{if_in}, and you pay {book.penalty(0, pot)}."))
        if KEEP in view.legal_moves:
            lines.append((book.wins_without_play, "To drop out costs nothing more."))
        return lines

    def hand(self, view: View) -> Cards:
        return sorted(by_suit(view.hand, book.RANKS), key=lambda card: card is self.top)

    def table_facts(self, view: View) -> list[str]:
        trumps = [f"trumps: {SUIT_NAMES[suit]}"] if (suit := view.facts["trumps"]) else []
        order = f"{self.top}, then K Q J A 10" if self.top else "K Q J A 10"
        return [*trumps, f"played for: {view.facts['played for']}", f"high to low: {order}"]

    def seat_facts(self, view: View, seat: int) -> list[str]:
        if not view.facts["still in"][seat]:
            return ["dropped out"]
        return [counted(won, "trick")] if (won := view.facts["tricks"][seat]) else []
