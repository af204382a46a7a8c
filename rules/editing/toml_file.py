"""Change an editor's TOML one table at a time. Every other byte of the file stays as it is.

tomlkit keeps comments and layout, but takes seconds over a long book. So a file is held as
blocks of text, one to a table, and tomlkit sees only the block that changes.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from operator import attrgetter
from typing import Any

import tomlkit

from rules.editing.toml_writer import Value, literal, pairs
from rules.edition.toml_reader import HEADER, STRING_OR_COMMENT

_BOM = "\ufeff"
_ID = re.compile(r"""(?m)^[ \t]*id[ \t]*=[ \t]*["']([\w.-]+)["']""")


@dataclass(frozen=True, eq=False)
class Block:
    """One ``[[name]]`` table with the comments above it. The top of a file has no name."""

    name: str
    text: str

    @classmethod
    def of(cls, name: str, /, **values: Value) -> "Block":
        return cls(name, f"[[{name}]]\n{pairs(**values)}")

    @cached_property
    def values(self) -> dict[str, Any]:
        values = tomllib.loads(unicodedata.normalize("NFC", self.text.removeprefix(_BOM)))
        return dict(self._table_in(values))

    def _table_in(self, document: Any) -> Any:
        for name in filter(None, self.name.split(".")):
            document = document[name]
        return document[0] if self.name else document

    @cached_property
    def data(self) -> bytes:
        return self.text.encode()

    @cached_property
    def id(self) -> object:
        """Found without parsing where that is safe, since every block of a book is asked."""
        found = _ID.findall(self.text)
        if len(found) == 1:
            return found[0]
        return self.values.get("id") if self.name in ("clause", "gap", "work") else None

    @property
    def comments(self) -> list[str]:
        found = STRING_OR_COMMENT.findall(self.text)
        return [comment.rstrip() for comment in found if comment.startswith("#")]

    def changed(self, **values: Value) -> "Block":
        r"""With these values. One that is empty or false is taken out.

        >>> block = Block("term", '[[term]]\nterm  =  "fiche" # sic\nforms = ["x"]\n\n')
        >>> block.changed(term="jeton", forms=[], meaning="A counter.").text
        '[[term]]\nterm  =  "jeton" # sic\nmeaning = "A counter."\n\n'
        """
        new = {key: value or None for key, value in values.items()}
        return self.with_values({k: v for k, v in new.items() if not _means(self.values.get(k), v)})

    def with_values(self, values: Mapping[str, Value | None]) -> "Block":
        r"""With exactly these values, even if empty or false. Only None takes a key out.

        >>> Block("example.row", "[[example.row]]\nodds = 'even'\n").with_values(
        ...     {"odds": None, "prints": 0}
        ... ).text
        '[[example.row]]\nprints = 0\n'
        """
        if not values:
            return self
        text = self.text.removeprefix(_BOM).replace("\r\n", "\n")
        body = text.rstrip("\n") + "\n"
        document = tomlkit.parse(body)
        table = self._table_in(document)
        for key, value in values.items():
            old = self.values.get(key)
            if repr(value) == repr(old):
                continue
            if value is None:
                # A remark on the key's line outlives the key.
                if remark := getattr(table.item(key).trivia, "comment", ""):
                    table.add(tomlkit.comment(remark.lstrip("# ")))
                del table[key]
            elif isinstance(value, list) and _extends(value, old):
                table[key].extend(value[len(table[key]) :])
            else:
                table[key] = tomlkit.value(literal(key, value))
        written = _BOM * self.text.startswith(_BOM) + document.as_string() + text[len(body) :]
        written = written.replace("\n", _newline(self.text))
        return self if written == self.text else Block(self.name, written)

    def under(self, comments: Iterable[str]) -> "Block":
        """With the comments of a table that it has taken over."""
        return Block(self.name, "".join(c + _newline(self.text) for c in comments) + self.text)


def _means(old: object, new: Value | None) -> bool:
    """Whether what is written will do. A page is a number with or without quotes."""
    return new == (old or None) or (type(old) is int and new == str(old))


def _extends(new: list[Any], old: object) -> bool:
    """Whether short items are added to a list, which can then keep its layout and comments."""
    is_short = all(isinstance(item, str) and len(item) < 40 and item.isprintable() for item in new)
    return is_short and isinstance(old, list) and len(old) > 4 and new[: len(old)] == old


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


@dataclass(frozen=True, eq=False)
class TomlFile:
    """The blocks of a valid file. Each change gives a new one."""

    blocks: tuple[Block, ...]

    @classmethod
    def parse(cls, text: str) -> "TomlFile":
        lines = re.findall(r"[^\n]*\n|[^\n]+", text)
        bare = STRING_OR_COMMENT.sub(
            lambda found: (
                "#" if found[0][0] == "#" else "\n".join("_" * (found[0].count("\n") + 1))
            ),
            text,
        ).split("\n")
        starts = [(0, "")]
        for number, line in enumerate(bare):
            if header := HEADER.match(line):
                while bare[number - 1].strip() == "#":
                    number -= 1
                starts.append((number, header[1]))
        bounds = pairwise([*starts, (len(lines), "")])
        return cls(tuple(Block(name, "".join(lines[a:b])) for (a, name), (b, _) in bounds))

    @property
    def data(self) -> bytes:
        return b"".join(map(attrgetter("data"), self.blocks))

    @property
    def text(self) -> str:
        return self.data.decode()

    @property
    def top(self) -> Block:
        return self.blocks[0]

    def tables(self, name: str) -> list[Block]:
        return [block for block in self.blocks if block.name == name]

    def find(self, name: str, table_id: str) -> Block | None:
        block = self.blocks[self._ids.index(table_id)] if table_id in self._ids else None
        return block if block and block.name == name else None

    @cached_property
    def _ids(self) -> list[object]:
        return list(map(attrgetter("id"), self.blocks))

    def replaced(self, old: Block, *new: Block) -> "TomlFile":
        """With `new` where `old` stands, and a blank line between each and the next."""
        return self._replaced_at(self.blocks.index(old), new)

    def regrouped(self, old: Sequence[Block], new: Sequence[Block]) -> "TomlFile":
        """With a table and those under it, such as a reading's options, in the places of others.

        No comment is lost: one that none of the new blocks has goes above the first.
        """
        kept = {comment for block in new for comment in block.comments}
        lost = [comment for block in old for comment in block.comments if comment not in kept]
        new, surplus = [new[0].under(lost), *new[1:]], old[: -len(new)]
        file = TomlFile(tuple(block for block in self.blocks if block not in surplus))
        *places, last = (file.blocks.index(block) for block in old[-len(new) :])
        for place, block in zip(places, new, strict=False):
            file = file._replaced_at(place, [block])
        return file._replaced_at(last, new[len(places) :])

    def _replaced_at(self, index: int, new: Sequence[Block]) -> "TomlFile":
        old, end = self.blocks[index], _newline(self.top.text)
        margin = old.text[len(old.text.rstrip("\r\n")) :]
        margins = [*[2 * end] * (len(new) - 1), margin or end]
        fitted = [_fitted(block, end, after) for block, after in zip(new, margins, strict=False)]
        return TomlFile((*self.blocks[:index], *fitted, *self.blocks[index + 1 :]))

    def without(self, old: Block) -> "TomlFile":
        """Less a table. Its comments stay in the file."""
        index = self.blocks.index(old)
        previous = self.blocks[index - 1]
        end = _newline(self.top.text)
        text = previous.text + "".join(comment + end for comment in old.comments)
        text = text.rstrip("\r\n") + (old.text[len(old.text.rstrip("\r\n")) :] or end)
        kept = replace(previous, text=text)
        return TomlFile((*self.blocks[: index - 1], kept, *self.blocks[index + 1 :]))

    def added(self, new: Block, *, after: Block | None = None) -> "TomlFile":
        """With a table after this one, or else at the end."""
        after = after or self.blocks[-1]
        return self.replaced(after, after, new)

    def spelt_out(self, *names: str) -> "TomlFile":
        """With ``name = [{...}]`` written as ``[[name]]`` tables, which can be changed singly."""
        file = self
        for name in names:
            if rows := file.top.values.get(name):
                top = file.top.changed(**{name: []})
                first, *rest = (Block.of(name, **row) for row in rows)
                lost = (comment for comment in file.top.comments if comment not in top.comments)
                file = file.replaced(file.top, top, first.under(lost), *rest)
        return file

    def holding(self, words: str) -> Iterator[Block]:
        """The blocks whose text has these words, found without parsing any."""
        data = words.encode()
        return (block for block in self.blocks if data in block.data)


def _fitted(block: Block, end: str, margin: str) -> Block:
    text = block.text if end in block.text else block.text.replace("\n", end)
    text = text.rstrip("\r\n") + margin
    return block if text == block.text else Block(block.name, text)
