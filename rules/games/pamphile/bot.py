"""Sensible play at Pamphile: as at Mouche, with one more trump. Our text gives no advice on it."""

from rules.games.mouche import bot as mouche
from rules.games.pamphile.book import PAMPHILE
from rules.table import Shortlist, View


def narrow(view: View, shortlist: Shortlist) -> None:
    mouche.narrow(view, shortlist, PAMPHILE)
