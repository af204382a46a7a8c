"""What the pages take from the engine when the site is built."""

import json

from rules.games import game_class, new_game
from rules.site.live.drawing import Scene
from rules.site.live.markup import Html, tag
from rules.site.rendering import Page
from rules.table import Game

_EMBLEMS = {
    "papillon": "AS 4H 5D 10C",
    "nain-jaune": "QS KH JC 7D",
    "poque": "AC KC 7H 7S",
    "imperiale": "AH JH QH KH",
    "mouche": "8S 9S 10S AS KS",
    "pamphile": "KD QD AD JC",
}


class GamePages:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.pictures = page.asset("cards/")

    def kind(self, name: str) -> type[Game]:
        return game_class(name)

    def emblem(self, name: str) -> Html:
        """A fan of the cards that matter in a game."""
        cards = _EMBLEMS.get(name, "").split()
        return tag(
            "span.rb-fan", (tag("img", src=f"{self.pictures}{c}.svg", alt="") for c in cards)
        )

    def drawing(self, name: str) -> Html:
        """A real deal, before its first move, from the seat on the dealer's right."""
        dealer = game_class(name).table_sizes()[0] - 1
        games = [new_game(name, seed=seed, dealer=dealer) for seed in range(4, 10)]
        plainest = min(games, key=lambda game: len(game.events))
        return Scene(plainest.view(0), self.pictures).draw()

    def addresses(self) -> str:
        """Where the table finds the cards, and each ground that it may cite."""
        grounds = {name: self.page.url("ground", name) for name in self.page.edition.grounds}
        return json.dumps({"pictures": self.pictures, "grounds": grounds})
