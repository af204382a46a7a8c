"""How the values of an example are typed at the desk. They are read as data, and never run.

A value is a number, yes, no, or any other text. Commas make a list, brackets put one list inside
another, and ``name: value`` makes a table. A text that would be misread stands in quotes.
"""

import json
import re
from contextlib import suppress
from typing import Any

from rules.desk.errors import Refused

_MOST_DEPTH = 20
_BARE = r'[^\s,():"](?:[^,():"\n]*[^\s,():"])?'
_TOKEN = re.compile(rf'"(?:[^"\\]|\\.)*"|{_BARE}|\S')
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]+)?")
_TRUTHS = {"yes": True, "no": False, "true": True, "false": False}


def written(value: Any, *, is_inner: bool = False) -> str:
    """
    >>> written(["5S [KH]", ["5C"], True, "no", 2]), written({"draw": 5, "without": "AS"})
    ('5S [KH], (5C), yes, "no", 2', 'draw: 5, without: AS')
    """
    if isinstance(value, list):
        items = ", ".join(written(item, is_inner=True) for item in value)
        return f"({items})" if is_inner or len(value) < 2 else items
    if isinstance(value, dict):
        items = ", ".join(f"{written(k)}: {written(v, is_inner=True)}" for k, v in value.items())
        return f"({items or ':'})" if is_inner or not value else items
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and not (re.fullmatch(_BARE, value) and _atom(value) == value):
        return json.dumps(value, ensure_ascii=False)
    return str(value)


def read(text: str, *, as_words: bool = False) -> Any:
    """With `as_words`, nothing is taken for a number, or for yes or no.

    >>> read("(0, bank, 20), (5C)"), read("dice: 2"), read("wild: no", as_words=True)
    ([[0, 'bank', 20], ['5C']], {'dice': 2}, {'wild': 'no'})
    """
    tokens = [")", *reversed(_TOKEN.findall(text))]

    def one(depth: int) -> Any:
        token = tokens.pop()
        if token in (")", ",", ":", '"') or depth > _MOST_DEPTH:
            raise ValueError
        if token == "(":
            return several(depth + 1)
        return json.loads(token) if token[0] == '"' else token if as_words else _atom(token)

    def several(depth: int) -> Any:
        """Up to the closing bracket."""
        items, table = [], {}
        if tokens[-2:] == [")", ":"]:
            del tokens[-2:]
            return {}
        while tokens[-1] != ")":
            if tokens[-2] == ":" and tokens[-1] != "(":
                name, _ = tokens.pop(), tokens.pop()
                table[json.loads(name) if name[0] == '"' else name] = one(depth)
            else:
                items.append(one(depth))
            if tokens[-1] != ")" and tokens.pop() != ",":
                raise ValueError
        if items and table:
            raise ValueError
        tokens.pop()
        return table or items

    with suppress(ValueError, IndexError):
        ends_in_comma, value = tokens[1] == ",", several(0)
        if not tokens:
            is_alone = isinstance(value, list) and len(value) == 1 and not ends_in_comma
            return value[0] if is_alone else value
    raise Refused(
        f"« {text} » cannot be read as a value. Put commas between the items of a list, and close "
        'each bracket. A text that has a comma, a colon or a round bracket goes in "quotes".'
    )


def _atom(token: str) -> Any:
    return json.loads(token) if _NUMBER.fullmatch(token) else _TRUTHS.get(token.lower(), token)
