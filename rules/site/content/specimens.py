"""Draw each position of the book's specimen games."""

import json
from collections.abc import Iterator
from contextlib import suppress

from rules.edition import Edition
from rules.edition.book_examples import BookExample
from rules.edition.verdicts import verdicts_on
from rules.site.content.site_data import SiteData
from rules.site.live.citations import Teller
from rules.site.live.drawing import Scene, seat_names
from rules.site.live.share_link import to_link
from rules.study.book_examples.data import named_in
from rules.study.book_examples.plays import positions
from rules.table import ForbiddenMove, narration

_PICTURES = "@cards/"  # specimen.js puts the page's own address for this
_LINES = 8  # of what a move brought about


def specimen_files(site_data: SiteData) -> dict[str, str]:
    """Every position of each line of moves. A page fetches them when the reader first steps."""
    edition, files = site_data.edition, {}
    for verdict in verdicts_on(edition):
        if verdict.example.steps and not verdict.error:
            drawn = [*drawn_positions(edition, verdict.example, _PICTURES)]
            files[file_of(edition, verdict.example)] = json.dumps(drawn, ensure_ascii=False)
    return files


def file_of(edition: Edition, example: BookExample) -> str:
    clause = edition.present_id(example.clause)
    return f"specimens/{clause}.{edition.examples_by_clause[clause].index(example) + 1}.json"


def drawn_positions(
    edition: Edition, example: BookExample, pictures: str
) -> Iterator[dict[str, str]]:
    """They end early where the book makes a move that its rules forbid."""
    named = {one.piece: one.ours for one in named_in(dict(example.start))}
    told: int | None = None
    with suppress(ForbiddenMove):
        for game in positions(edition, example, {}):
            view, story = game.view(0), narration.story(game, None)
            scene = Scene(view, pictures, game.current_player)
            scene.open_hands = [game.view(seat).hand for seat in range(game.players)]
            scene.ours = {piece: named.get(piece, "card") for piece in view.pack}
            teller = Teller(seat_names(game.players, game.rules.direction), {})
            news = story[len(story) if told is None else told :][:_LINES]
            told = len(story)
            yield {"scene": scene.draw(teller.recent(news)), "link": to_link(game)}
