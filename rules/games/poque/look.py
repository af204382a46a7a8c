"""How Poque appears at the table, and what it says to a player."""

from typing import ClassVar

from rules.games.poque import book
from rules.table import PASS, RANK_NAMES, Cards, Line, Look, Pack, View, by_suit, citing, counted

RANKS = Pack("A K Q J 10 9 8 7 6")
MUST_OPEN = citing(book.must_open, reading="opening")
MAY_PASS = citing(book.must_open, "may-pass")
NO_POQUE = citing(book.may_bet, reading="bluffing")
FOLDED_BETS = citing(book.due_to_stay, "folded-bets")
ALL_FIVE = citing(book.honours, "six-boxes", reading="boxes")
AFTER_A_STOP = citing(book.leader_after_stop, reading="lead-after-stop")
LAST_CARD_LEADS = citing(book.leader_after_stop, "last-card-leads")
BY_CARDS = citing(book.left_with_most, reading="last-payment")
BY_POINTS = citing(book.points, reading="last-payment")

_NUMBERS = {2: "two", 3: "three", 4: "four"}


class PoqueLook(Look):
    emblem = "AC KC 7H 7S"
    captions: ClassVar = {"stock": "talon", "renvis": "bets"}
    stays: ClassVar = dict.fromkeys(book.boxes(), book.left_in)

    def aim(self, view: View) -> Line:
        return book.highest, "Hold the best poque, to win the poque box and all the bets."

    def outline(self, view: View) -> list[Line]:
        readings = view.readings
        stop: Line = AFTER_A_STOP, "When nobody can go on, whoever started the run starts another."
        if readings["lead-after-stop"] == "last-card":
            stop = LAST_CARD_LEADS, "When nobody can go on, whoever played last starts another."
        last: Line = BY_CARDS, "Whoever has most cards left also pays each player for them."
        if readings["last-payment"] != "cards":
            who = (
                "has most cards left" if readings["last-payment"] == "points" else "has cards left"
            )
            last = BY_POINTS, f"Whoever {who} also pays each player their points."
        return [
            (book.has_poque, "A poque is two, three or four cards of one rank."),
            (book.stake, "Each player stakes a counter in each of six boxes."),
            (NO_POQUE, "First comes the betting. Hold the price, raise it, or drop out."),
            (book.honours, "Next, the ace, king or queen of the suit turned up takes its box."),
            *([] if readings["boxes"] == "three" else [(ALL_FIVE, "So do the jack and the ten.")]),
            (book.who_continues, "Last, cards are played in runs, upward in one suit."),
            stop,
            (
                book.due_for_cards,
                "The first with no cards gets a counter for each card still held.",
            ),
            last,
        ]

    def prompt(self, view: View) -> str:
        if view.facts["phase"] == "runs":
            if view.piles["run"]:
                return f"{view.legal_moves[0]} is next in the run, and you hold it: play it."
            return "Start a run with any card: the next higher of its suit follows."
        if len(view.legal_moves) == 1 and view.legal_moves[0].verb != "poque":
            return f"{_holding(view)}."
        if not view.facts["price"]:
            return f"{_holding(view)}: name your bet{', or pass' * (PASS in view.legal_moves)}."
        due = book.due_to_stay(view.facts["price"], view.facts["bets"][view.seat])
        return f"{_holding(view)}: hold for {counted(due, 'counter')}, raise or drop out."

    def explain(self, view: View) -> list[Line]:
        moves, price, bet = view.legal_moves, view.facts["price"], view.facts["bets"][view.seat]
        if view.facts["phase"] == "runs":
            return [(book.due_for_cards, "Be first out of cards, and the others pay you.")]
        if len(moves) == 1 and moves[0].verb != "poque":
            return [(NO_POQUE, "You cannot bet.")]
        if not price:
            prize = counted(view.pools[book.poque_box()], "counter")
            return [
                (MAY_PASS, "You may pass.") if PASS in moves else (MUST_OPEN, "You must bet."),
                (book.highest, f"The best poque wins the bets, and the {prize} in the poque box."),
            ]
        holding = book.due_to_stay, f"Holding costs {book.due_to_stay(price, bet)}."
        at_stake = view.pools[book.poque_box()] + view.pools["renvis"]
        lines: list[Line] = [holding, (book.highest, f"The best poque wins {at_stake} or more.")]
        return [*lines, (FOLDED_BETS, f"Drop out, and you lose your {bet}.")] if bet else lines

    def hand(self, view: View) -> Cards:
        if view.facts["phase"] == "betting":
            return sorted(view.hand, key=book.value)
        return by_suit(view.hand, RANKS)

    def table_facts(self, view: View) -> list[str]:
        if view.facts["phase"] == "runs":
            return ["the runs"]
        return ["the betting", *[f"price: {view.facts['price']}"] * bool(view.facts["price"])]

    def seat_facts(self, view: View, seat: int) -> list[str]:
        if view.facts["phase"] == "runs":
            return []
        if not view.facts["in the betting"][seat]:
            return ["not betting"]
        return [f"has bet {bet}"] if (bet := view.facts["bets"][seat]) else []


def _holding(view: View) -> str:
    (turned,) = view.piles["turn-up"]
    poque = book.best_poque(view.hand, turned, view.readings["retour"] == "below-three")
    if poque is None:
        return "You hold no poque"
    ranks = f"{RANK_NAMES[poque.cards[0].rank]}s".replace("xs", "xes")
    third = ", with a third turned up" * poque.retour
    return f"You hold {_NUMBERS[len(poque.cards)]} {ranks}, a poque{third}"
