"""A book's headings, each with what it says of itself and those that lie under it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ocr_fix.blocks import Block
from ocr_fix.folding import fold
from ocr_fix.shape.headings import HEADWORD
from ocr_fix.shape.openings import Openings
from ocr_fix.stretches import Stretches
from rules.editing.drafting.titles import Role, Titles


@dataclass(eq=False)
class Heading:
    """A heading over the blocks from `first` to `end`. Its own text stops at its first child."""

    first: int
    level: float
    heading: str
    role: Role
    is_numbered_part: bool = False
    is_article: bool = False
    is_recurring: bool = False
    end: int = 0
    children: list["Heading"] = field(default_factory=list)


def read_headings(
    blocks: Sequence[Block],
    texts: Sequence[str],
    matter: Stretches,
    openings: Openings,
    pattern: re.Pattern[str] | None,
) -> Iterator[Heading]:
    """A chapter's number and its title are one. Those that have the pattern get level 0."""
    titles, back_matter = Titles(openings), openings.language.cues.back_matter
    headings = [n for n, block in enumerate(blocks) if block.kind == "heading"]
    counts = Counter(fold(titles.bare(texts[n])) for n in headings)
    last = {fold(titles.bare(texts[n])): n for n in headings}
    top = min((blocks[n].level for n in headings), default=0)
    last_chief = max((n for n in headings if blocks[n].level == top), default=0)
    taken, recurring = -1, set()
    for n in headings:
        if n == taken:
            continue
        block, heading = blocks[n], texts[n]
        division = openings.division(fold(heading))
        following = blocks[n + 1 : n + 2]
        if not titles.bare(heading) and following and following[0].kind == "heading":
            taken, heading = n + 1, texts[n + 1]
        role, key = titles.role(heading), fold(titles.bare(heading))
        is_article = block.key == HEADWORD
        if counts[key] > 2 and len(counts) > 7 and last[key] - n > len(blocks) / 4:
            recurring.add(key)
        if is_article:
            role = Role.GAME
        elif matter.touch(block):
            role = Role.MATTER
        elif division and not key:
            role, heading = Role.GAME, texts[n]
        elif key in recurring and role is Role.GAME:
            role = Role.PART
        is_at_the_back = n > last_chief and counts[key] == 1 and re.match(back_matter, key)
        level = top if is_at_the_back else block.level
        if pattern and (found := pattern.search(texts[n]) or pattern.search(heading)):
            level, heading = 0, next(filter(None, found.groups()), heading)
        yield Heading(
            n,
            level,
            heading,
            role,
            bool(division and division["part"]),
            is_article,
            key in recurring,
        )


def as_tree(nodes: list[Heading], end: int) -> list[Heading]:
    """The topmost."""
    roots: list[Heading] = []
    above: list[Heading] = []
    for node in nodes:
        games = [x.level for x in above if x.role is Role.GAME and x.level >= node.level]
        if games and node.role is Role.PART:  # however it is set, it is below its game
            node.level = games[0] + 0.5
        while above and (above[-1].level >= node.level or node.is_article):
            above.pop().end = node.first
        (above[-1].children if above else roots).append(node)
        above.append(node)
    for node in above:
        node.end = end
    return roots
