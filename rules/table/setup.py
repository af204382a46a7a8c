"""A game's settings, checked, with all that follows from them and never changes in play."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules.edition import Reading
from rules.edition.load import section_at
from rules.table.dealing import Deal, GivenCards, check_against_pack, read_cards, shuffled
from rules.table.errors import SetupError
from rules.table.events import Account, listed
from rules.table.game_rules import GameRules
from rules.table.grounds import By, Citations, Cited, citing
from rules.table.memo import remembered
from rules.table.pack import PACK, Card, Cards, Hand
from rules.table.parts import Part
from rules.table.settings import choose_agreements, choose_readings

BANK = "bank"


@dataclass(frozen=True, eq=False, kw_only=True)
class Setup:
    rules: GameRules
    root: Path
    players: int
    readings: dict[str, str]
    agreements: dict[str, Any]
    pack: Cards
    pack_rule: By | None
    deal: Callable[[Cards, int], Sequence[Cards]] | None
    pools: tuple[str, ...]
    accounts: dict[Account, int]
    parts: tuple[Part, ...]
    citations: Citations

    def ground(self, by: By | None) -> str:
        return self.citations[by] if by else ""

    @property
    def lots(self) -> Cards:
        """What is cut for the first deal."""
        return self.pack or PACK

    def given_cut(self, given: GivenCards) -> Hand:
        cut = read_cards("A cut", given)
        if len(cut) != self.players or len(set(cut).intersection(self.lots)) != self.players:
            raise SetupError("A cut is one card of the pack for each seat, all different.")
        return cut

    def given_deal(
        self, held: tuple[Hand, ...], stock: Hand | None, seed: int, number: int
    ) -> Deal:
        if self.deal is None:
            raise SetupError("This game deals no cards, so it cannot be given hands.")
        if len(held) != self.players:
            raise SetupError(f"{self.players} players need {self.players} hands, not {len(held)}.")
        sizes = [len(hand) for hand in self.deal(self.pack, self.players)]
        least, most = min(1, *sizes), max(sizes)
        for seat, hand in enumerate(held):
            if not least <= len(hand) <= most:
                message = f"A hand has {least} to {most} cards, and seat {seat} has {len(hand)}."
                raise SetupError(message, self.ground(self.deal))
        if stock is None:
            pack = shuffled(self.pack, seed, f"deal {number}")
            stock = tuple(card for card in pack if not any(card in hand for hand in held))
        deal = Deal(held, stock)
        check_against_pack(deal, self.pack, self.ground(self.pack_rule))
        if refusal := self.rules.check_deal(deal):
            raise SetupError(refusal[1], self.ground(refusal[0]))
        return deal


def table_sizes(rules: type[GameRules]) -> Sequence[int]:
    return rules.players() if callable(rules.players) else rules.players


def title_of(rules: type[GameRules], root: Path) -> str:
    section = None if rules.title else section_at(root, rules.name)
    return section.title if section else rules.title or rules.name.capitalize()


def offered_readings(rules: type[GameRules], root: Path) -> tuple[Reading, ...]:
    sections = [section_at(root, name) for name in rules.sections or (rules.name,)]
    return tuple(reading for section in sections if section for reading in section.readings)


def choose(
    rules: type[GameRules],
    root: Path,
    players: object,
    readings: object,
    agreements: object,
    given: set[Card],
) -> Setup:
    """Check what was asked for, and fill in the defaults. `given` are a position's cards."""
    sizes = table_sizes(rules)
    players = sizes[0] if players is None else players
    if type(players) is not int or players not in sizes:
        message = f"{title_of(rules, root)} is for {listed(sizes)} players, not {players!r}."
        by = Cited.at(root, citing(rules.players).id) if callable(rules.players) else ""
        raise SetupError(message, by)
    title, offered, usual = _usual(rules, root, players)
    if not (readings or agreements or given):
        return usual
    fitted = usual.readings | dict(usual.rules.readings_for(players, given) if given else {})
    chosen = choose_readings(title, offered, readings or {}, fitted, root)
    agreed = choose_agreements(title, usual.rules.agreements_for(players), agreements or {}, root)
    return _made(rules, root, players, offered, chosen, agreed)


@remembered
def _usual(
    rules: type[GameRules], root: Path, players: int
) -> tuple[str, tuple[Reading, ...], Setup]:
    title, offered = title_of(rules, root), offered_readings(rules, root)
    readings = choose_readings(title, offered, {})
    agreements = choose_agreements(title, rules().agreements_for(players), {}, root)
    return title, offered, _made(rules, root, players, offered, readings, agreements)


def _made(
    rules: type[GameRules],
    root: Path,
    players: int,
    offered: tuple[Reading, ...],
    readings: Mapping[str, str],
    agreements: Mapping[str, Any],
) -> Setup:
    pack, pack_rule = rules().pack_for(players, readings, agreements)
    pools = tuple(dict.fromkeys([*rules.pools, *[BANK] * (rules.unit != "counter")]))
    return Setup(
        rules=rules(),
        root=root,
        players=players,
        readings=dict(readings),
        agreements=dict(agreements),
        pack=pack,
        pack_rule=pack_rule,
        deal=rules.deal,
        pools=pools,
        accounts=dict.fromkeys((*range(players), *pools), 0),
        parts=_parts(rules),
        citations=Citations(root, offered, readings),
    )


@remembered
def _parts(rules: type[GameRules]) -> tuple[Part, ...]:
    members = [getattr(rules, name) for name in dir(rules)]
    return tuple(member for member in members if isinstance(member, Part))
