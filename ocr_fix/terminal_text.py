"""Keep users' text from acting on a terminal."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\ud800-\udfff]|\r(?!\n)")


def printable(text: str) -> str:
    r"""The text, with each control code spelt out as JSON spells it. Tabs and line ends stay.

    >>> print(printable("as\x1b[2J\rroi"))
    as\u001b[2J\u000droi
    """
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
