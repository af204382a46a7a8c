"""A sensible bot, which follows law 18."""

from pope_joan_rules import book
from rules import View
from rules.table import Shortlist

ADVICE = "pope-joan.advice"


def narrow(view: View, shortlist: Shortlist) -> None:
    shortlist.prefer(lambda card: book.is_stop(card, (*view.seen, *view.peeked)), ADVICE)
    shortlist.prefer(book.is_pope, ADVICE)
    shortlist.prefer(lambda card: sum(one.suit == card.suit for one in view.hand), ADVICE)
    shortlist.prefer(lambda card: -book.PACK.height(card), ADVICE)
