"""Draw every card as SVG, on a card 100 wide and 140 high."""

from rules.table import ACE, JACK, KING, KNIGHT, QUEEN, Card
from rules.table.pieces.cards import EVERY_CARD, RANK_LETTERS, SUITED

_RED, _BLACK, _BLUE, _GOLD, _PAPER = "#b3261e", "#1f1b18", "#2b4a73", "#d9a833", "#fffdf6"
# Each suit fits a square of side 20, about the origin.
_SUITS = {
    "H": "M0 10C-3 5-10 1-10-4.5-10-11-2-11.5 0-5 2-11.5 10-11 10-4.5 10 1 3 5 0 10Z",
    "D": "M0-11Q3.5-5 8.5 0 3.5 5 0 11-3.5 5-8.5 0-3.5-5 0-11Z",
    "S": "M0-11C3-6 9.5-2.5 9.5 2.5 9.5 8 3 8.5.8 4Q1 8.5 4 10.5H-4Q-1 8.5-.8 4"
    "C-3 8.5-9.5 8-9.5 2.5-9.5-2.5-3-6 0-11Z",
    "C": "M-2.5-1.5A5 5 0 1 1 2.5-1.5 5 5 0 1 1 .8 4.5Q1 8.5 4 10.5H-4"
    "Q-1 8.5-.8 4.5A5 5 0 1 1-2.5-1.5Z",
    "coins": "M-9 0A9 9 0 1 0 9 0 9 9 0 1 0-9 0ZM-6 0A6 6 0 1 1 6 0 6 6 0 1 1-6 0Z"
    "M0-4.5 4.5 0 0 4.5-4.5 0Z",
    "cups": "M-8-10H8Q8 1 1.5 2.5V7L6 10H-6L-1.5 7V2.5Q-8 1-8-10Z",
    "swords": "M0-12 2.2-8V4H6.5V6H1.3V11H-1.3V6H-6.5V4H-2.2V-8Z",
    "batons": "M-1.5 11-2.5 1-6-2-3-2.5-4.5-8Q0-14 4.5-8L3.5-1 6 1 2.8 2.5 1.5 11Z",
}
_INKS = {
    "H": _RED,
    "D": _RED,
    "coins": "#96690a",
    "cups": _RED,
    "swords": _BLUE,
    "batons": "#2c6236",
}
# For each number, the heights of the pips in the two side columns, and in the middle one.
_PIPS: dict[int, tuple[tuple[int, ...], tuple[int, ...]]] = {
    2: ((), (34, 106)),
    3: ((), (34, 70, 106)),
    4: ((34, 106), ()),
    5: ((34, 106), (70,)),
    6: ((34, 70, 106), ()),
    7: ((34, 70, 106), (52,)),
    8: ((34, 70, 106), (52, 88)),
    9: ((31, 57, 83, 109), (70,)),
    10: ((31, 57, 83, 109), (44, 96)),
}
_HEADDRESSES = {
    KING: f'<path d="M40 34 37 19l7 6 6-9 6 9 7-6-3 15Z" fill="{_GOLD}"/>'
    '<path d="M42 44q8 5 16 0 0 13-8 15-8-2-8-15Z" fill="#e8e2d6"/>',
    QUEEN: f'<path d="M41 34 39 24l6 4 5-7 5 7 6-4-2 10q-9-3-18 0Z" fill="{_GOLD}"/>'
    '<path d="M41 34q-7 10-4 21 6-3 5-14ZM59 34q7 10 4 21-6-3-5-14Z" fill="#8a5a2b"/>',
    JACK: f'<path d="M56 27q4-11 13-10-2 9-11 13Z" fill="{_GOLD}"/>'
    f'<path d="M37 33q1-9 14-9 12 1 12 9-13 4-26 0Z" fill="{_BLUE}"/>',
    KNIGHT: '<path d="M40 40q-1-16 10-16t10 16l-3-6H43Z" fill="#b9c0c7"/>'
    f'<path d="M50 24q2-10 14-8-4 8-11 9Z" fill="{_RED}"/>',
}
_TURNED = '<use href="#half" transform="rotate(180 50 70)"/>'


def pictures() -> dict[str, str]:
    """Each card's picture by its notation, and the back's."""
    return {str(c): _face(c) if c in SUITED else _emblem(c) for c in EVERY_CARD} | {"back": _back()}


def _card(content: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" width="100" height="140">'
        f'<rect x=".5" y=".5" width="99" height="139" rx="7" fill="{_PAPER}" stroke="#a89f8c"/>'
        f"{content}</svg>\n"
    )


def _pip(x: float, y: float, scale: float = 0.84) -> str:
    flip = -1 if y > 70 else 1
    return f'<use href="#pip" transform="translate({x} {y}) scale({scale} {flip * scale})"/>'


def _face(card: Card) -> str:
    colour = _INKS.get(card.suit, _BLACK)
    narrowed = ' textLength="21" lengthAdjust="spacingAndGlyphs"' * (card.rank == 10)
    half = f'<text x="13.5" y="23"{narrowed}>{RANK_LETTERS[card.rank]}</text>'
    half += _pip(13.5, 36, 0.68)
    if card.rank >= JACK:
        half, middle = half + _figure(card.rank, colour), ""
    elif card.rank == ACE:
        middle = _pip(50, 70, 2.1)
    else:
        sides, centre = _PIPS[card.rank]
        middle = "".join([*(_pip(x, y) for y in sides for x in (34, 66))])
        middle += "".join(_pip(50, y) for y in centre)
    return _card(
        f'<defs><path id="pip" d="{_SUITS[card.suit]}"/></defs><g fill="{colour}" '
        'font-family="Times New Roman,Times,serif" font-size="23" font-weight="bold" '
        f'text-anchor="middle"><g id="half">{half}</g>{_TURNED}{middle}</g>'
    )


def _emblem(card: Card) -> str:
    """A tarot trump has its number, and the joker and the fool a star and their name."""
    corner, name, size = (card.rank, card.rank, 40) if card.rank else ("★", card, 17)
    return _card(
        f'<rect x="25" y="30" width="50" height="80" rx="4" fill="#f6ecd0" stroke="{_GOLD}"/>'
        f'<g fill="{_BLUE}" font-family="Times New Roman,Times,serif" font-weight="bold" '
        f'text-anchor="middle"><text id="half" x="15" y="23" font-size="21">{corner}</text>'
        f'{_TURNED}<text x="50" y="{70 + size // 3}" font-size="{size}">{name}</text></g>'
    )


def _figure(rank: int, colour: str) -> str:
    """The upper half of a court card."""
    robe = _RED if colour == _RED else _BLUE
    return (
        f'<g stroke="{_BLACK}" stroke-width=".8" stroke-linejoin="round">'
        '<path d="M25 70V12H75V70" fill="#f6ecd0" stroke="#a89f8c"/>'
        f'<path d="M27 70q1-16 17-19h12q16 3 17 19" fill="{robe}"/>'
        f'<path d="M43 51l3 19h8l3-19Z" fill="{_GOLD}"/>'
        '<ellipse cx="50" cy="40" rx="9" ry="11.5" fill="#f7dcc0"/>'
        f"{_HEADDRESSES[rank]}"
        '<path d="M45 39h3M52 39h3M48 47q2 1 4 0" fill="none" stroke-linecap="round"/></g>'
    )


def _back() -> str:
    return _card(
        '<pattern id="net" width="10" height="10" patternUnits="userSpaceOnUse">'
        '<path d="M0 0h10v10H0Z" fill="#7d2a24"/>'
        '<path d="M0 5 5 0l5 5-5 5Z" fill="none" stroke="#e3bf86" stroke-width=".8"/></pattern>'
        '<rect x="7" y="7" width="86" height="126" rx="3" fill="url(#net)"/>'
    )
