"""How Pamphile appears at the table, where that differs from Mouche."""

from typing import ClassVar

from rules.games.mouche.look import MoucheLook
from rules.games.pamphile import book
from rules.games.pamphile.book import PAMPHILE
from rules.table import SUIT_NAMES, Line, View, citing, counted

# Whether a hand has clubs is then beside the point.
_PAMPHILE_LED = f"{PAMPHILE} was led, and you have none of its suit", f"{PAMPHILE} was led"


class PamphileLook(MoucheLook):
    emblem = "KD QD AD JC"
    stays: ClassVar = {**MoucheLook.stays, "pamphile": citing(book.earns_the_payment, "when-paid")}
    captions: ClassVar = {**MoucheLook.captions, "pamphile": "Pamphile"}
    top = PAMPHILE

    def outline(self, view: View) -> list[Line]:
        due = counted(book.dealers_advance(view.players, view.agreements["pamphile"]), "counter")
        return [
            *super().outline(view),
            (book.winning_card, f"Pamphile, the {PAMPHILE}, is always the best trump."),
            (book.dealers_advance, f"The dealer also puts up {due}, for whoever holds Pamphile."),
        ]

    def prompt(self, view: View) -> str:
        if view.facts["phase"] != "trumps":
            return super().prompt(view).replace(*_PAMPHILE_LED)
        any_suit = view.readings["turned-up"] == "any-suit"
        among = "any suit" if any_suit else "clubs, or a suit in which you hold most cards"
        return f"You have turned up Pamphile, so you name trumps: {among}."

    def explain(self, view: View) -> list[Line]:
        if view.facts["phase"] == "trumps":
            return []
        lines: list[Line] = []
        if PAMPHILE in (*view.hand, *view.piles["trick"]):
            lines.append((book.winning_card, f"{PAMPHILE} is Pamphile, the best trump."))
        if view.piles["trick"][:1] == (PAMPHILE,):
            lines.append((book.playable, f"It calls for {SUIT_NAMES[view.facts['trumps']]}."))
        return [*lines, *super().explain(view)]
