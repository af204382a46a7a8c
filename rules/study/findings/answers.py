"""Answer a claim in one sentence that can be quoted on its own, and then say what it depends on."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.study.findings.figures import Run
from rules.study.findings.phrases import in_play, option_in_words, players
from rules.study.findings.verdicts import why_not_counted
from rules.table import GameKind, listed

_VERDICTS = {1: "is borne out", -1: "is contradicted", 0: "is neither borne out nor contradicted"}


class Answer(NamedTuple):
    """`opening` is one sentence, and needs nothing around it."""

    opening: str
    rest: Sequence[str] = ()


class Question(NamedTuple):
    """How a claim is named and judged."""

    subject: str
    """Such as "the book's claim that the dealer has an advantage"."""
    side: Callable[[Run], int]
    effect: Callable[[Sequence[Run]], str]
    """A clause that gives the size of what was found, in runs that are all on one side."""
    is_advice: bool = False


def judged(kind: GameKind, question: Question, runs: Sequence[Run]) -> Answer:
    """The opening rests on the counted runs nearest to sensible play under the adopted readings."""
    counted = by_conditions([run for run in runs if not why_not_counted(run)])
    if not counted:
        idle = not all(run.aside for run in runs)
        why = "it never changed a move" if idle else "every trial is only for comparison"
        return Answer(f"{in_play([kind])}, {question.subject} was not tested, because {why}.")
    first, *others = counted
    groups = _by_side(question, first)
    clauses = [
        f"{_VERDICTS[side]}{players(kind, some)}{', where' if len(groups) > 1 else ':'}"
        f" {question.effect(some)}"
        for side, some in groups.items()
    ]
    start = opening_words(kind, first[0], question.is_advice)
    opening = f"{start}, {question.subject} {'; it '.join(clauses)}."
    return Answer(opening, _elsewhere(kind, question, first, others, runs))


def by_conditions(runs: Sequence[Run]) -> list[list[Run]]:
    """The runs of each kind of bot under each reading, with the adopted and the sensible first."""
    groups: dict[tuple[str, str], dict[int, Run]] = {}
    for run in runs:
        sizes = groups.setdefault((run.option, run.bots), {})
        sizes[run.players] = max(sizes.get(run.players, run), run, key=lambda one: one.deals)
    order = sorted(groups, key=lambda key: (bool(key[0]), key[1] != "sensible"))
    return [[run for _, run in sorted(groups[key].items())] for key in order]


def opening_words(kind: GameKind, run: Run, is_advice: bool = False) -> str:
    """They name the game, and any bots or readings other than the usual ones."""
    return f"{in_play([kind])} {_conditions(kind, run, is_advice)}".rstrip()


def sentence_start(kind: GameKind, run: Run, is_advice: bool = False) -> str:
    """For a later sentence, on other bots or another reading."""
    words = _conditions(kind, run, is_advice) or "with sensible bots"
    return words[0].upper() + words[1:]


def _conditions(kind: GameKind, run: Run, is_advice: bool) -> str:
    bots = "random" if run.bots == "sensible" and kind.rules.bot is None else run.bots
    words = [] if bots == "sensible" else [f"{'against' if is_advice else 'with'} {bots} bots"]
    if options := [option_in_words(kind, *one.split("=")) for one in run.option.split()]:
        words.append(f"under the rival reading{'s' * (len(options) > 1)} {listed(options, 'and')}")
    return " ".join(words)


def _by_side(question: Question, runs: Sequence[Run]) -> dict[int, list[Run]]:
    groups = {side: [run for run in runs if question.side(run) == side] for side in _VERDICTS}
    return {side: some for side, some in groups.items() if some}


def _elsewhere(
    kind: GameKind,
    question: Question,
    first: Sequence[Run],
    others: Sequence[Sequence[Run]],
    runs: Sequence[Run],
) -> list[str]:
    """What other bots and other readings make of the claim."""

    def verdicts(group: Sequence[Run]) -> str:
        sides = _by_side(question, group).items()
        return listed([f"{_VERDICTS[side]}{players(kind, some)}" for side, some in sides], "and")

    found = {run.players: question.side(run) for run in first}
    same, sentences = [], []
    for group in others:
        words = sentence_start(kind, group[0], question.is_advice)
        if all(found.get(run.players) == question.side(run) for run in group):
            same.append(words[0].lower() + words[1:])
        else:
            sentences.append(f"{words}, it {verdicts(group)}.")
    if same:
        sentences.append(f"The verdict is the same {listed(same, 'and')}.")
    adopted = by_conditions([run for run in runs if run.aside and not run.option])
    if first[0].option and adopted:
        effects = [
            question.effect(some) + ("," + players(kind, some)).rstrip(",")
            for some in _by_side(question, adopted[0]).values()
        ]
        bots = f" {_conditions(kind, adopted[0][0], question.is_advice)}".rstrip()
        sentences.append(
            f"Under the adopted readings{bots}, which we do not count as a test of it,"
            f" {'; '.join(effects)}."
        )
    return sentences
