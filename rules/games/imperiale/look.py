"""How Impériale appears at the table, and what it says to a player."""

from typing import ClassVar

from rules.games.imperiale import before_scoring as witnesses
from rules.games.imperiale import book
from rules.table import Cards, Line, Look, View, by_suit, citing, counted, listed, trick_prompt

DIFFERENCE = citing(book.for_tricks, reading="tricks")
ABOVE_SIX = citing(book.for_tricks, "above-six", reading="tricks")
GAME_OF_FIVE = citing(book.has_won, "game-of-five")
FOUR_SIXES = citing(witnesses.imperiales, "four-sixes")
FOLLOW = citing(witnesses.playable, "follow")
THIRD_PLAYER = citing(witnesses.playable, "third-player")


class ImperialeLook(Look):
    emblem = "AH JH QH KH"
    captions: ClassVar = {"stock": "talon"}
    won = "took most tricks in"

    def aim(self, view: View) -> Line:
        goal = view.agreements["imperiales"]
        rule = GAME_OF_FIVE if goal == book.USUAL_GAME else book.has_won
        return rule, f"Be the first to make {counted(goal, 'impériale')}, over several deals."

    def outline(self, view: View) -> list[Line]:
        is_32, each = view.pack_size == 32, book.points(1)
        lowest = "seven" if is_32 else "six"
        return [
            (book.exchange, f"{book.fiche()} points make an impériale, marked with a fiche."),
            (
                book.erased_by_counters,
                "Making one erases your opponent’s points, but never a fiche.",
            ),
            (
                witnesses.imperiales,
                "King, queen, jack and ace of a suit in hand are an impériale too. "
                f"So are four kings, queens, jacks{', aces or sevens' if is_32 else ' or aces'}.",
            ),
            *([] if is_32 else [(FOUR_SIXES, "So are four sixes.")]),
            (book.best_points, f"The hand with the best suit scores {each}, called the point."),
            (witnesses.winning_card, "Then play tricks. The ace ranks just below the jack."),
            (witnesses.playable, "Beat the card led if you can. With none of its suit, trump."),
            (
                book.honours_in,
                f"The king, queen, jack, ace and {lowest} of trumps are honours. "
                f"Each scores {each} for whoever wins it in a trick.",
            ),
            _worth_of_tricks(view),
        ]

    def prompt(self, view: View) -> str:
        return trick_prompt(view, self.hand(view))

    def explain(self, view: View) -> list[Line]:
        trick, trump = view.piles["trick"], view.facts["trumps"]
        lines: list[Line] = []
        if barred := [card for card in view.hand if card not in view.legal_moves]:
            lines.append(_duty(view, barred))
        if honours := book.honours_in(trick, trump, view.pack_size):
            worth = book.points(len(honours))
            said = (
                f"Whoever wins the trick scores {worth} for {listed(honours, 'and')}, "
                f"and {book.points(1)} for any other honour played to it."
            )
            lines.append((book.honours_in, said))
        return lines if trick else [*lines, _worth_of_tricks(view)]

    def table_facts(self, view: View) -> list[str]:
        return [*super().table_facts(view), "high to low: K Q J A 10"]

    def hand(self, view: View) -> Cards:
        return by_suit(view.hand, witnesses.RANKS)

    def seat_facts(self, view: View, seat: int) -> list[str]:
        fiches = view.facts["fiches"][seat]
        made = [counted(fiches, "impériale")] if fiches else []
        return [*made, counted(view.facts["tricks"][seat], "trick")]

    def tokens(self, view: View, seat: int) -> dict[str, int]:
        return {"fiche": view.facts["fiches"][seat], "counter": view.facts["counters"][seat]}


def _worth_of_tricks(view: View) -> Line:
    each = book.points(1)
    if book.counts_above_share(view.players):
        return book.counts_above_share, f"Each trick above four scores {each}."
    if view.readings["tricks"] == "above-six":
        return ABOVE_SIX, f"Each trick above six scores {each}."
    return DIFFERENCE, f"Each trick more than your opponent’s scores {each}."


def _duty(view: View, barred: Cards) -> Line:
    trick, trump = view.piles["trick"], view.facts["trumps"]
    if not trick:
        return witnesses.first_leads, "With three players, the first lead must be a trump."
    allowed = witnesses.playable(view.hand, trick, trump)
    card = next((card for card in barred if card.suit == allowed[0].suit), barred[0])
    _, reason = witnesses.RANKS.broken_duty(card, allowed, trick, trump)
    if len(trick) > 1:
        return THIRD_PLAYER, reason
    could_win = witnesses.winning_card([*trick, allowed[0]], trump) is allowed[0]
    return witnesses.playable if could_win else FOLLOW, reason
