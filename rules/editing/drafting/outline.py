"""Make a section of each game, from the tree of a book's headings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import NamedTuple

from ocr_fix.blocks import Block
from ocr_fix.folding import fold
from ocr_fix.shape.headings import HEADWORD
from ocr_fix.shape.openings import Openings
from ocr_fix.stretches import Bounds, Stretches
from rules.editing.drafting.heading_tree import Heading, as_tree, read_headings
from rules.editing.drafting.ids import slug
from rules.editing.drafting.titles import Role, Titles

_LONG_BOOK = 10
"""With so many headings, some must be told from the rest."""
_SHORTEST_GAME = 120
_LONGEST_TITLE_PAGE = 1500
"""No more text than this before a preface is no game."""
_LEAST_PLAY, _MUCH_PLAY = 0.004, 0.03
"""Of its words, the share that speaks of playing."""


class Hints(NamedTuple):
    """What the editor knows better. `stretches` of the raw text hold a named game, or any games."""

    headings: re.Pattern[str] | None = None
    stretches: Sequence[tuple[str, Bounds]] = ()


@dataclass(eq=False)
class Part:
    """A section, as it is planned."""

    id: str
    title: str
    is_game: bool


class Place(NamedTuple):
    """Of a block. `level` is a heading's in its section. The headings above imply `kind`."""

    part: Part
    level: int = 0
    kind: str = ""


class Outline:
    """`texts` are those of the `blocks`. What comes before any heading is called `name`."""

    def __init__(
        self,
        blocks: Sequence[Block],
        texts: Sequence[str],
        matter: Stretches,
        name: str,
        openings: Openings,
    ) -> None:
        self._blocks, self._texts, self._matter, self._name = blocks, texts, matter, name
        self._openings, self._titles = openings, Titles(openings)
        self._cues = openings.language.cues
        self._playing = re.compile(rf"\b(?:{self._cues.playing})\b", re.IGNORECASE)
        prose = (
            len(t) * (b.kind not in ("heading", "contents"))
            for b, t in zip(blocks, texts, strict=True)
        )
        self._lengths = [0, *accumulate(prose)]
        self._opened: dict[int, Part | None] = {}
        """What starts at each block: a section of its own, or else no game."""
        self._open: Part | None = None
        self._open_level = 0.0
        self._names: set[str] = set()

    def places(self, hints: Hints) -> list[Place]:
        nodes = list(
            read_headings(self._blocks, self._texts, self._matter, self._openings, hints.headings)
        )
        self._is_long = len(nodes) >= _LONG_BOOK
        games = Counter(x.level for x in nodes if x.role is Role.GAME and not x.is_article)
        parts = Counter(x.level for x in nodes if x.role is Role.PART)
        self._shared = {level for level, n in parts.items() if n > max(2, games[level] / 6)}
        """The levels that tell nothing, since the parts of games have them too."""
        if hints.headings:
            self._opened = {0: None} | {
                n.first: self._game(n, is_sure=True) for n in nodes if not n.level
            }
        else:
            early = (x.first for x in nodes if x.role is Role.MATTER)
            self._front = next((n for n in early if self._lengths[n] < _LONGEST_TITLE_PAGE), 0)
            for node in as_tree(nodes, len(self._blocks)):
                self._visit(node)
        return list(self._with_levels(self._parts(hints.stretches), nodes))

    def _visit(self, node: Heading, *, is_grouped: bool = False) -> None:
        least = _SHORTEST_GAME if self._is_long and not node.is_article else 1
        is_title_page = self._is_long and node.end <= self._front
        inner: Sequence[Heading] = ()
        if node.is_article:
            is_game = self._is_a_game_article(node)
            self._start(node, self._game(node, is_sure=True) if is_game else None)
        elif self._holds_games(node):
            is_a_game_too = node.role is Role.GAME and self._introduces(node)
            self._start(node, self._game(node, is_sure=True) if is_a_game_too else None)
            inner = node.children
        elif node.role is Role.MATTER or is_title_page:
            self._start(node, None)
            # A file may give a game too low a heading, or none to the part that it opens.
            is_over = (self._in_matter(node) > self._in_matter(x) for x in node.children)
            is_a_game = (self._introduces(x) and not self._in_matter(x) for x in node.children)
            found = [
                n for n, signs in enumerate(zip(is_over, is_a_game, strict=True)) if any(signs)
            ]
            inner = node.children[found[0] :] if found and not is_title_page else ()
        elif self._size(node) < least:
            self._start(node, self._open)
        elif node.role is Role.PART or self._is_of_the_open_game(node):
            self._start(node, self._open or _UNNAMED)
            inner = [child for child in node.children if child.level <= self._open_level]
        else:
            self._start(node, self._game(node, is_sure=is_grouped))
        for child in inner:
            self._visit(child, is_grouped=node.role is Role.GROUP)

    def _holds_games(self, node: Heading) -> bool:
        named = [child for child in node.children if self._may_be_games(child)]
        if named and (node.role is Role.GROUP or node.is_numbered_part):
            return True
        own = self._lengths[node.children[0].first] - self._lengths[node.first] if named else 0
        share = self._size(node) / (self._lengths[-1] or 1)
        if share > 0.6 and 2 * sum(map(self._size, named)) >= self._size(node):
            is_a_title = (share > 0.85 or own < _SHORTEST_GAME) and not self._introduces(node)
            is_a_series = sum(map(self._introduces, named)) >= max(2, len(named) / 5)
            if len(named) > 1 and (is_a_title or is_a_series):
                return True
            return any(map(self._holds_games, named))
        is_wide = share > 0.2 or own < _SHORTEST_GAME
        return is_wide and sum(map(self._introduces, named)) > max(3, len(named) / 3)

    def _in_matter(self, node: Heading) -> bool:
        return self._matter.touch(self._blocks[node.first])

    def _start(self, node: Heading, part: Part | None) -> None:
        if part is not self._open:
            self._open_level = node.level
        self._opened[node.first] = self._open = part

    def _size(self, node: Heading) -> int:
        return self._lengths[node.end] - self._lengths[node.first]

    def _may_be_games(self, node: Heading) -> bool:
        is_named = node.role in (Role.GAME, Role.GROUP) or node.is_numbered_part
        return is_named and self._size(node) >= (_SHORTEST_GAME if self._is_long else 1)

    def _is_of_the_open_game(self, node: Heading) -> bool:
        """Its name again, or its laws. Where levels tell nothing, whatever introduces no other."""
        if not self._open:
            return False
        name = self._titles.name(self._titles.title(node.heading))
        own = re.sub(r"-\d+$", "", self._open.id)
        is_shared = node.level in self._shared and self._is_long
        is_laws = re.match(self._cues.subdivision, fold(node.heading)) and f"-{own}-" in f"-{name}-"
        is_a_part = is_shared and self._titles.may_be_a_topic(node.heading)
        return name == own or bool(is_laws) or (is_a_part and not self._introduces(node))

    def _introduces(self, node: Heading) -> bool:
        """Whether its text opens as that of a game does, or it has the parts that many have."""
        games = (child.first for child in node.children if child.role is not Role.PART)
        own_end = max(next(games, node.end), min(node.first + 2, node.end))
        opening = " ".join(self._texts[node.first + 1 : min(node.first + 4, own_end)])[:500]
        has_parts = any(child.is_recurring for child in node.children[:3])
        is_named = opening.startswith(f"{self._titles.title(node.heading)} ")
        is_said = re.search(self._cues.introduction, opening, re.IGNORECASE)
        return has_parts or is_named or bool(is_said)

    def _share_of_play(self, node: Heading) -> tuple[float, int]:
        text = " ".join(self._texts[node.first : node.end or node.first + 9])[:20_000]
        words = text.count(" ") + 1
        return len(self._playing.findall(text)) / words, words

    def _is_a_game_article(self, node: Heading) -> bool:
        if not self._is_long:
            return True
        share, words = self._share_of_play(node)
        definition = " ".join(self._texts[node.first : min(node.first + 2, node.end)])[:200]
        is_called_so = re.search(self._cues.game, definition, re.IGNORECASE)
        is_introduced = is_called_so or (self._introduces(node) and share >= _MUCH_PLAY)
        return words > 40 and bool(is_introduced) and share >= _LEAST_PLAY

    def _game(self, node: Heading, *, is_sure: bool) -> Part:
        title = self._titles.title(node.heading) or self._titles.in_small_letters(node.heading)
        share, words = self._share_of_play(node)
        is_told = self._is_long and self._cues.phrases and words > 150 and not is_sure
        is_game = not is_told or share >= _LEAST_PLAY or self._introduces(node)
        name = self._titles.name(title) or slug(title) or self._name
        return Part(self._free(name), title.strip(" ."), is_game)

    def _free(self, name: str) -> str:
        found = (name if n == 1 else f"{name}-{n}" for n in range(1, len(self._names) + 2))
        self._names.add(free := next(one for one in found if one not in self._names))
        return free

    def _parts(self, stretches: Sequence[tuple[str, Bounds]]) -> list[Part]:
        """The section of each block. Whatever is no game and lies together makes one."""
        games = [part for part in self._opened.values() if part and part is not _UNNAMED]
        is_one_game = len(games) < 3 and not (stretches and all(name for name, _ in stretches))
        unnamed = Part(self._name, "", is_game=True) if is_one_game else None
        current = None if self._matter.touch(self._blocks[0]) else unnamed
        given = {x: Part(self._titles.name(x) or slug(x), x, True) for x, _ in stretches if x}
        found: list[Part | None] = []
        for n, block in enumerate(self._blocks):
            plate = n + 1 if self._is_plate_of_next(n) else n
            current = self._opened.get(plate, current)
            current = unnamed if current is _UNNAMED else current
            within = [name for name, (start, end) in stretches if start <= block.start < end]
            is_outside = stretches and not within and not all(name for name, _ in stretches)
            found.append(
                given.get(within[0], current) if within else None if is_outside else current
            )
        parts: list[Part] = []
        for part, run in groupby(range(len(found)), found.__getitem__):
            places = list(run)
            parts += [part or self._no_game(places)] * len(places)
        return parts

    def _is_plate_of_next(self, n: int) -> bool:
        """Whether a figure stands before the heading of the game that its caption names."""
        game = self._opened.get(n + 1) if self._blocks[n].kind == "figure" else None
        return bool(game and self._titles.name(self._texts[n]) == self._titles.name(game.title))

    def _no_game(self, places: list[int]) -> Part:
        headings = [n for n in places if self._blocks[n].kind == "heading"]
        articles = [n for n in headings if self._blocks[n].key == HEADWORD]
        shown = dict.fromkeys(articles[:1] + articles[-1:]) or headings[:2]
        titles = [self._titles.in_small_letters(self._titles.bare(self._texts[n])) for n in shown]
        title = " – ".join(titles) if articles else next(filter(None, titles), "Other matter")
        title = "Front matter" if not places[0] and not articles else title
        return Part(self._free(f"{self._name}-{slug(title)}".strip("-")), title, is_game=False)

    def _with_levels(self, parts: list[Part], nodes: list[Heading]) -> Iterator[Place]:
        """Depth counts from the section's own heading, and skips no level."""
        by_first, above = {node.first: node for node in nodes}, list[tuple[float, str]]()
        for n, (block, part) in enumerate(zip(self._blocks, parts, strict=True)):
            if n and part is not parts[n - 1]:
                above = []
            if node := by_first.get(n):
                is_first = not above and part.title
                kept = [one for one in above[1:] if one[0] < node.level]
                top = above[:1] if above else [] if is_first else [(0, "")]
                kind = "" if is_first else self._titles.kind_under(node.heading)
                above = [*top, *kept, (node.level, kind or (kept[-1][1] if kept else ""))]
            level = len(above) if block.kind == "heading" else 0
            yield Place(part, level, above[-1][1] if above else "")


_UNNAMED = Part("", "", is_game=True)
"""The game of a book that has only parts."""
