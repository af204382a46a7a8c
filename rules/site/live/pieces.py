"""Draw one piece: a card by its picture, and a domino or a man in place."""

from collections.abc import Mapping

from rules.site.live.html_parts import Html, tag
from rules.table import Domino, Man, Piece
from rules.table.diagrams import sign_of

# The spots of each number, as places in a square of three rows, or of four, read in order.
_NINE = ["", "4", "26", "246", "0268", "02468", "023568", "0234568", "01235678", "012345678"]
_TWELVE = {10: "01235689ab", 11: "012345689ab", 12: "0123456789ab"}


def picture(
    piece: Piece, pictures: str, signs: Mapping[str, str], *, is_named: bool = True
) -> Html:
    """`pictures` is the address of the cards, and `signs` are the look's."""
    named = {"role": "img", "aria_label": piece.name} if is_named else {"aria_hidden": "true"}
    if isinstance(piece, Man):
        return tag("i.rb-man", sign_of(piece, signs), data_colour=piece.colour, **named)
    if isinstance(piece, Domino):
        return domino(piece.ends, is_upright=True, **named)
    return _image(f"{pictures}{piece}.svg", piece.name if is_named else "")


def card(face: Html, ours: str = "", by: str = "") -> Html:
    """`ours` is what of it the editor has supplied, ``card`` or ``suit``. `by` is who played it."""
    mark = tag("span.rb-unseen", f" (the {ours} is ours)") if ours else None
    return tag("span.rb-card", face, mark, tag("small", by) if by else None, data_ours=ours or None)


def back(like: Piece, pictures: str) -> Html:
    """That of any piece of this one's kind."""
    if isinstance(like, Man):
        return tag("i.rb-man", "?", aria_hidden="true")
    if isinstance(like, Domino):
        return domino(None, is_upright=True, aria_hidden="true")
    return _image(f"{pictures}back.svg", "")


def domino(ends: tuple[int, int] | None, *, is_upright: bool, **more: str) -> Html:
    """With no `ends`, its back."""
    face = [tag("rect", x=1, y=1, width=58, height=118, rx=7)]
    if ends:
        face.append(tag("path", d="M8 60h44"))
        for top, number in zip((0, 60), ends, strict=True):
            face += [tag("circle", cx=x, cy=top + y, r=5) for x, y in _spots(number)]
    turned = tag("g", face, transform=None if is_upright else "matrix(0 1 1 0 0 0)")
    kind = "svg.rb-domino" + ".rb-lying" * (not is_upright) + ".rb-face-down" * (not ends)
    box = "0 0 60 120" if is_upright else "0 0 120 60"
    return tag(kind, turned, viewBox=box, data_ends=ends and f"{ends[0]}-{ends[1]}", **more)


def die(number: int) -> Html:
    face = [tag("circle", cx=x, cy=y, r=5) for x, y in _spots(number)] if 0 <= number <= 6 else None
    face = face or [tag("text", number, x=30, y=40, text_anchor="middle", font_size=30)]
    square = tag("rect", x=1, y=1, width=58, height=58, rx=10)
    return tag(
        "svg.rb-domino.rb-die",
        square,
        face,
        viewBox="0 0 60 60",
        role="img",
        aria_label=f"die, {number}",
    )


def _spots(number: int) -> list[tuple[int, int]]:
    if number < len(_NINE):
        places, top, step = _NINE[number], 14, 16
    else:
        places, top, step = _TWELVE[number], 12, 12
    return [(14 + 16 * (int(at, 12) % 3), top + step * (int(at, 12) // 3)) for at in places]


def _image(address: str, alt: str) -> Html:
    return tag("img", src=address, alt=alt, width=100, height=140, loading="lazy")
