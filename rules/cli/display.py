"""Show cards, events and a seat's view in a terminal."""

import re
from collections.abc import Sequence
from itertools import groupby

from rich import box
from rich.table import Table
from rich.text import Text

from rules.cli.streams import console
from rules.table import Action, Card, Cards, Event, Game, Move, View
from rules.table.pack import SUIT_NAMES, SUIT_SIGNS, SUITS

_CARD = re.compile(r"\b(10|[2-9AJQK])([SHDC])\b")
_BASIS_STYLES = {"text": "dim", "witness": "dim cyan", "conjecture": "dim yellow"}
_FAMILY = 4  # more moves of one verb than this are summed up


class Display:
    """Prints to standard output, with suit signs and colour where it can take them."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.console = console(soft_wrap=True)
        self._has_signs = self.console.encoding.lower().startswith("utf")

    def say(self, text: str = "") -> None:
        self.console.print(self._with_signs(text))

    def quote(self, text: str) -> None:
        """Print without reading anything as a card."""
        self.console.print(text)

    def heading(self, game: Game) -> None:
        self.quote(f"{game.title}, for {game.players} players. Seed {game.seed}.")
        for reading in game.offered_readings():
            if game.readings[reading.name] != reading.default.name:
                self.quote(f"Reading {reading.name}: {game.readings[reading.name]}.")
        for agreement in game.offered_agreements(game.players):
            if game.agreements[agreement.name] != agreement.default:
                self.quote(f"Agreed {agreement.name}: {game.agreements[agreement.name]}.")

    def event(self, number: int, event: Event) -> None:
        basis = event.citation.basis
        line = Text.assemble(
            (f"{number:>4}  ", "dim"), self._with_signs(event.describe(self.names))
        )
        line.append(f"  [{event.ground}, {basis}]", _BASIS_STYLES[basis])
        self.console.print(line)

    def view(self, view: View) -> None:
        """The table as one seat sees it."""
        self.say()
        self.console.print(self._seats(view), soft_wrap=False)
        pools = [f"{name} {held}" for name, held in view.pools.items() if name != "bank"]
        facts = [
            f"{name} {self._fact(name, value)}"
            for name, value in view.facts.items()
            if not isinstance(value, tuple) and value is not None and value != ""
        ]
        rows = [("Counters", " | ".join(pools)), (f"Deal {view.deal}", " | ".join(facts))]
        rows += [(name.capitalize(), _spaced(pile)) for name, pile in view.piles.items()]
        rows.append(("Your hand", _spaced(_arranged(view))))
        for label, text in rows:
            if text:
                self.say(f"  {label + ':':<11}{text}")

    def menu(self, view: View) -> list[Move]:
        """Print the moves, and return those that were given a number."""
        moves: list[Move] = [card for card in _arranged(view) if card in view.legal_moves]
        moves += [move for move in view.legal_moves if isinstance(move, Action)]
        numbered: list[Move] = []
        items = []
        for verb, group in groupby(moves, lambda m: "" if isinstance(m, Card) else m.verb):
            family = list(group)
            last = family[-1]
            summed_up = verb in ("poque", "raise", "exchange") and len(family) > _FAMILY
            for move in family[:1] if summed_up else family:
                numbered.append(move)
                items.append(f"{len(numbered)}) {move}")
            if summed_up and isinstance(last, Action):
                rest = f"any {len(last.cards)} or fewer" if last.cards else f"up to {last.number}"
                items[-1] += f" (or type {verb} and {rest})"
        self.say(f"  {'Moves:':<11}{'   '.join(items)}")
        return numbered

    def result(self, game: Game) -> None:
        scores = [f"{name} {n:+}" for name, n in zip(self.names, game.balances, strict=True)]
        self.say(f"\nBalances: {', '.join(scores)}.")
        if left := [f"{name} {held}" for name, held in game.pools.items() if held > 0]:
            self.say(f"Left on the table: {', '.join(left)}.")

    def _seats(self, view: View) -> Table:
        columns = {name: value for name, value in view.facts.items() if isinstance(value, tuple)}
        table = Table("", "balance", "cards", *columns, box=box.SIMPLE_HEAD, show_edge=False)
        if any(view.shown):
            table.add_column("has shown")
        for seat, name in enumerate(self.names):
            cells = [f"{name} (dealer)" if seat == view.dealer else name]
            cells += [f"{view.balances[seat]:+}", str(view.hand_sizes[seat])]
            cells += [self._fact(label, values[seat]) for label, values in columns.items()]
            cells += [_spaced(view.shown[seat])] if any(view.shown) else []
            table.add_row(*map(self._with_signs, cells), style="bold" if seat == view.seat else "")
        return table

    def _fact(self, name: str, value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if name == "leader" and isinstance(value, int):
            return self.names[value]
        return SUIT_NAMES[str(value)] if name == "trumps" else str(value)

    def _with_signs(self, text: str) -> Text:
        if not self._has_signs:
            return Text(text)
        signed = Text(_CARD.sub(lambda card: card[1] + SUIT_SIGNS[card[2]], text))
        signed.highlight_regex(r"(10|\w)[♥♦]", "bold red")
        signed.highlight_regex(r"(10|\w)[♠♣]", "bold")
        return signed


def _arranged(view: View) -> Cards:
    """The hand by suit where a card is turned up, since suits then matter; otherwise by rank."""
    if "turn-up" not in view.piles:
        return view.hand
    return sorted(
        view.hand, key=lambda card: (SUITS.index(card.suit), 10.5 if card.rank == 1 else card.rank)
    )


def _spaced(cards: Cards) -> str:
    return " ".join(map(str, cards))
