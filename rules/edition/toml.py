"""Write TOML as an editor would, with long texts folded."""

import json
import re

_WIDTH = 100


def pairs(**values: str | int | bool) -> str:
    """A line for each value that is not empty or false.

    >>> print(pairs(format=1, title='Le "Hoc"', note="", draft=True), end="")
    format = 1
    title = "Le \\"Hoc\\""
    draft = true
    """
    return "".join(f"{key} = {_value(key, value)}\n" for key, value in values.items() if value)


def _value(key: str, value: str | int | bool) -> str:
    # JSON's escapes are TOML's too, but for DEL. A lone surrogate comes of a badly named file.
    written = json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
    written = written.encode(errors="replace").decode()
    if len(key) + len(written) + 3 <= _WIDTH:
        return written
    lines = re.findall(rf".{{1,{_WIDTH - 4}}}(?: +|$)|[^ ]+ *", written[1:-1])
    return '"""\n' + "\\\n".join(lines) + '"""'
