"""What the pages take from the engine when the site is built."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sphinx.errors import SphinxError

from rules.edition import Section
from rules.site.browser.assets import GROUNDS
from rules.site.content.site_data import SiteData
from rules.site.live.citations import Teller
from rules.site.live.drawing import Scene, seat_names
from rules.site.live.html_parts import Html, tag
from rules.site.live.pieces import picture
from rules.table import Agreement, author_faults, cards, narration


class Offer(NamedTuple):
    """An agreement, and the sizes of table at which it is offered so."""

    agreement: Agreement
    sizes: list[int]


class GamePages:
    """`asset` and `url` give addresses from the page in hand."""

    def __init__(
        self, site_data: SiteData, asset: Callable[[str], str], url: Callable[[str, str], str]
    ) -> None:
        self.site_data, self.asset, self.url = site_data, asset, url
        self.edition, self.games = site_data.edition, site_data.games
        self.pictures = asset("cards/")

    def section(self, name: str) -> Section | None:
        return narration.section_of(self.games[name], self.edition.sections)

    def emblem(self, name: str) -> Html:
        """A fan of the cards that matter in a game; by default, some from its pack."""
        rules = self.games[name].rules
        with self._reporting(name):
            view = self.games[name](seed=0).view(0)
            shown = cards(rules.look.emblem) or [*dict.fromkeys(view.pack or view.men)][-4:]
        fan = [picture(piece, self.pictures, rules.look.signs, is_named=False) for piece in shown]
        return tag("span.rb-fan", fan) if fan else Html()

    def deal_word(self, name: str) -> str:
        return narration.deal_word(self.games[name].rules)

    def style_sheet(self, name: str) -> Html:
        if name not in self.site_data.style_sheets:
            return Html()
        return tag("link", rel="stylesheet", href=self.asset(f"looks/{name}.css"))

    def drawing(self, name: str) -> Html:
        """A real deal before its first move, seen by the eldest, with the reason for each sum."""
        kind = self.games[name]
        with self._reporting(name):
            dealer = kind.table_sizes()[0] - 1
            games = [kind(seed=seed, dealer=dealer) for seed in range(4, 10)]
            game = min(games, key=lambda game: len(game.events))
            teller = Teller(seat_names(game.players, kind.rules.direction), {})
            paid = [told for told in narration.story(game, None) if told.event.transfers]
            return Scene(game.view(0), self.pictures).draw(teller.recent(paid))

    def agreements(self, name: str) -> list[Offer]:
        kind, offers = self.games[name], list[Offer]()
        with self._reporting(name):
            for size in kind.table_sizes():
                for agreement in kind.offered_agreements(size):
                    if same := [offer for offer in offers if offer.agreement == agreement]:
                        same[0].sizes.append(size)
                    else:
                        offers.append(Offer(agreement, [size]))
        return offers

    def addresses(self) -> str:
        """Where the table finds the cards, and the file that has the address of each ground."""
        return json.dumps({"pictures": self.pictures, "grounds": self.asset(GROUNDS)})

    @contextmanager
    def _reporting(self, name: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            fault = author_faults.described(error, self.edition, self.games[name].rules)
            raise SphinxError(fault) from error
