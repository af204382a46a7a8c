"""What the book says will happen at Papillon."""

from rules.games.papillon.bot import TAKE_MANY
from rules.table.claims import AdviceClaim, FrequencyClaim, SeatClaim, Trial

# The last is under the rival reading that most changes the course of play.
_TRIALS = (
    Trial("sensible", deals=10_000),
    Trial("random", deals=10_000),
    Trial("sensible", deals=5000, readings={"court-card": "sum-of-ten"}),
)

CLAIMS = (
    SeatClaim(
        "papillon.cut-for-deal",
        "dealing is a disadvantage",
        seat="dealer",
        gains=False,
        trials=_TRIALS,
    ),
    FrequencyClaim(
        "papillon.nobody-out",
        "often nobody goes out",
        label="Nobody goes out",
        happening="nobody goes out",
        more_than=0.1,
        note="The book gives no number for « souvent », so the measure is ours.",
        trials=(*_TRIALS, Trial("searcher", deals=60, players=(3,))),
        part="seats",
    ),
    AdviceClaim(
        TAKE_MANY,
        "take many cards at once",
        note="Without the advice, the bot looks only to who will be able to take next.",
        trials=(Trial("sensible", deals=3600), Trial("random", deals=3600)),
    ),
)
