"""English plurals, for the edition's own sentences."""


def plural(number: float, noun: str, many: str = "") -> str:
    """The noun as it stands after the number."""
    return noun if abs(number) == 1 else many or f"{noun}s"


def counted(number: int, noun: str, many: str = "") -> str:
    """
    >>> counted(1, "card"), counted(3, "card"), counted(1200, "witness", "witnesses")
    ('1 card', '3 cards', '1,200 witnesses')
    """
    return f"{number:,} {plural(number, noun, many)}"
