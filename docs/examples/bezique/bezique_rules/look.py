"""How the table looks, and what it teaches."""

from bezique_rules import book
from rules import Look, View
from rules.table import Line, written


class BeziqueLook(Look):
    emblem = "QS JD QS JD"

    def aim(self, view: View) -> Line:
        return book.winner, "Reach 1,000 points, by melds and brisques."

    def outline(self, view: View) -> list[Line]:
        return [
            (book.any_card, "While the stock lasts, play any card."),
            (book.declarable, "Win a trick, and you may declare one meld before you draw."),
            (book.marriages, "A marriage is 20, or 40 in trumps. A 10 K Q J of trumps are 250."),
            (book.beziques, "QS with JD is bezique, for 40. Both pairs are 500."),
            (book.fours, "Four aces are 100, kings 80, queens 60 and jacks 40."),
            (book.seven, "The seven of trumps is 10, and takes the turn-up."),
            (book.brisques, "Each ace or ten that you win is 10."),
            (book.strict_answers, "In the last eight tricks, follow suit and win if you can."),
        ]

    def seat_facts(self, view: View, seat: int) -> list[str]:
        """Tricks count for nothing here, but a player must know which of his cards are seen."""
        shown = view.shown[seat] if seat == view.seat else ()
        return [f"face up: {written(shown)}"] if shown else []
