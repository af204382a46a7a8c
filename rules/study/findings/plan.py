"""Which experiments an edition's games call for, and whether the stored figures still hold."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Any

from rules.edition.faults import suggestion
from rules.edition.load import edition_at
from rules.study.findings.figures import Part
from rules.study.odds import Odds
from rules.study.sittings import Sitting, sitting
from rules.table import GameKind, SetupError
from rules.table.claims import AdviceClaim, Claim, FrequencyClaim, SeatClaim, Trial

BOTS, READINGS = "bots", "readings"
IN_A_ROW = 4  # enough for stakes, penalties and marks to be carried from one deal to another

Plan = dict[str, dict[str, str]]
"""For each part, the games that are in it, each with a digest of all that its runs depend on."""


def plan_for(games: Iterable[GameKind]) -> Plan:
    """Raises `SetupError` for a claim that cannot be tested."""
    claimed: Plan = {}
    common: Plan = {BOTS: {}, READINGS: {}}
    for kind in games:
        trials: dict[str, list[object]] = {}
        for claim in _checked_claims(kind):
            tables = [(t.deals, t.aside, at.bots, at.readings) for t, at in trials_of(kind, claim)]
            trials.setdefault(claim.part, []).append((claim.clause, tables))
        play = fingerprint(kind)
        for part, tried in trials.items():
            claimed.setdefault(part, {})[kind.name] = _digest([play, tried])
        common[BOTS][kind.name] = play
        if kind.offered_readings():
            common[READINGS][kind.name] = play
    return claimed | {part: digests for part, digests in common.items() if digests}


def stale_in(parts: Mapping[str, Part], plan: Plan) -> dict[str, list[str]]:
    """For each part that must be run again, the games for which it must."""
    stale = {}
    for name, digests in plan.items():
        stored = parts[name].digests if name in parts else {}
        if games := [game for game, digest in digests.items() if stored.get(game) != digest]:
            stale[name] = games
    return stale


def fingerprint(kind: GameKind) -> str:
    """A digest of some deals under every option, which changes when the play or a default does."""
    offered = kind.offered_readings()
    choices = [{r.name: option.name} for r in offered for option in r.options[1:]]
    results: list[object] = [choices]
    for choice, seeds in [({}, 12), *((choice, 2) for choice in choices)]:
        for players in extremes(kind):
            for bot in quick_bots(kind):
                table = table_for(kind, players, [bot], length=IN_A_ROW, readings=choice)
                deals = [deal for seed in range(seeds) for deal in table.play(seed)]
                results.append([(deal.balances, deal.winners) for deal in deals])
    return _digest(results)


def trials_of(kind: GameKind, claim: Claim) -> Iterator[tuple[Trial, Sitting]]:
    """The tables at which a claim is tried, smallest first."""
    is_advice = isinstance(claim, AdviceClaim)
    trials = claim.trials or [Trial(bot) for bot in quick_bots(kind)]
    usual = extremes(kind) if is_advice else kind.table_sizes()
    for players in sorted({size for trial in trials for size in trial.players or usual}):
        for trial in trials:
            if players in (trial.players or usual):
                bots = ["sensible", trial.bots][:players] if is_advice else [trial.bots]
                yield trial, table_for(kind, players, bots, readings=trial.readings)


def table_for(kind: GameKind, players: int, bots: Sequence[str], **settings: Any) -> Sitting:
    return sitting(kind.name, players, bots=bots, edition=kind.root, **settings)


def extremes(kind: GameKind) -> list[int]:
    """The smallest table and the largest."""
    return sorted({min(kind.table_sizes()), max(kind.table_sizes())})


def quick_bots(kind: GameKind) -> tuple[str, ...]:
    return ("sensible", "random") if kind.rules.bot else ("random",)


def _checked_claims(kind: GameKind) -> Sequence[Claim]:
    claims, where = kind.rules.claims, f"{kind.rules.__name__}.claims"
    kinds = SeatClaim, FrequencyClaim, AdviceClaim
    if isinstance(claims, Claim) or not all(isinstance(claim, kinds) for claim in claims):
        raise SetupError(f"{where} must be a list of SeatClaim, FrequencyClaim or AdviceClaim.")
    clauses = [clause.id for clause in edition_at(kind.root).clauses]
    for claim in claims:
        if claim.clause not in clauses:
            hint = suggestion(claim.clause, clauses) or "."
            raise SetupError(f"{where}: there is no clause {claim.clause!r}{hint}")
        if isinstance(claim, AdviceClaim) and claim.clause not in kind.rules.advice:
            raise SetupError(f"{where}: {claim.clause} is not among the game's advice.")
        if isinstance(claim, SeatClaim) and claim.seat not in ("eldest", "dealer"):
            raise SetupError(f"{where}: a seat is 'eldest' or 'dealer', not {claim.seat!r}.")
        if isinstance(claim, FrequencyClaim) and claim.odds != "":
            _check_odds(claim, f"{where}: {claim.clause}")
        if claim.part in (BOTS, READINGS):
            raise SetupError(f"{where}: the part {claim.part!r} is taken; choose another name.")
    return claims


def _check_odds(claim: FrequencyClaim, where: str) -> None:
    if claim.more_than is not None:
        raise SetupError(f"{where}: give odds or more_than, not both.")
    if not isinstance(claim.odds, str):
        raise SetupError(f"{where}: odds are words, such as '7 to 2 against', not {claim.odds!r}.")
    try:
        Odds.read(claim.odds)
    except ValueError as error:
        raise SetupError(f"{where}: {error}.") from None


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:12]
