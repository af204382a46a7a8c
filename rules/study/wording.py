"""Words that the reports and the findings share."""


def units_of(game: str) -> str:
    return "points" if game == "imperiale" else "counters"
