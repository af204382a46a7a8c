"""Show cards, events and a seat's view in a terminal."""

from collections.abc import Sequence
from textwrap import indent

from rich import box
from rich.table import Table
from rich.text import Text

from rules.cli.streams import console
from rules.edition import Citation
from rules.edition.plurals import counted
from rules.table import Action, Cards, DealAccount, Event, Game, Move, View, narration
from rules.table.diagrams import diagrams
from rules.table.look import is_unbroken, offered_verbs
from rules.table.narration import Said
from rules.table.pieces.cards import FRENCH_CARD, SUIT_SIGNS
from rules.table.state.ledger import BANK
from rules.table.wording import counted_pieces, provisos_of, signed, spelled

_BASIS_STYLES = {"text": "dim", "witness": "dim cyan", "conjecture": "dim yellow"}
_FAMILY = 12  # more moves of one verb than this are summed up, if that can be done truly


class Display:
    """Prints to standard output, with suit signs and colour where it can take them."""

    def __init__(self, players: int) -> None:
        self.names = [f"seat {seat}" for seat in range(players)]
        self.console = console(soft_wrap=True)
        self._has_signs = self.console.encoding.lower().startswith("utf")

    def say(self, text: str = "", citation: Citation | None = None) -> None:
        self.console.print(self._with_signs(text) + _label(citation))

    def quote(self, text: str) -> None:
        """Print without reading anything as a card."""
        self.console.print(text)

    def heading(self, game: Game) -> None:
        players = counted(game.players, "player")
        self.quote(f"{game.title}, for {players}. Seed {game.seed}.")
        for reading in game.offered_readings():
            if game.readings[reading.name] != reading.default.name:
                self.quote(f"Reading {reading.name}: {game.readings[reading.name]}.")
        for agreement in game.offered_agreements(game.players):
            if game.agreements[agreement.name] != agreement.default:
                self.quote(f"Agreed {agreement.name}: {game.agreements[agreement.name]}.")

    def event(self, number: int, event: Event) -> None:
        line = Text.assemble(
            (f"{number:>4}  ", "dim"), self._with_signs(event.describe(self.names))
        )
        self.console.print(line + _label(event.citation))

    def note(self, seat: int, event: Event) -> None:
        self.say(f"      To {self.names[seat]} alone: {event.describe(self.names)}", event.citation)

    def lines(self, lines: Sequence[Said]) -> None:
        for text, citation in lines:
            self.say(f"  {text}", citation)

    def view(self, view: View) -> None:
        """The table as one seat sees it."""
        look = view.rules.look()
        self.say()
        self.console.print(self._seats(view), soft_wrap=False)
        pools = [f"{look.captions.get(p, p)} {n}" for p, n in view.pools.items() if p != BANK]
        rows = [(f"{view.rules.unit}s", " | ".join(pools))]
        which = f"{narration.deal_word(view.rules)} {view.deal}"
        rows.append((which, " | ".join(look.table_facts(view))))
        if view.stock_size and view.places:
            rows.append(
                (look.captions.get("stock", "stock"), counted_pieces(view.stock_size, view.pack))
            )
        rows += [(name, f"\n{indent(d, '    ')}" if "\n" in d else d) for name, d in diagrams(view)]
        rows += [(look.captions.get(name, name), _spaced(c)) for name, c in view.piles.items()]
        rows.append(("dice", spelled(view.dice)))
        rows += [(f"Your {name}", spelled(value)) for name, value in view.secrets.items()]
        rows.append(("Your hand", _spaced(look.hand(view))))
        for label, text in rows:
            if text:
                self.say(f"  {label[:1].upper() + label[1:] + ':':<10} {text}".replace(" \n", "\n"))

    def menu(self, view: View) -> list[Move]:
        """Print the moves, and return those that were given a number."""
        numbered: list[Move] = [
            c for c in dict.fromkeys(view.rules.look().hand(view)) if c in view.legal_moves
        ]
        items = [f"{number}) {card}" for number, card in enumerate(numbered, 1)]
        for verb, family in offered_verbs(view).items():
            summed_up = len(family) > _FAMILY and is_unbroken(family, view.hand)
            for move in family[:1] if summed_up else family:
                numbered.append(move)
                items.append(f"{len(numbered)}) {view.as_typed(move)}")
            if not verb.takes and verb.verb.replace("-", " ") not in verb.label.lower():
                items[-1] += f" ({verb.label.lower()})"
            if summed_up:
                items[-1] += f" (or type {verb} and {_the_rest(family)})"
        self.say(f"  {'Moves:':<11}{'   '.join(items)}")
        if wrong := view.irregular_moves:
            some = [*wrong[:2], "…", wrong[-1]] if len(wrong) > _FAMILY else wrong
            self.say(f"  {'Mistakes:':<11}{', '.join(map(str, some))} would break a rule.")
        return numbered

    def account(self, game: Game, account: DealAccount, *, in_full: bool) -> None:
        """Who won a deal, and what it brought each seat; `in_full`, payment by payment."""
        self.console.print(f"\n{narration.verdict(game, account, self.names)}", style="bold")
        for said in narration.after_all(account, self.names):
            self.say(said.text)
        widths = [len(name) + 2 for name in self.names]

        def row(cells: Sequence[str]) -> str:
            return "".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))

        self.quote(row(self.names))
        for number, event in enumerate(account.events if in_full else (), account.start + 1):
            gains = [narration.gain(event, seat) for seat in range(game.players)]
            if any(gains):
                amounts = row([signed(gain) if gain else "" for gain in gains])
                self.say(f"{amounts}  {number:>4}  {event.describe(self.names)}", event.citation)
        self.quote(f"{row([signed(gain) for gain in account.gains])}  {game.rules.unit}s in all")
        for text, citation in narration.left_on_table(game, account.pools):
            self.say(f"  Still on the table, {text}.", citation)
        self.say()

    def result(self, game: Game) -> None:
        scores = [f"{name} {n:+}" for name, n in zip(self.names, game.balances, strict=True)]
        self.say(f"\nBalances: {', '.join(scores)}.")
        if left := [f"{name} {held}" for name, held in game.pools.items() if held > 0]:
            self.say(f"Left on the table: {', '.join(left)}.")

    def _seats(self, view: View) -> Table:
        seats, look = range(view.players), view.rules.look()
        columns = {
            "balance": [f"{balance:+}" for balance in view.balances],
            "in hand": [str(size) if any(view.hand_sizes) else "" for size in view.hand_sizes],
            "partners": [", ".join(self.names[s] for s in view.partners_of(n)) for n in seats],
            "hides": [", ".join(names) for names in view.hiding],
            "has shown": [_spaced(cards) for cards in view.shown],
            "": [", ".join(look.seat_facts(view, seat)) for seat in seats],
        }
        columns = {name: cells for name, cells in columns.items() if any(cells)}
        table = Table("", *columns, box=box.SIMPLE_HEAD, show_edge=False)
        for seat, name in enumerate(self.names):
            cells = [name + " (dealer)" * (seat == view.dealer and narration.has_dealer(view))]
            cells += [column[seat] for column in columns.values()]
            table.add_row(*map(self._with_signs, cells), style="bold" if seat == view.seat else "")
        return table

    def _with_signs(self, text: str) -> Text:
        if not self._has_signs:
            return Text(text)
        signs = Text(FRENCH_CARD.sub(lambda card: card[0][:-1] + SUIT_SIGNS[card[0][-1]], text))
        signs.highlight_regex(r"(10|\w)[♥♦]", "bold red")
        signs.highlight_regex(r"(10|\w)[♠♣]", "bold")
        return signs


def _label(citation: Citation | None) -> Text:
    if citation is None:
        return Text()
    parts = [f"{citation.id}, {citation.basis}", provisos_of(citation)]
    return Text(f"  [{'; '.join(filter(None, parts))}]", _BASIS_STYLES[citation.basis])


def _the_rest(family: Sequence[Action]) -> str:
    first, last = family[0], family[-1]
    if last.cards:
        return f"any {len(last.cards)}{' or fewer' * (len(first.cards) < len(last.cards))}"
    return f"up to {max(move.number or 0 for move in family)}{', with a suit' * bool(last.suit)}"


def _spaced(cards: Cards) -> str:
    return " ".join(map(str, cards))
