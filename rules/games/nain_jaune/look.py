"""How Nain jaune appears at the table, and what it says to a player."""

from typing import ClassVar

from rules.games.nain_jaune import book
from rules.table import PASS, RANK_NAMES, Card, Line, Look, View, citing, counted, listed

PASSING = citing(book.may_pass, "passing")
HOLDING_BACK = citing(book.may_pass, "holding-back")
NEW_LEAD = citing(book.trick_winner, "new-lead")
POINTS = citing(book.due_for_points, "points")
OPERA = citing(book.is_opera, reading=("opera", "de-suite"))


class NainJauneLook(Look):
    emblem = "QS KH JC 7D"
    captions: ClassVar = {"stock": "talon"}
    stays: ClassVar = dict.fromkeys(map(str, book.BOARD), citing(book.dressing, "stakes-stay"))

    def aim(self, view: View) -> Line:
        return book.is_out, "Win the deal by being the first to play all your cards."

    def outline(self, view: View) -> list[Line]:
        staked = counted(sum(book.stakes(view.agreements["unit"]).values()), "counter")
        return [
            (book.stakes, f"Each player stakes {staked} on the five cards of the board."),
            (book.covering, "Cards are played in a run, upward by rank, in any suit."),
            (PASSING, "If you lack the next rank, you pass, and the next player may go on."),
            (NEW_LEAD, "When nobody can go on, whoever played last starts again with any card."),
            (book.won_by_playing, "Play a card that is on the board, and you take its counters."),
            (book.betes, "Be left with one, and you pay as much as it would have won: a bête."),
            (book.due_for_points, "The others pay the winner a counter for each point in hand."),
            (POINTS, "A card counts its pips, and a court card ten."),
            (OPERA, "To play all your cards at one go is an opéra, which sweeps the board."),
        ]

    def prompt(self, view: View) -> str:
        if (rank := view.facts["rank called"]) is None:
            return "Start a run with any card: the next higher, of any suit, follows."
        name = RANK_NAMES[rank]
        wanted = f"The run calls for {'an' if name == 'eight' else 'a'} {name}"
        if view.legal_moves == (PASS,):
            return f"{wanted}, and you have none, so pass."
        return f"{wanted}: play one, of any suit."

    def explain(self, view: View) -> list[Line]:
        lines: list[Line] = [
            (book.won_by_playing, f"{card} would win {counted(view.pools[str(card)], 'counter')}.")
            for card in view.legal_moves
            if isinstance(card, Card) and view.pools.get(str(card))
        ]
        if PASS in view.legal_moves and len(view.legal_moves) > 1:
            lines.append((HOLDING_BACK, "You may hold it back, and pass."))
        betes = book.betes(view.hand, {card: view.pools[str(card)] for card in book.BOARD})
        at_risk = counted(book.due_for_points(view.hand) + sum(betes.values()), "counter")
        lines.append((POINTS, f"If another goes out first, this hand costs you {at_risk}."))
        if owed := [f"{due} for {card}" for card, due in betes.items() if due]:
            lines.append((book.betes, f"That includes a bête of {listed(owed, 'and')}."))
        return lines

    def table_facts(self, view: View) -> list[str]:
        rank = None if view.is_over else view.facts["rank called"]
        return [f"next in the run: {RANK_NAMES[rank]}"] if rank else []
