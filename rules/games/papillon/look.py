"""How Papillon appears at the table, and what it says to a player."""

from typing import ClassVar

from rules.games.papillon import book
from rules.table import SPREAD, Line, Look, View, citing, counted

MUST_TAKE = citing(book.may_spread, "must-take")
BY_CHOICE = citing(book.may_spread, "spread-by-choice")
COURT_TAKES_SUM = citing(book.may_take_a_sum, "court-takes-sum")
TAKES_CORBILLON = citing(book.winner, "takes-corbillon")
ACES = citing(book.due_for_aces_spread, reading="single-ace")
PREFERENCE = "If several go out, the dealer wins, or else the nearest on the dealer’s left."


class PapillonLook(Look):
    emblem = "AS 4H 5D 10C"
    captions: ClassVar = {"stock": "talon"}
    stays: ClassVar = {"corbillon": book.plays_on}

    def aim(self, view: View) -> Line:
        return (
            book.goes_out,
            "Win the deal by taking with all three of your cards in the last round.",
        )

    def outline(self, view: View) -> list[Line]:
        stake, most = (counted(view.agreements[name], "counter") for name in ("stake", "cards"))
        fewest = "one" if view.readings["single-ace"] == "paid" else "two"
        return [
            (
                TAKES_CORBILLON,
                f"The winner takes the corbillon, a basket that has {stake} from each.",
            ),
            (
                book.takes,
                "In turn, use one card to take from the table: "
                "one card of its rank, or several that add up to it.",
            ),
            self._court_cards(view),
            (book.may_spread, "If you cannot take, you spread your whole hand on the table."),
            (book.due_for_spreading, "That costs a counter for each card, to the corbillon."),
            (ACES, f"For {fewest} or more aces spread, each player pays you a counter an ace."),
            (book.can_deal_again, "When all hands are empty, three more cards are dealt to each."),
            (book.winner, PREFERENCE),
            (book.price_of_cards, f"Whoever has taken most cards gets {most} from each player."),
        ]

    def prompt(self, view: View) -> str:
        if view.legal_moves == (SPREAD,):
            return "None of your cards can take, so you must spread them."
        return "Choose a card, and take one of its rank or several that add up to it."

    def explain(self, view: View) -> list[Line]:
        lines = self._choice(view)
        if view.facts["last round"] and view.legal_moves != (SPREAD,):
            lines += self._going_out(view)
        return lines

    def _going_out(self, view: View) -> list[Line]:
        preferred = [
            seat
            for seat in range(view.players)
            if book.winner([view.seat, seat], view.dealer, view.players) != view.seat
        ]
        if any(view.facts["gone out"][seat] for seat in preferred):
            said = "A player who has the preference over you has gone out, so you cannot win."
            return [(book.winner, said)]
        prize = counted(view.pools["corbillon"], "counter")
        how = "Last round: take with every card you hold, to go out"
        if rivals := sum(view.hand_sizes[seat] > 0 for seat in preferred):
            ahead = f"{counted(rivals, 'player')} with the preference over you can still go out."
            return [
                (TAKES_CORBILLON, f"{how}. The winner takes {prize}."),
                (book.winner, f"{PREFERENCE} {ahead}"),
            ]
        return [(TAKES_CORBILLON, f"{how} and win {prize}.")]

    def seat_facts(self, view: View, seat: int) -> list[str]:
        taken, is_out = view.facts["cards taken"][seat], view.facts["gone out"][seat]
        return [f"{taken} taken"] * bool(taken) + ["gone out"] * is_out

    def _choice(self, view: View) -> list[Line]:
        due = counted(book.due_for_spreading(view.hand), "counter")
        if SPREAD not in view.legal_moves:
            return [(MUST_TAKE, "You can take, so you must.")]
        if len(view.legal_moves) > 1:
            return [(BY_CHOICE, f"Or spread your hand, which costs {due}.")]
        courts = [card for card in view.hand if not book.may_take_a_sum(card)]
        return [
            *([self._court_cards(view)] if courts else []),
            (book.may_spread, "You must spread your hand on the table."),
            (book.due_for_spreading, f"That costs {due}."),
        ]

    def _court_cards(self, view: View) -> Line:
        if view.readings["court-card"] == "sum-of-ten":
            return COURT_TAKES_SUM, "A king, queen or jack takes its like, or cards that make ten."
        return book.may_take_a_sum, "A king, queen or jack takes only its like."
