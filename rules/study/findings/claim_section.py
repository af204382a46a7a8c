"""The section of the findings on one of a book's claims."""

from collections.abc import Callable, Sequence
from textwrap import fill

from rules.study.estimates import Estimate
from rules.study.findings.answers import Answer, Question, judged
from rules.study.findings.blocks import LABEL_WIDTH, Page
from rules.study.findings.figures import Run
from rules.study.findings.questions import (
    advice_question,
    frequency_answer,
    frequency_question,
    seat_name,
    seat_question,
)
from rules.study.findings.readings import percent
from rules.study.findings.verdicts import (
    dependence,
    dependence_on_readings,
    saying,
    why_not_counted,
)
from rules.study.odds import Odds
from rules.study.plots import Panel
from rules.table import listed
from rules.table.claims import AdviceClaim, Claim, FrequencyClaim, SeatClaim

Column = Callable[[Run], str]


def write_claim(page: Page, claim: Claim, runs: Sequence[Run]) -> None:
    """`runs` are those of the claim's game. A claim that has none is left out."""

    def having(measure: str) -> list[Run]:
        return [run for run in runs if run.topic == claim.clause and measure in run.measures]

    if isinstance(claim, SeatClaim) and (own := having("dealer")):
        _seat(page, claim, own)
    elif isinstance(claim, FrequencyClaim) and (own := having("share")):
        _frequency(page, claim, own)
    elif isinstance(claim, AdviceClaim) and (own := having("worth")):
        _advice(page, claim, own)


def _seat(page: Page, claim: SeatClaim, runs: Sequence[Run]) -> None:
    kind, game = page.games[runs[0].game], page.title_of(runs[0])
    ours = sorted({ground for run in runs for ground in run.conjectures})
    cited = listed([f"{{rulebook:why}}`{ground}`" for ground in ours], "and")
    note = f"The deals called on these conjectures of ours: {cited}." if ours else ""
    senses: list[str] = [claim.seat]
    if claim.other_sense:
        senses.append("dealer" if claim.seat == "eldest" else "eldest")
    columns = {f"{seat.capitalize()}'s gain": _signed(seat) for seat in ("eldest", "dealer")}
    for seat in senses:
        question, who = seat_question(kind, claim, seat), seat_name(kind, seat)
        answer = judged(kind, question, runs)
        if seat == claim.seat:
            _open(page, claim, runs, seat, answer)
            page.paragraph(claim.note, note)
        else:
            page.answer(f"{game}: {claim.other_sense}", answer, *_provisos(runs, seat))
        panel = Panel(f"Gain, in {page.units_of(runs[0])} a deal", _series(page, runs, seat))
        page.plot(f"{_name(claim)}-{seat}", f"{game}: the gain of {who}", panel)
        columns[f"The claim, of {who}" if claim.other_sense else "The claim"] = _saying(question)
    page.table_of(runs, "Bots", columns)


def _frequency(page: Page, claim: FrequencyClaim, runs: Sequence[Run]) -> None:
    kind = page.games[runs[0].game]
    question = frequency_question(kind, claim)
    answer = judged(kind, question, runs) if question else frequency_answer(kind, claim, runs)
    title, test = _open(page, claim, runs, "share", answer), ""
    columns: dict[str, Column] = {claim.label: lambda run: percent(run, "share")}
    if question and claim.odds:
        odds = Odds.read(claim.odds)
        test = (
            f"The book's odds are taken to be rounded, so they stand for any chance between"
            f" {float(odds.least) * 100:.4g}% and {float(odds.most) * 100:.4g}%. They are borne out"
            " if the interval reaches into that range."
        )
        columns["As odds"] = lambda run: odds.like(run.measures["share"].value)
        columns["The claim"] = _saying(question, unsettled="too rare to test")
    elif claim.more_than is not None:
        test = f"The claim is taken to hold above {claim.more_than * 100:g}% of deals."
    page.paragraph(claim.note, test)
    page.plot(_name(claim), title, Panel("Deals, %", _series(page, runs, "share"), percent=True))
    page.table_of(runs, "Bots", columns)


def _advice(page: Page, claim: AdviceClaim, runs: Sequence[Run]) -> None:
    kind = page.games[runs[0].game]
    question = advice_question(kind, claim)
    title = _open(page, claim, runs, "worth", judged(kind, question, runs))
    method = "One sensible bot plays the same deals with the advice and without, from every seat."
    page.paragraph(method, claim.note)
    axis = f"Gain from the advice, in {page.units_of(runs[0])} a deal"
    page.plot(_name(claim), title, Panel(axis, _series(page, runs, "worth", "against {} bots")))
    columns: dict[str, Column] = {
        "Deals that it changes": lambda run: percent(run, "used") if "used" in run.measures else "",
        "Gain from the advice": _signed("worth"),
        "The claim": _saying(question),
    }
    page.table_of(runs, "Opponents", columns)


def _open(page: Page, claim: Claim, runs: Sequence[Run], measure: str, answer: Answer) -> str:
    """Write the heading, the answer and the book's words, and return the heading."""
    title = f"{page.title_of(runs[0])}: {claim.title}"
    page.paragraph(f"## {title}")
    page.answer(title, answer, *_provisos(runs, measure))
    page.paragraph(f"> {{rulebook:quote}}`{claim.clause}` ({{rulebook:clause}}`{claim.clause}`)")
    return title


def _provisos(runs: Sequence[Run], measure: str) -> list[str]:
    return [dependence(runs, measure), dependence_on_readings(runs, measure)]


def _signed(measure: str) -> Column:
    return lambda run: run.measures[measure].written("+.2f")


def _saying(question: Question, unsettled: str = saying(0)) -> Column:
    def cell(run: Run) -> str:
        side = question.side(run)
        return why_not_counted(run) or (saying(side) if side else unsettled)

    return cell


def _name(claim: Claim) -> str:
    return claim.clause.replace(".", "-")


def _series(
    page: Page, runs: Sequence[Run], measure: str, label: str = "{} bots"
) -> dict[str, dict[str, Estimate]]:
    series: dict[str, dict[str, Estimate]] = {}
    for run in runs:
        rows = series.setdefault(label.format(run.bots), {})
        rows[fill(page.size_of(run, " players"), LABEL_WIDTH)] = run.measures[measure]
    return series
