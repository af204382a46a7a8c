"""Check what a new game is asked for, and fill in the defaults."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rules.edition import Reading
from rules.edition.faults import suggestion
from rules.edition.load import section_at
from rules.table import default_rules
from rules.table.dealing import Deal, GivenCards, check_against_pack, read_cards, shuffled
from rules.table.errors import SetupError
from rules.table.events import Account
from rules.table.game_rules import GameRules
from rules.table.grounds import Citations, Cited, citing
from rules.table.memo import remembered
from rules.table.parts import Part
from rules.table.pieces.piece import Card, Hand, without
from rules.table.settings import (
    FORCED_PASSES,
    MISTAKES,
    choose_agreements,
    choose_readings,
    whole_number,
)
from rules.table.setup import Lying, Setup
from rules.table.state.layout import DOWN, Layout
from rules.table.state.ledger import BANK
from rules.table.wording import listed

_SEVERAL_MEN = re.compile(r"\b([0-9]{1,3}) ?[×x ] ?([a-z]+-[a-z]+)", re.IGNORECASE)
_AMOUNTS = range(-(10**12), 10**12 + 1)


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
    """`given` are the cards of a given deal."""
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


def with_start(setup: Setup, dealer: Any, balances: Any, pools: Any, places: Any) -> Setup:
    """The same settings, with a first dealer, a score and a position, where those are given."""
    if dealer is balances is pools is places is None:
        return setup
    whole_number("dealer", dealer, range(setup.players))
    accounts = _given_accounts(setup, balances, pools or {})
    return replace(
        setup, dealer=dealer, accounts=accounts, placed=_given_places(setup, places or {})
    )


def given_cut(setup: Setup, given: GivenCards) -> Hand:
    cut = read_cards("A cut", given)
    if len(cut) != setup.players or len(without(setup.lots, cut)) != len(setup.lots) - len(cut):
        raise SetupError("A cut is one card of the pack for each seat, all different.")
    return cut


def given_deal(
    setup: Setup, held: tuple[Hand, ...], stock: Hand | None, seed: int, number: int
) -> Deal:
    if not setup.pack:
        raise SetupError("This game deals no cards, so it cannot be given hands.")
    if len(held) != setup.players:
        raise SetupError(f"{setup.players} players need {setup.players} hands, not {len(held)}.")
    if setup.deal:
        sizes = [len(hand) for hand in setup.deal(setup.pack, setup.players)]
        least, most = min(1, *sizes), max(sizes)
        for seat, hand in enumerate(held):
            if not least <= len(hand) <= most:
                message = f"A hand has {least} to {most} cards, and seat {seat} has {len(hand)}."
                raise SetupError(message, setup.ground(setup.deal))
    if stock is None:
        placed = [pieces for pieces, _ in setup.placed.values() if number == 1]
        stock = without(shuffled(setup.pack, seed, f"deal {number}"), sum([*held, *placed], ()))
    deal = Deal(held, stock)
    check_against_pack(deal.lots(), setup.pack, setup.ground(setup.pack_rule))
    if refusal := setup.rules.check_deal(deal):
        raise SetupError(refusal[1], setup.ground(refusal[0]))
    return deal


def written_position(placed: Lying) -> dict[str, str]:
    """As `places` is given: each piece that lies face down is in brackets."""
    return {
        name: " ".join(f"({p})" if mark else str(p) for p, mark in zip(*lying, strict=True))
        for name, lying in placed.items()
    }


def _given_places(setup: Setup, places: object) -> Lying:
    if not isinstance(places, Mapping):
        raise SetupError(f"places must map each place's name to its pieces, not {places!r}.")
    placed, known = {}, [*setup.layout.declared, "spent"]
    for key, given in places.items():
        if (name := str(key)) not in known:
            hint = suggestion(name, known) or ". Hands and the stock are given by their own names."
            raise SetupError(f"This game has no place {name!r}{hint}")
        parts = [given]
        if isinstance(given, str):
            in_full = _SEVERAL_MEN.sub(lambda found: f" {found[2]}" * int(found[1]), given)
            parts = re.split(r"\(([^()]*)\)", in_full)
        groups = [read_cards(f"The place {name}", part) for part in parts]
        marks = [DOWN * (odd % 2) for odd, group in enumerate(groups) for _ in group]
        placed[name] = sum(groups, ()), marks
    return placed


def _given_accounts(setup: Setup, balances: object, pools: object) -> dict[Account, int]:
    balances = [0] * setup.players if balances is None else balances
    if not isinstance(balances, list | tuple) or len(balances) != setup.players or None in balances:
        raise SetupError(f"balances must be a list of {setup.players} whole numbers.")
    known = [pool for pool in setup.pools if pool != BANK]
    if not isinstance(pools, Mapping) or not set(pools) <= set(known) or None in pools.values():
        raise SetupError(
            f"pools must give amounts for this game's: {listed(known, 'and') or 'none'}."
        )
    for balance in balances:
        whole_number("A balance", balance, _AMOUNTS)
    for amount in pools.values():
        whole_number("A pool", amount, range(_AMOUNTS.stop))
    if (purse := setup.agreements.get("purse")) and min(balances) < -purse:
        raise SetupError(f"Nobody can have lost more than the purse of {purse}.")
    accounts = setup.accounts | dict(enumerate(balances)) | dict(pools)
    if BANK in accounts:
        accounts[BANK] = -sum(accounts.values())
    return accounts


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
    men = tuple(rules.men() if callable(rules.men) else rules.men)
    mistakes = default_rules.allows_mistakes(agreements.get(MISTAKES.name, MISTAKES.default))
    return Setup(
        rules=rules(),
        parts=_parts(rules),
        root=root,
        players=players,
        readings=dict(readings),
        agreements=dict(agreements),
        pack=pack,
        pack_rule=pack_rule,
        men=men,
        deal=rules.deal,
        layout=_layout(rules, players),
        lasting=tuple(name for place in rules.lasting for name in place.spots(players)),
        pools=pools,
        accounts=dict.fromkeys((*range(players), *pools), 0),
        cite=Citations(root, offered, readings).__getitem__,
        rounds=tuple((*range(first, players), *range(first)) for first in range(players)),
        passes_unasked=default_rules.passes_unasked(
            agreements.get(FORCED_PASSES.name, "automatic")
        ),
        allows_mistakes=mistakes,
        is_plain=not (mistakes or men) and len(set(pack)) == len(pack),
    )


@remembered
def _layout(rules: type[GameRules], players: int) -> Layout:
    return Layout(rules.places, players)


@remembered
def _parts(rules: type[GameRules]) -> tuple[Part, ...]:
    members = [getattr(rules, name) for name in dir(rules)]
    return tuple(member for member in members if isinstance(member, Part))
