"""The turn-taking of Dominoes."""

from dominoes_rules import book, bot
from dominoes_rules.look import DominoesLook
from rules import Agreement, GameRules, Place, Table, Verb
from rules.table import HAND, Action, By, Card, Move, Refusal

LINE = Place("line", "row")
PLAY, DRAW = Verb("play", "word and cards", words=["left", "right"]), Verb("draw")
TARGET = Agreement(
    name="target",
    ground=book.has_won,
    meaning="The points that win the game.",
    default=50,
    allowed=(50, 100),
)


class Dominoes(GameRules):
    name, players, pack, deal = "dominoes", book.players, book.bones, book.deal
    places, verbs, unit, agreements = (LINE,), (PLAY, DRAW), "point", (TARGET,)
    bot, advice, look = bot.narrow, (bot.ADVICE,), DominoesLook

    def start(self, t: Table) -> None:
        t.log(book.deal, "{0:seat} mixes the bones, and deals.", t.dealer)
        t.ask(t.eldest, book.openings(t.hands[t.eldest]), book.openings, self.opened)

    def opened(self, t: Table, seat: int, bone: Card) -> None:
        t.move(HAND.of(seat), LINE, bone)
        t.log(book.openings, "{0:seat} begins the line with {1}.", seat, bone)
        self.end_turn(t, seat)

    def ask(self, t: Table, seat: int) -> None:
        hand, line = t.hands[seat], t.at(LINE)
        if plays := [PLAY(end, bone) for bone in hand for end in book.ends_for(bone, line)]:
            t.ask(seat, plays, book.ends_for, self.played)
        elif book.must_pass(hand, line, len(t.stock)):
            t.log(book.must_pass, "{0:seat} cannot play, and passes.", seat)
            self.end_turn(t, seat)
        else:
            t.ask(seat, (DRAW,), book.may_draw, self.drew)

    def played(self, t: Table, seat: int, move: Action) -> None:
        t.move(HAND.of(seat), LINE, move.cards, under=move.word == "left")
        t.log(book.ends_for, "{0:seat} plays {1} on the {2}.", seat, move.cards, move.word)
        self.end_turn(t, seat)

    def drew(self, t: Table, seat: int, move: Action) -> None:
        t.draw(seat, 1)
        t.log(book.may_draw, "{0:seat} draws a bone.", seat)
        self.ask(t, seat)

    def end_turn(self, t: Table, seat: int) -> None:
        if not t.hands[seat]:
            t.log(book.for_domino, "{0:seat} calls domino.", seat)
            self.show_hands(t, book.for_domino)
            t.score(book.for_domino, "{1:seat} scores {2:#point}.", seat, book.for_domino(t.hands))
            t.end_deal(seat)
        elif book.is_blocked(t.hands, t.at(LINE), len(t.stock)):
            self.blocked(t)
        else:
            self.ask(t, t.others(seat)[0])

    def blocked(self, t: Table) -> None:
        t.log(book.is_blocked, "The line is blocked.")
        self.show_hands(t, book.for_block)
        if lightest := book.for_block(t.hands):
            seat, points = lightest
            t.score(book.for_block, "{1:seat} has fewest, and scores {2:#point}.", seat, points)
            t.end_deal(seat)
        else:
            t.log(book.for_block, "The fewest pips are shared, so nobody scores.")
            t.end_deal()

    def show_hands(self, t: Table, rule: By) -> None:
        for seat in t.around(t.eldest):
            if hand := t.hands[seat]:
                t.show(seat, hand)
                t.log(rule, "{0:seat} holds {1}: {2:#pip}.", seat, hand, book.weight(hand))

    def end_if_due(self, t: Table) -> None:
        for seat in range(t.players):
            if book.has_won(t.counters(seat), t.agreements["target"]):
                t.finish(book.has_won, "{0:seat} wins the game.", seat, winners=[seat])

    def refusal(self, t: Table, seat: int, move: Move) -> Refusal | None:
        if move == DRAW:
            return book.ends_for, "You have a bone to play, so you may not draw."
        if not (line := t.at(LINE)):
            return None
        if isinstance(move, Card):
            return book.ends_for, f"{move} matches neither end of the line."
        if move.word:
            number = book.open_ends(line)[move.word]
            return book.ends_for, f"Play one bone with a {number} on the {move.word}."
        return None
