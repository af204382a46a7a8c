"""How the table looks, and what it teaches."""

from typing import ClassVar

from pope_joan_rules import book
from rules import Look, View
from rules.table import Card, Line


class PopeJoanLook(Look):
    emblem = "9D KH QH JH"
    captions: ClassVar = {"stock": "spare hand"}
    stays = dict.fromkeys(book.dressing(), book.waiting)

    def aim(self, view: View) -> Line:
        return book.for_cards_left, "Run out of cards first, for Game and a counter a card."

    def outline(self, view: View) -> list[Line]:
        return [
            (book.following, "Whoever has the next card up in the suit must add it."),
            (book.after_stop, "Whoever lays a stop opens a new run."),
            (book.for_card, "9D and the ace, king, queen and knave of trumps earn their stakes."),
            (book.for_pairs, "In trumps, J and Q earn Intrigue; Q and K earn Matrimony."),
        ]

    def explain(self, view: View) -> list[Line]:
        return [(book.for_card, "9D earns Pope.")] if book.POPE in view.legal_moves else []

    def hand(self, view: View) -> list[Card]:
        return sorted(view.hand, key=lambda card: (card.suit, card.rank))
