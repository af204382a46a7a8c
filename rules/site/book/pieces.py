"""Cut the book into pieces, since Typst takes a few megabytes for each page that it holds."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

MOST = 1_500_000
"""How much is set at one time, in characters of JSON."""

Node = dict[str, Any]
"""Has a `tag`, `classes`, `labels` and `children`, which are nodes and strings."""


class Heading(NamedTuple):
    level: int
    words: str
    label: str


class Place(NamedTuple):
    """A page, counted from 1, and the points from its top."""

    page: int
    down: float


@dataclass(frozen=True)
class Part:
    """A chapter, or as much of one as a piece holds. Its tree is in a file, and not in memory."""

    file: Path
    size: int
    is_continuation: bool
    labels: set[str]
    targets: set[str]
    headings: list[Heading]
    characters: set[str]


def saved(chapter: Node, stem: Path) -> Iterator[Part]:
    for number, tree in enumerate(_cut(chapter)):
        text, within = _json(tree), list(_walk(tree))
        (file := stem.with_name(f"{stem.name}-{number}.json")).write_text(text, "utf-8")
        headings = [node["heading"] for node in within if "heading" in node]
        yield Part(
            file,
            len(text),
            is_continuation=number > 0,
            labels={x for node in within for x in node["labels"]} | {h.label for h in headings},
            targets={node["to"] for node in within if "to" in node},
            headings=headings,
            characters=set(text),
        )


def grouped(parts: Iterable[Part]) -> list[list[Part]]:
    """The parts of each piece."""
    pieces: list[list[Part]] = [[]]
    for part in parts:
        if pieces[-1] and sum(one.size for one in pieces[-1]) + part.size > MOST:
            pieces.append([])
        pieces[-1].append(part)
    return pieces


def _cut(node: Node | str) -> Iterator[Any]:
    """Copies of a node that share out its children. A clause or a paragraph is never cut."""
    if isinstance(node, str) or not _is_divisible(node) or len(_json(node)) <= MOST:
        yield node
        return
    copy: Node = node | {"children": []}
    size = 0
    for child in node["children"]:
        for part in _cut(child):
            more = len(_json(part))
            if size + more > MOST and not all(map(_leads_on, copy["children"])):
                kept: list[Node] = []
                while _leads_on(copy["children"][-1]):
                    kept.insert(0, copy["children"].pop())
                yield copy
                copy, size = node | {"labels": [], "children": kept}, 0
            copy["children"].append(part)
            size += more
    yield copy


def _is_divisible(node: Node) -> bool:
    return node["tag"] in ("document", "section") or "index" in node["classes"]


def _leads_on(node: Node) -> bool:
    """Whether it must stay with what follows it."""
    kinds = {node["tag"], *node["classes"]}
    return not kinds.isdisjoint({"title", "rubric", "target", "label", "leading"})


def _json(node: Node | str) -> str:
    return json.dumps(node, ensure_ascii=False)


def _walk(node: Node | str) -> Iterator[Node]:
    if not isinstance(node, str):
        yield node
        for child in node["children"]:
            yield from _walk(child)
