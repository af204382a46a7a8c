"""The buttons for a player's turn. They only spell moves: the engine says which are allowed."""

from rules.site.live.markup import Content, Html, tag
from rules.table import Card, View
from rules.table.moves import Action

_MOST_HINTS = 40
_LABELS = {"fold": "Drop out", "keep": "Keep my hand", "raise": "Raise by", "poque": "Poque for"}


def picks_several(view: View) -> bool:
    """Whether a card is first chosen and then used, as opposed to played at a touch."""
    return view.game == "papillon" or "exchange" in _by_verb(view)


def controls(view: View, why: Html) -> Html:
    verbs = _by_verb(view)
    if view.game == "papillon":
        # Both are always offered, so that a player may learn why one is forbidden.
        prompt = "Choose a card from your hand and what it takes from the table, or spread."
        buttons = [_button("Take", data_chosen="takes"), _button("Spread", data_move="spread")]
        return turn(prompt, why, buttons, _hints(verbs.get("takes", [])))
    if picks_several(view):
        prompt = "Choose the cards to exchange, or keep your hand."
    elif any(isinstance(move, Card) for move in view.legal_moves):
        prompt = "Your turn: play a card."
    else:
        prompt = "Your turn to speak."
    return turn(prompt, why, [_control(verb, moves) for verb, moves in verbs.items()])


def turn(prompt: str, why: Content = None, buttons: Content = None, hints: Content = None) -> Html:
    return tag(
        "div.rb-turn",
        tag("p.rb-prompt", prompt, " ", why, tabindex=-1),
        tag("div.rb-moves", buttons) if buttons else None,
        hints,
    )


def _by_verb(view: View) -> dict[str, list[Action]]:
    verbs: dict[str, list[Action]] = {}
    for move in view.legal_moves:
        if isinstance(move, Action):
            verbs.setdefault(move.verb, []).append(move)
    return verbs


def _button(label: str, kind: str = "", **data: str) -> Html:
    return tag(f"button.rb-button{kind}", label, type="button", **data)


def _control(verb: str, moves: list[Action]) -> Content:
    label = _LABELS.get(verb)
    if verb == "exchange":
        return _button("Exchange", data_chosen=verb)
    if numbers := [move.number for move in moves if move.number is not None]:
        least, most = min(numbers), max(numbers)
        amount = tag(
            "input", type="number", min=least, max=most, value=least, aria_label="Counters"
        )
        return tag("form.rb-amount", tag("button.rb-button", label), amount, data_verb=verb)
    return [_button(label or str(move).capitalize(), data_move=str(move)) for move in moves]


def _hints(moves: list[Action]) -> Content:
    if not moves:
        return None
    buttons = [_button(str(move), ".rb-quiet", data_move=str(move)) for move in moves[:_MOST_HINTS]]
    more = f"and {len(moves) - _MOST_HINTS} more" if len(moves) > _MOST_HINTS else None
    return tag("details", tag("summary", "What can I take?"), tag("div.rb-moves", buttons, more))
