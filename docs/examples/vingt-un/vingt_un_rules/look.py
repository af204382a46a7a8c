"""What the table shows and teaches."""

from rules import Look, View
from rules.table import Line
from vingt_un_rules import book
from vingt_un_rules.bot import count_of


class VingtUnLook(Look):
    emblem = "AS KH"

    def aim(self, view: View) -> Line:
        return book.for_showing, "Count more than the dealer, without passing twenty-one."

    def prompt(self, view: View) -> str:
        if len(view.hand) == 1:
            return "Name your stake."
        return f"You count {count_of(view)}. Draw a card, or stand."
