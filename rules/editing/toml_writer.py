"""Write TOML as an editor would, with long texts folded."""

import json
import re
from collections.abc import Mapping, Sequence

_WIDTH = 100

Value = str | int | float | bool | Sequence["Value"] | Mapping[str, "Value"]


def pairs(**values: Value) -> str:
    """A line for each value that is not empty or false.

    >>> print(pairs(format=1, title='Le "Hoc"', note="", draft=True), end="")
    format = 1
    title = "Le \\"Hoc\\""
    draft = true
    """
    return "".join(f"{key} = {literal(key, value)}\n" for key, value in values.items() if value)


def literal(key: str, value: Value) -> str:
    """A value as it is written after ``key =``. A long list has a line for each item.

    >>> print(literal("given", {"hand": ["5C"], "à part": {"dice": 2}, "last": False}))
    { hand = ["5C"], "à part" = { dice = 2 }, last = false }
    """
    if isinstance(value, Mapping):
        items = [f"{_key(name)} = {literal(name, item)}" for name, item in value.items()]
        return f"{{ {', '.join(items)} }}" if items else "{}"
    if not isinstance(value, str | int | float):
        items = [literal(key, item) for item in value]
        if len(items) < 2 or len(f"{key} = [{', '.join(items)}]") <= _WIDTH:
            return f"[{', '.join(items)}]"
        return "".join(["[\n", *(f"  {item},\n" for item in items), "]"])
    written = _on_one_line(value)
    if not isinstance(value, str) or (len(key) + len(written) + 3 <= _WIDTH and "\n" not in value):
        return written
    rows = re.sub(r"\\(.)", lambda x: "\n" if x[1] == "n" else x[0], written[1:-1]).split("\n")
    folds = (re.findall(rf".{{1,{_WIDTH - 4}}}(?: +|$)|[^ ]+ *", row) for row in rows)
    return '"""\n' + "\n".join("\\\n".join(lines) for lines in folds) + '"""'


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _on_one_line(name)


def _on_one_line(value: str | float) -> str:
    # JSON's escapes are TOML's too, but for DEL. A lone surrogate comes of a badly named file.
    written = json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
    return written.encode(errors="replace").decode()
