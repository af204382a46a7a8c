"""An edition whose games try a table: every kind of verb, one to twelve players, and a fault."""

from rules.editing.new_edition import create

MARKUP = "<b id=planted>&"

_CODE = f'''\
from functions.sample import forfeit, may_hide, winnings
from rules import GameRules, Look, Pack, Verb, in_packets, rule

BID, NAME = Verb("bid", "number and suit"), Verb("name", "suit", label="Name {MARKUP}")
CALL, DROP = Verb("call", "other cards"), Verb("drop", "cards")
SWAP, LOOK = Verb("swaps", "capture"), Verb("look")


@rule("sample.hiding")
def deal(pack, players):
    """Two each.

    >>> len(deal(Odd.pack, 1)[0])
    2
    """
    return in_packets(pack, players, (2,))


class Odd(GameRules):
    name, title, sections, players = "odd", "Odd {MARKUP}", ("sample",), (1, 12)
    pack, deal, unit, direction = Pack("3 2 A K Q J 10"), deal, "chalk", "left"
    verbs = BID, NAME, CALL, DROP, SWAP, LOOK

    def start(self, t):
        t.turn_up()
        t.hide(0, "word", "{MARKUP}", among=["{MARKUP}", "other"])
        self.offer(t, t.eldest)

    def offer(self, t, seat):
        hand = t.hands[seat]
        bids = [BID(number, suit) for number in (5, 7, 9) for suit in "HS"]
        said = *bids, *NAME.each("HS"), *CALL.each(t.pack[:6]), *DROP.each(hand), LOOK
        t.ask(seat, (*hand, *said, SWAP(hand[0], t.turned)), may_hide, self.moved)

    def moved(self, t, seat, move):
        t.score(forfeit, "{{1:seat}} scores for {{3}} {MARKUP}.", seat, 1, move)
        t.tell(seat, winnings, "You have moved.")
        if seat == t.dealer:
            t.end_deal(seat)
        else:
            self.offer(t, t.others(seat)[0])

    def sides(self, t):
        return [range(0, 12, 2), range(1, 12, 2)] if t.players > 2 else []

    def facts(self, t):
        return {{"motto": "{MARKUP}", "lucky": (True,) * t.players}}


class FaultyLook(Look):
    def aim(self, view):
        return forfeit, "Do not look {MARKUP}."


class Faulty(Odd):
    name, title, players, look = "faulty", "Faulty", (2,), FaultyLook

    def moved(self, t, seat, move):
        super().moved(t, seat, move)
        if seat == 0 and move == LOOK:
            t.log(forfeit, "{{0}}", 1 // 0)
'''
FAULT = f"functions/odd.py:{_CODE.count(chr(10))}: ZeroDivisionError"


def create_odd_edition(folder):
    create(folder)
    (folder / "functions" / "odd.py").write_text(_CODE, "utf-8")
    (folder / "functions" / "odd.css").write_text(".rb-tile { color: teal; }\n")
    settings = folder / "corpus" / "edition.toml"
    games = ':Sample", "functions.odd:Odd", "functions.odd:Faulty"'
    settings.write_text(settings.read_text("utf-8").replace(':Sample"', games), "utf-8")
    return folder
