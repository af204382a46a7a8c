"""How the table looks, and what it teaches."""

from cribbage_rules import book
from rules import Look, View
from rules.table import Line, total_pips


class CribbageLook(Look):
    emblem = "5S 5H 5D JC"

    def aim(self, view: View) -> Line:
        return book.has_won, "Be first to 121, by fifteens, pairs and runs."

    def outline(self, view: View) -> list[Line]:
        return [
            (book.for_the_crib, "Put two cards in the crib, which is the dealer's."),
            (book.playable, "Lay cards by turns, and keep the count at 31 or under."),
            (book.for_fifteen, "Making the count 15 scores 2."),
            (book.for_pairing, "Pairing the last card scores 2; a third scores 6, a fourth 12."),
            (book.for_run, "Ending a run of three or more scores 1 a card."),
            (book.for_thirty_one, "Making the count 31 scores 2."),
            (book.for_go, "Short of 31, the last card scores 1."),
            (book.count, "Then each hand, and the crib, is counted with the starter."),
        ]

    def explain(self, view: View) -> list[Line]:
        if any(move.verb == "discard" for move in view.legal_moves):
            whose = "yours" if view.seat == view.dealer else "your opponent's"
            return [(book.for_the_crib, f"The crib is {whose}.")]
        return []

    def table_facts(self, view: View) -> list[str]:
        series = view.piles["count"]
        return [f"the count is {total_pips(series)}"] if series else []
