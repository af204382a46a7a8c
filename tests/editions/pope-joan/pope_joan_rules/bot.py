"""A sensible bot, which follows law 18."""

from pope_joan_rules import book

ADVICE = "pope-joan.advice"


def narrow(view, shortlist):
    shortlist.prefer(lambda card: book.is_stop(card, (*view.seen, *view.peeked)), ADVICE)
    shortlist.prefer(book.is_pope, ADVICE)
    shortlist.prefer(lambda card: sum(one.suit == card.suit for one in view.hand), ADVICE)
    shortlist.prefer(lambda card: -book.PACK.height(card), ADVICE)
