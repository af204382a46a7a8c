"""Draw the book's own examples: their cards, and the start of a specimen game."""

from collections.abc import Callable
from typing import Any

from rules.edition.book_examples import BookExample
from rules.edition.verdicts import Finding, Verdict
from rules.site.content.site_data import SiteData
from rules.site.content.specimens import drawn_positions, file_of
from rules.site.live import pieces
from rules.site.live.drawing import seat_names
from rules.site.live.html_parts import Html, joined, tag
from rules.study.book_examples.data import as_written, named_in, pieces_in
from rules.study.book_examples.plays import outcome_in_words, positions


class ExamplePages:
    """`asset` gives addresses from the page in hand."""

    def __init__(self, site_data: SiteData, asset: Callable[[str], str]) -> None:
        self.edition, self.asset, self.pictures = site_data.edition, asset, asset("cards/")

    def drawn(self, value: Any) -> Html:
        """Cards as pictures, and anything else in words."""
        if named := pieces_in(value):
            faces = ((pieces.picture(one.piece, self.pictures, {}), one.ours) for one in named)
            return tag("span.rb-cards", [pieces.card(*face) for face in faces])
        if isinstance(value, list) and any(named_in(value)):
            return joined(map(self.drawn, value))
        return joined([as_written(value)])

    def shared(self, verdict: Verdict) -> dict[str, Any]:
        """What is given alike in every row of a table."""
        first, *rest = (case.given for case in verdict.example.cases)
        return {k: value for k, value in first.items() if all(r.get(k) == value for r in rest)}

    def own(self, finding: Finding, shared: dict[str, Any]) -> list[tuple[str, Any]]:
        return [(name, value) for name, value in finding.case.given.items() if name not in shared]

    def outcome(self, example: BookExample) -> str:
        game = next(positions(self.edition, example, {}))
        return outcome_in_words(example, seat_names(game.players, game.rules.direction))

    def address(self, example: BookExample) -> str:
        return self.asset(file_of(self.edition, example))

    def first_position(self, example: BookExample) -> dict[str, str]:
        return next(drawn_positions(self.edition, example, self.pictures))
