"""Write TOML as an editor would, with long texts folded."""

import json
import re
from collections.abc import Sequence

_WIDTH = 100

Value = str | int | bool | Sequence[str]


def pairs(**values: Value) -> str:
    """A line for each value that is not empty or false.

    >>> print(pairs(format=1, title='Le "Hoc"', note="", draft=True), end="")
    format = 1
    title = "Le \\"Hoc\\""
    draft = true
    """
    return "".join(f"{key} = {literal(key, value)}\n" for key, value in values.items() if value)


def literal(key: str, value: Value) -> str:
    """A value as it is written after ``key =``. A long list has a line for each item."""
    if not isinstance(value, str | int):
        items = [literal(key, item) for item in value]
        if len(items) < 2 or len(f"{key} = [{', '.join(items)}]") <= _WIDTH:
            return f"[{', '.join(items)}]"
        return "".join(["[\n", *(f"  {item},\n" for item in items), "]"])
    # JSON's escapes are TOML's too, but for DEL. A lone surrogate comes of a badly named file.
    written = json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
    written = written.encode(errors="replace").decode()
    if len(key) + len(written) + 3 <= _WIDTH and "\n" not in str(value):
        return written
    rows = re.sub(r"\\(.)", lambda x: "\n" if x[1] == "n" else x[0], written[1:-1]).split("\n")
    folds = (re.findall(rf".{{1,{_WIDTH - 4}}}(?: +|$)|[^ ]+ *", row) for row in rows)
    return '"""\n' + "\n".join("\\\n".join(lines) for lines in folds) + '"""'
