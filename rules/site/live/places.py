"""Draw a game's own places: piles, fans, rows, columns and boards."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from rules.edition.plurals import counted
from rules.site.live import pieces
from rules.site.live.html_parts import Content, Html, tag
from rules.table import Domino, Man, Piece, Place, Track, View, end_to_end
from rules.table.diagrams import Seen, caption_of

_TALLEST = 5  # men in a column; the number is written on any more


@dataclass(frozen=True)
class Places:
    """`card` draws a piece that lies face up. With `are_pressed`, each place is a button."""

    view: View
    pictures: str
    card: Callable[[Piece], Html]
    are_pressed: bool

    def shared(self) -> list[Html]:
        shared = [place for place in self.view.rules.places if not place.each_seat]
        return [self._grid(place) if place.plan else self._alone(place, place) for place in shared]

    def owned_by(self, seat: int, owner: str) -> Content:
        """An empty one is drawn only where it could be pressed."""
        own = [(place, place.of(seat)) for place in self.view.rules.places if place.each_seat]
        is_board_game = any("place" in verb.takes for verb in self.view.rules.verbs)
        drawn = [
            self._alone(p, name, f"{owner}’s ")
            for p, name in own
            if is_board_game or self.view.places[name]
        ]
        return tag("div.rb-places", drawn) if drawn else None

    def spot(self, kind: str, name: str, label: str, content: Content) -> Html:
        if self.are_pressed:
            return tag(f"button{kind}", content, type="button", data_place=name, aria_label=label)
        role = "group" if "<button" in tag("span", content) else "img"
        return tag(f"span{kind}", content, data_place=name, role=role, aria_label=label)

    def _alone(self, place: Place, name: str, whose: str = "") -> Html:
        seen, caption = self.view.places[name], caption_of(place, self.view)
        label = f"{whose}{caption}: {_in_words(seen, place)}"
        spot = self.spot(f".rb-spot.rb-as-{place.shape}", name, label, self._content(seen, place))
        size = f", {len(seen)}" if place.shape == "pile" and len(seen) > 1 else ""
        return tag("div.rb-place", spot, tag("p.rb-caption", caption, size, aria_hidden="true"))

    def _grid(self, place: Place) -> Html:
        cells = []
        for down, row in enumerate(place.plan):
            for across, name in enumerate(row):
                kind = ".rb-dark" * ((len(place.plan) - down + across) % 2)
                kind += ".rb-upward" * (2 * down >= len(place.plan))
                kind += ".rb-aside" * (isinstance(place, Track) and not name.isdecimal())
                cells.append(self._cell(place, name, kind) if name else tag(f"span.rb-gap{kind}"))
        kind = "div.rb-grid" + ".rb-squares" * bool(self.view.men)
        kind += ".rb-chequered" * getattr(place, "chequered", False) + f".rb-of-{place.shape}s"
        size = f"--columns: {len(place.plan[0])}; --rows: {len(place.plan)}"
        caption = caption_of(place, self.view)
        return tag(kind, cells, data_grid=place, style=size, role="group", aria_label=caption)

    def _cell(self, place: Place, name: str, kind: str) -> Html:
        seen = self.view.places[name]
        content = (
            self._content(seen, place),
            tag("small.rb-cell-name", self.view.rules.look.captions.get(name, name)),
        )
        label = f"{name}: {_in_words(seen, place)}"
        return self.spot(f".rb-spot.rb-as-{place.shape}{kind}", name, label, content)

    def _content(self, seen: Seen, place: Place) -> Content:
        if not seen:
            return tag("span.rb-card.rb-empty")
        if all(isinstance(piece, Man) for piece in seen):
            return self._men(seen, place)
        if place.shape == "row" and all(isinstance(piece, Domino) for piece in seen):
            return [pieces.domino(e, is_upright=e[0] == e[1]) for e in end_to_end(seen)]
        like = (self.view.pack or self.view.men)[0]
        face_down = tag("span.rb-card.rb-down", pieces.back(like, self.pictures))
        drawn = seen[-1:] if place.shape == "pile" else seen
        return [self.card(piece) if piece else face_down for piece in drawn]

    def _men(self, seen: Seen, place: Place) -> Content:
        drawn: list[Content] = []
        for man, alike in groupby(filter(None, seen)):
            number, one = len([*alike]), pieces.picture(man, "", self.view.rules.look.signs)
            shown = 1 if place.shape == "pile" else min(number, _TALLEST)
            count = tag("b", number) if number > shown else None
            drawn += [tag("span.rb-men", one)] * (shown - 1) + [tag("span.rb-men", one, count)]
        return drawn


def _in_words(seen: Seen, place: Place) -> str:
    if place.shape == "pile" and seen and not isinstance(seen[-1], Man) and len(seen) > 1:
        return f"{_in_words(seen[-1:], place)}, on {counted(len(seen) - 1, 'other')}"
    heaps = [(len([*same]), piece.name if piece else "face down") for piece, same in groupby(seen)]
    return "; ".join(f"{name}, {n} of them" if n > 1 else name for n, name in heaps) or "empty"
