"""What an import says of a book whose scan does not describe it."""

import re

NOTE = "Its title, author and date have not been entered."


def title_for(scan: str) -> str:
    return f"[The book scanned in {scan}]"


def is_placeholder(value: str) -> bool:
    return value == NOTE or bool(re.fullmatch(r"\[The book scanned in .*\]", value))
