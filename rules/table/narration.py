"""What a table tells a player, in the terminal, the browser and a notebook alike."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from rules.edition import Citation, Section
from rules.edition.plurals import counted
from rules.table.accounts import DealAccount
from rules.table.errors import RulesError
from rules.table.events import Event
from rules.table.game import Game, GameKind
from rules.table.look import Line
from rules.table.state.ledger import BANK
from rules.table.view import View
from rules.table.wording import listed

_MOST_RULES = 10  # in place of an outline


class Said(NamedTuple):
    """A sentence, and what it rests on."""

    text: str
    citation: Citation | None


class Told(NamedTuple):
    """An event, or a note to one seat. `place` is how many events came before it."""

    place: int
    event: Event
    is_private: bool = False


def section_of(kind: GameKind | Game, sections: Mapping[str, Section]) -> Section | None:
    """Where a game's rules are set out."""
    names = (kind.name, *kind.rules.sections)
    return next((sections[name] for name in names if name in sections), None)


def aim(game: Game, seat: int) -> Said | None:
    """The look's aim, or else the editor's summary."""
    if line := game.rules.look().aim(game.view(seat)):
        return _said(game, line)
    section = section_of(game, game.edition.sections)
    return Said(section.summary, None) if section and section.summary else None


def outline(game: Game, seat: int) -> list[Said]:
    """The look's outline, or else the book's first rules, and then what the editor supplies."""
    if lines := game.rules.look().outline(game.view(seat)):
        return [_said(game, line) for line in lines]
    section = section_of(game, game.edition.sections)
    if section is None:
        return []
    grounds = [*(c for c in section.clauses if c.kind == "rule"), *section.supplements]
    cited = [Citation(game.edition, ground) for ground in grounds]
    in_force = [
        one
        for one in cited
        if one.functions
        and all(game.readings.get(c.reading.name) == c.option.name for c in one.readings)
    ]
    return [Said(one.translation or one.quote, one) for one in in_force[:_MOST_RULES]]


def question(game: Game, seat: int) -> list[Said]:
    """What the seat on turn is asked and, if the look says so, what that costs."""
    look, view = game.rules.look(), game.view(seat)
    explained = [_said(game, line) for line in look.explain(view)]
    return [Said(look.prompt(view), game.turn_citation), *explained]


def story(game: Game, seat: int | None) -> list[Told]:
    """Every event, with what this seat alone was told, in order."""
    notes = () if seat is None else game.view(seat).notes
    told = [Told(note.after, note.event, True) for note in notes]
    told += [Told(place, event) for place, event in enumerate(game.events)]
    return sorted(told, key=lambda one: one.place)


def gain(event: Event, seat: int) -> int:
    """What an event brought a seat."""
    return sum(t.amount * ((t.payee == seat) - (t.payer == seat)) for t in event.transfers)


def deal_word(rules: Any) -> str:
    """A game of men alone has no deals: each is a game."""
    return str(rules.look.captions.get("deal", "game" if rules.men and not rules.pack else "deal"))


def has_dealer(view: View) -> bool:
    """Whether the dealer is worth pointing out."""
    return deal_word(view.rules) == "deal" and view.players > 1


def verdict(game: Game, account: DealAccount, names: Sequence[str]) -> str:
    """Who won a deal and, after the last of a longer game, who won the game."""
    return " ".join(filter(None, [of(game, account, names) for of in (deal_result, game_result)]))


def deal_result(game: Game, account: DealAccount, names: Sequence[str]) -> str:
    """Its verbs suit “you” as well as a name, and so do those of `game_result`."""
    which, gains = f"{deal_word(game.rules)} {account.number}", account.gains
    if not account.winners and len(set(gains)) > 1:
        return f"{which.capitalize()} is over, and {_named(_ahead(gains), names)} gained most."
    if not account.winners and game.players == 1:
        return f"{which.capitalize()} is over, and was not won."
    winners = _named(account.winners, names)
    ends_the_game = game.is_over and account.end == len(game.events)
    won = "won" if ends_the_game else game.rules.look.won
    return f"{winners[0].upper()}{winners[1:]} {won} {which}."


def game_result(game: Game, account: DealAccount, names: Sequence[str]) -> str:
    """Empty unless this deal ended the game, and there is more to say than who won the deal."""
    if not game.is_over or account.number < game.deal or game.players == 1:
        return ""
    if game.deal == 1 and (game.deals == 1 or {*game.winners} == {*account.winners}):
        return ""
    winners = _named(game.winners, names)
    whole = "match" if deal_word(game.rules) == "game" else "game"
    return f"{winners[0].upper()}{winners[1:]} won the {whole}."


def after_all(account: DealAccount, names: Sequence[str]) -> list[Said]:
    """Where winning a deal was not the same as gaining by it: who gained, and what the win cost."""
    ahead = _ahead(account.gains)
    behind = [seat for seat in account.winners if seat not in ahead]
    if not behind:
        return []
    said = [Said(f"But {_named(ahead, names)} gained most.", None)]
    # A rule that cost both seats alike, such as a stake, does not explain the gap between them.
    gap = Counter[str]()
    for event in account.events:
        gap[event.ground] += gain(event, ahead[0]) - gain(event, behind[0])
    costs = [e for e in account.events if gain(e, behind[0]) < 0 < gap[e.ground]]
    if costs:
        dearest = min(costs, key=lambda event: gain(event, behind[0]))
        said.append(Said(f"Against the win: {dearest.describe(names)}", dearest.citation))
    return said


def _ahead(gains: Sequence[int]) -> list[int]:
    return [seat for seat, won in enumerate(gains) if won == max(gains)]


def _named(seats: Sequence[int], names: Sequence[str]) -> str:
    return listed([names[seat] for seat in seats], "and") or "nobody"


def latest(story: Sequence[Told], seat: int, room: int) -> list[Told]:
    """The last events, in order. Earlier ones that concern this seat may take half the room."""
    earlier = story[: -room // 2]
    own = [told for told in earlier if told.is_private or gain(told.event, seat)][-room // 2 :]
    kept = [told for told in own if told not in story[len(own) - room :]]
    return [*kept, *story[len(kept) - room :]]


def left_on_table(game: Game, pools: dict[str, int]) -> list[Said]:
    look = game.rules.look
    return [
        Said(
            f"{look.captions.get(name, name)}: {counted(held, game.rules.unit)}",
            game.cite(look.stays[name]) if name in look.stays else None,
        )
        for name, held in pools.items()
        if held and name != BANK
    ]


def turns_of(game: Game, seats: Collection[int]) -> list[tuple[int, int]]:
    """For each move of these seats, how many moves and how many events came before it."""
    again, turns = game.rewound(0), []
    events = len(again.events)
    for number, move in enumerate(game.moves):
        if again.current_player in seats:
            turns.append((number, events))
        events += len(again.play(move))
    return turns


def _said(game: Game, line: Line) -> Said:
    if not (isinstance(line, tuple) and len(line) == 2 and isinstance(line[1], str)):
        raise RulesError(f"a look's line is a rule function and a sentence, not {line!r}")
    try:
        return Said(line[1], game.cite(line[0]))
    except (TypeError, ValueError) as error:
        raise RulesError(f"the look's line {line[1]!r}: {error}") from None
