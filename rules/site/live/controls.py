"""The buttons for a player's turn. They only spell moves: the engine says which are allowed."""

from collections.abc import Sequence

from rules.site.live.citations import marked, with_signs
from rules.site.live.html_parts import Content, Html, tag
from rules.table import Card, Verb, View
from rules.table.look import offered_verbs
from rules.table.moves import Action
from rules.table.telling import Said

_MOST_BUTTONS = 4  # for one verb; more moves than this go in a list


def picks_several(view: View) -> bool:
    """Whether cards are first chosen and then used, as opposed to played at a touch."""
    return any(verb.takes in ("cards", "capture") for verb in offered_verbs(view))


def controls(view: View, question: Sequence[Said]) -> Html:
    buttons = [_control(verb, moves) for verb, moves in offered_verbs(view).items()]
    if picks_several(view) and any(isinstance(move, Card) for move in view.legal_moves):
        buttons.insert(0, button("Play the card", data_chosen=""))
    return turn([(tag("span.rb-said", marked(said)), " ") for said in question], buttons)


def turn(prompt: Content, buttons: Content = None) -> Html:
    moves = tag("div.rb-moves", buttons) if buttons else None
    return tag("div", tag("p.rb-prompt", prompt, tabindex=-1), moves)


def button(label: Content, **data: str) -> Html:
    return tag("button.rb-button", label, type="button", **data)


def _control(verb: Verb, moves: list[Action]) -> Content:
    if verb.takes == "cards":
        return button(verb.label, data_chosen=verb.verb)
    if verb.takes == "capture":
        listed = [button(with_signs(str(move)), data_move=str(move)) for move in moves]
        every = tag("details.rb-every", tag("summary", "What can I take?"), tag("div", listed))
        return button(verb.label, data_chosen=verb.verb, data_takes=""), every
    if len(moves) <= _MOST_BUTTONS:
        labels = [f"{verb.label} {_argument(move)}".strip() for move in moves]
        return [button(with_signs(w), data_move=str(m)) for w, m in zip(labels, moves, strict=True)]
    options = [tag("option", _argument(move), value=str(move)) for move in moves]
    choice = tag("select", options, aria_label=verb.label)
    return tag("form.rb-amount", tag("button.rb-button", verb.label), choice)


def _argument(move: Action) -> str:
    return str(move).removeprefix(move.verb).strip()
