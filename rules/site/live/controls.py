"""The buttons for a player's turn. They only spell moves: the engine says which are allowed."""

import json

from rules.site.live.citations import with_signs
from rules.site.live.html_parts import Content, Html, tag
from rules.table import Action, Card, Move, Verb, View, written
from rules.table.look import offered_verbs
from rules.table.moves import cards_of

_MOST_BUTTONS = 4  # for one verb; more moves than this go in a list


def picks_several(view: View) -> bool:
    """Whether cards are first chosen and then used, as opposed to played at a touch."""
    return any(verb.takes in ("cards", "capture") for verb in offered_verbs(view))


def controls(view: View, prompt: str) -> Html:
    buttons = [_control(view, verb, moves) for verb, moves in offered_verbs(view).items()]
    if picks_several(view) and any(isinstance(move, Card) for move in view.legal_moves):
        buttons.insert(0, button("Play the card", data_chosen=""))
    if pressed := _pressed(view):
        buttons.insert(0, pressed)
    return turn(with_signs(prompt), buttons)


def turn(prompt: Content, buttons: Content = None) -> Html:
    moves = tag("div.rb-moves", buttons) if buttons else None
    return tag("div", tag("p.rb-prompt", prompt, tabindex=-1), moves)


def button(label: Content, **data: str) -> Html:
    return tag("button.rb-button", label, type="button", **data)


def _control(view: View, verb: Verb, moves: list[Action]) -> Content:
    if verb.takes == "cards":
        return button(verb.label, data_chosen=verb.verb)
    if verb.takes == "capture":
        return button(verb.label, data_chosen=verb.verb, data_takes=""), _every(view, "take", moves)
    if all(map(_is_pressed, moves)):
        return _every(view, verb.label.lower(), moves) if moves[1:] else _button_for(view, moves[0])
    if len(moves) <= _MOST_BUTTONS * (2 if verb.words else 1):
        labels = [f"{verb.label} {_argument(move)}".strip() for move in moves]
        return [button(with_signs(w), data_move=str(m)) for w, m in zip(labels, moves, strict=True)]
    options = [tag("option", _argument(move), value=str(move)) for move in moves]
    choice = tag("select", options, aria_label=verb.label)
    return tag("form.rb-amount", tag("button.rb-button", verb.label), choice)


def _button_for(view: View, move: Move, **more: str) -> Html:
    said = view.as_typed(move)
    return button(with_signs(said[0].upper() + said[1:]), data_move=str(move), **more)


def _every(view: View, verb: str, moves: list[Action]) -> Html:
    """Each button says which cards of the hand it uses, so that the list can be narrowed."""
    listed = [
        button(with_signs(view.as_typed(move)), data_move=str(move), data_uses=written(move.cards))
        for move in moves
    ]
    return tag("details.rb-every", tag("summary", f"What can I {verb}?"), tag("div", listed))


def _pressed(view: View) -> Html | None:
    """For pressing.js: what each move needs pressed, and a button in case two need the same."""
    moves: list[Move] = [move for move in view.legal_moves if _is_pressed(move)]
    if not moves:
        return None
    moves += [move for move in view.legal_moves if isinstance(move, Card)]
    ways = [
        {
            "move": str(move),
            "cards": [*map(str, cards_of(move))],
            "places": getattr(move, "places", ()),
            "opening": str(move._replace(cards=(), places=())) if isinstance(move, Action) else "",
        }
        for move in moves
    ]
    choices = [_button_for(view, move, hidden="") for move in moves]
    has_path = any(len(way["cards"]) + len(way["places"]) > 1 for way in ways)
    how = tag("span.rb-how", "Press it, and then where it goes.") if has_path else None
    return tag("div.rb-pressed", how, choices, data_ways=json.dumps(ways))


def _is_pressed(move: Move) -> bool:
    """Whether it names a place, or says what is done with one card."""
    if isinstance(move, Card):
        return False
    is_about_a_card = len(move.cards) == 1 and not move.taken
    return bool(move.places) or (is_about_a_card and move != Action(move.verb, move.cards))


def _argument(move: Action) -> str:
    return str(move._replace(verb="", word=move.word.replace("-", " ")))
