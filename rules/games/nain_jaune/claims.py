"""What the book says will happen at Nain jaune."""

from rules.games.nain_jaune.bot import SHED_BOARD_CARDS
from rules.table.claims import AdviceClaim, FrequencyClaim, Trial

CLAIMS = (
    AdviceClaim(
        SHED_BOARD_CARDS,
        "be rid of the board cards quickly",
        note="With the advice, the bot leads the run that reaches its richest board cards, and"
        " plays a board card before another of that rank. Without it, it pays them no heed.",
        trials=(Trial("sensible", deals=3600), Trial("random", deals=3600)),
    ),
    FrequencyClaim(
        "nain-jaune.opera",
        "how often is there an opéra?",
        label="Opéra",
        happening="there is an opéra",
        note="The book does not say how rare an opéra is. No bot looks ahead to make one.",
        trials=(Trial("sensible", deals=6000), Trial("random", deals=6000)),
        part="opera",
    ),
)
