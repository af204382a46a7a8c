"""Answer the two questions that span an edition's games: on its readings, and on its bots."""

from collections.abc import Sequence

from rules.study.findings.answers import Answer
from rules.study.findings.blocks import Page
from rules.study.findings.figures import Run
from rules.study.findings.phrases import (
    amount,
    each_deal,
    in_play,
    option_in_words,
    players,
    share,
    short_title,
)
from rules.table import listed
from rules.table.narration import deal_word

_AGAINST_RANDOM = {
    1: "beats random players",
    -1: "loses to random players",
    0: "does not clearly differ from random players",
}


def readings_answer(page: Page, ranked: Sequence[Run], packs: Sequence[Run]) -> Answer:
    """Each reading is given by its strongest run. `ranked` has the one that matters most first."""
    if not ranked or not ranked[0].measures["differs"].value:
        return _without_a_ranking(page, ranked, packs)
    top, kind = ranked[0], page.games[ranked[0].game]
    reading = next(one for one in kind.offered_readings() if one.name == top.topic)
    moved = top.measures.get("moved when it differs")
    size = ""
    if moved and moved.value:
        size = f", each by {amount(moved.value)} {page.units_of(top)} on average"
    bots = "" if top.bots == "sensible" else f" with {top.bots} bots"
    opening = (
        f"In our simulated play{bots}, the doubtful reading that matters most is one of"
        f" {short_title(kind)}, where taking {option_in_words(kind, top.topic, top.option)} in"
        f" place of {option_in_words(kind, top.topic, reading.default.name)}"
        f" changes the result of {share(top.measures['differs'].value)} of"
        f" {deal_word(kind.rules)}s{players(kind, [top])}{size}."
    )
    rest = [f"That reading asks: {reading.question}"]
    if len(ranked) > 1:
        shares = [run.measures["differs"].value for run in ranked]
        most, idle = sum(value > 0.5 for value in shares), shares.count(0)
        rest.append(
            f"Of the {len(ranked)} readings that are ranked, {most or 'none'} changed the result"
            f" more than half the time, and {idle or 'none'} had no effect."
        )
    return Answer(opening, rest)


def bots_answer(page: Page, runs: Sequence[Run]) -> Answer:
    """The opening is on the sensible bot, if any game has one."""
    kinds = sorted({run.bots for run in runs}, key=lambda bot: (bot != "sensible", bot))
    first, *others = (
        f"{bot} bot {_against_random(page, [run for run in runs if run.bots == bot])}."
        for bot in kinds
    )
    return Answer(f"In our simulated play, the {first}", [f"The {other}" for other in others])


def _without_a_ranking(page: Page, ranked: Sequence[Run], packs: Sequence[Run]) -> Answer:
    """No reading changed the result of a deal, though one that changes the pack may matter."""
    clear = [run for run in packs if run.measures["turnover change"].sign]
    if not clear:
        start = in_play(page.games[run.game] for run in (*ranked, *packs))
        return Answer(f"{start}, no doubtful reading was found to change the results.")
    top = max(clear, key=lambda run: abs(run.measures["turnover change"].value))
    kind, change = page.games[top.game], top.measures["turnover change"]
    bots = "" if top.bots == "sensible" else f" with {top.bots} bots"
    return Answer(
        f"{in_play([kind])}{bots}, the doubtful reading that matters most is of the pack, where"
        f" {option_in_words(kind, top.topic, top.option)}"
        f" {'raises' if change.sign > 0 else 'lowers'} what is won by"
        f" {each_deal(kind, [change.value])}{players(kind, [top])}."
    )


def _against_random(page: Page, runs: Sequence[Run]) -> str:
    """What one kind of bot does. Games that count in the same units are taken together."""
    clauses = []
    for sign, verb in _AGAINST_RANDOM.items():
        groups: dict[tuple[str, str], list[Run]] = {}
        for run in runs:
            if run.measures["gain"].sign == sign:
                rules = page.games[run.game].rules
                key = (rules.unit, deal_word(rules)) if sign else ("", "")
                groups.setdefault(key, []).append(run)
        parts = []
        for group in groups.values():
            size = each_deal(page.games[group[0].game], [r.measures["gain"].value for r in group])
            parts.append(f"by {size} " * abs(sign) + f"at {_games(page, group, runs)}")
        if parts:
            clauses.append(f"{verb} {', and '.join(parts)}")
    return "; it ".join(clauses)


def _games(page: Page, some: Sequence[Run], every: Sequence[Run]) -> str:
    """A game's name is followed by its sizes of table, if its other sizes came out otherwise."""
    names = []
    for game in dict.fromkeys(run.game for run in some):
        own, kind = [run for run in some if run.game == game], page.games[game]
        is_whole = len(own) == sum(run.game == game for run in every)
        names.append(short_title(kind) + ("" if is_whole else players(kind, own)))
    return listed(names, "and")
