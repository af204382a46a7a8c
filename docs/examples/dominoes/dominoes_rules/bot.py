"""A sensible bot, which follows the text's advice."""

from dominoes_rules import book
from rules import View
from rules.table import Shortlist

ADVICE = "dominoes.advice"


def narrow(view: View, shortlist: Shortlist) -> None:
    shortlist.prefer(lambda move: book.weight(move.cards) if move.verb else move.rank, ADVICE)
