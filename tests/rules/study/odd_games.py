"""Games of shapes that no book of ours has. They borrow the rule functions of Cups."""

from typing import ClassVar

from cups_rules.game import bids, is_made, stake

from rules import Agreement, GameRules, Pack, Verb, rule
from rules.table import EXCHANGE, PASS, TAKES, TRUMPS
from rules.table.claims import AdviceClaim, FrequencyClaim, SeatClaim, Trial

KNOCK, WAGER = Verb("knock"), Verb("wager", "number", numbers=range(200))
NAME, BID = Verb("name", "suit"), Verb("bid", "number and suit", numbers=range(6, 8))
SHOW, CALL = Verb("show", "cards"), Verb("call", "other cards")
LEFT, RIGHT = Verb("left"), Verb("right")


@rule("cups.throw")
def deal(pack, players):
    return [pack[:4], pack[4:7]]


class Babel(GameRules):
    """Every kind of verb at once, uneven hands, and facts of every kind."""

    name, title, players, pack, deal, unit = "babel", "Babel", (2,), Pack("3 2 A"), deal, "shilling"
    verbs = KNOCK, WAGER, NAME, BID, SHOW, CALL, EXCHANGE, TAKES, TRUMPS, PASS
    agreements = (
        Agreement(name="odds", ground=stake, meaning="Odds.", default=2, allowed=range(5)),
        Agreement(name="house", ground=stake, meaning="Where.", default=None, allowed=("a", "b")),
    )
    choices: ClassVar = {"weather": ("fair", "foul", "never seen")}

    def start(self, t):
        t.state.said = []
        t.turn_up()
        self.offer(t, t.eldest)

    def offer(self, t, seat):
        a, b, *_ = t.hands[seat]
        moves = [a, KNOCK, PASS, WAGER(0), WAGER(150), NAME("H"), BID(7, "S"), TRUMPS("C")]
        moves += [SHOW(a), SHOW([a, b]), CALL(t.turned), EXCHANGE(a), TAKES(a, t.turned)]
        t.ask(seat, moves, bids, self.spoke)

    def spoke(self, t, seat, move):
        t.state.said.append(move.verb)
        t.log(bids, "{0:seat} says {1}.", seat, move.verb or "nothing")
        if len(t.state.said) < 3:
            self.offer(t, 1 - seat)
        else:
            t.score(is_made, "{1:seat} scores {2}.", seat, len(move.verb) * t.agreements["odds"])
            t.end_deal(seat)

    def facts(self, t):
        said = t.state.said
        return {
            "weather": "foul" if said else "fair",
            "mood": ("calm", "cross")[len(said) % 2],
            "moods": ("calm", "cross" if said else None),
            "card": t.turned[0] if said else None,
            "leader": "nobody",
            "balances": len(said),
        }


class Toss(GameRules):
    """Nobody ever moves."""

    name, title, players = "toss", "Toss", (2,)

    def start(self, t):
        winner = t.roll(faces=2)[0] - 1
        t.pay(is_made, "{0:seat} pays {1:seat}.", 1 - winner, winner, 1)
        t.end_deal(winner)


class Sudden(GameRules):
    """Two deals in three end before any move, and one in a hundred ends the game."""

    name, title, players = "sudden", "Sudden", (2,)
    verbs = (KNOCK, PASS)
    advice = ("cups.bid",)
    claims = (
        SeatClaim("cups.throw", "the eldest gains", seat="eldest", other_sense="the dealer gains"),
        FrequencyClaim("cups.doubt", "most deals end at once", more_than=0.5),
        AdviceClaim("cups.bid", "always knock", trials=[Trial("random")]),
    )

    def bot(view, shortlist):
        shortlist.prefer(lambda move: move == KNOCK, "cups.bid")
        shortlist.prefer(lambda move: move == PASS)

    def start(self, t):
        t.pay(stake, "{0:seat} pays {1:seat}.", t.dealer, t.eldest, 1)
        if t.roll(faces=100) == (100,):
            t.finish(is_made, "The game is over.")
        elif t.roll(faces=3) != (1,):
            t.log(is_made, "The deal is over.")
            t.end_deal()
        else:
            t.ask(t.eldest, self.verbs, bids, self.spoke)

    def spoke(self, t, seat, move):
        if move == KNOCK:
            t.pay(bids, "{0:seat} pays {1:seat}.", t.dealer, seat, sum(t.roll(2)))
        t.end_deal(seat)


class Fists(GameRules):
    """Seats 0 and 2 are partners, a word is hidden, and nothing is ever scored."""

    name, title, players, verbs = "fists", "Fists", (3,), (LEFT, RIGHT)

    def sides(self, t):
        return (0, 2), (1,)

    def start(self, t):
        t.ask(1, self.verbs, bids, self.hid)

    def hid(self, t, seat, move):
        t.hide(seat, "fist", move.verb, among=("left", "right"))
        t.tell(2, bids, "It is in the {0} fist.", move.verb)
        t.ask(0, self.verbs, bids, self.guessed)

    def guessed(self, t, seat, move):
        t.log(is_made, "It was in the {0} fist.", t.reveal(1, "fist"))
        t.end_deal(2 if move == RIGHT else 1)


class Scripted(GameRules):
    """After one move, each deal ends as a test says: the script has a function for each."""

    name, title, players, verbs = "scripted", "Scripted", (1, 2, 3), (KNOCK,)
    script = (lambda t, rule: t.end_deal(),) * 4

    def start(self, t):
        t.ask(t.eldest, self.verbs, bids, self.spoke)

    def spoke(self, t, seat, move):
        self.script[t.deal - 1](t, is_made)

    def end_if_due(self, t):
        if t.deal == len(self.script):
            t.finish(is_made, "The game is over.")


class Endless(GameRules):
    """Nothing ever ends the game. If a test says so, nothing ends the first deal either."""

    name, title, players, verbs, agreements = "endless", "Endless", (2,), (KNOCK,), ()
    is_stuck = False

    def start(self, t):
        t.ask(t.eldest, self.verbs, bids, self.spoke)

    def spoke(self, t, seat, move):
        if self.is_stuck:
            self.start(t)
        else:
            t.end_deal(seat)
