"""Where the cards lie, apart from the hands and the stock."""

from rules import Place

STARTER = Place("starter")
CRIB = Place("crib", "fan", seen_by="nobody")
LAID = Place("laid", "fan", each_seat=True)
