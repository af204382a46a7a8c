"""What the book says will happen at Poque."""

from rules.games.poque.bot import SHED_ACES, SHED_LOW_CARDS
from rules.table.claims import AdviceClaim, SeatClaim, Trial

_BOTS = "sensible", "random"
_BY_POINTS = {"last-payment": "points-by-all"}, {"last-payment": "points"}

CLAIMS = (
    SeatClaim(
        "poque.having-the-hand",
        "having the hand is an advantage",
        seat="eldest",
        note="We take « avoir la main » as being first to play. The phrase may also mean having"
        " the deal, so that is judged too.",
        other_sense="having the hand is an advantage, if “the hand” means the deal",
        trials=(*map(Trial, _BOTS), Trial(readings={"lead-after-stop": "opener"})),
    ),
    AdviceClaim(
        SHED_LOW_CARDS,
        "shed low cards first",
        note="Without the advice, the bot leads its aces and then its longest sequence, which the"
        " book also advises; so this weighs one piece of its advice against another. The book's"
        " reason is that a player may lose the lead, and pay by their points for the cards left"
        " in his hand. That needs both the default reading of"
        " {rulebook:reading}`who leads after a stop <poque.lead-after-stop>` and"
        " {rulebook:reading}`payment by points <poque.last-payment>`, so only such runs count."
        " Those with payment by cards are shown for comparison.",
        trials=(
            *(Trial(bots, deals=3600, readings=paid) for paid in _BY_POINTS for bots in _BOTS),
            *(Trial(bots, deals=3600, aside=True) for bots in _BOTS),
        ),
    ),
    AdviceClaim(
        SHED_ACES,
        "shed aces before any other card",
        note="Without the advice, the bot leads from its lowest card up, and so its aces last.",
        trials=[Trial(bots, deals=3600) for bots in _BOTS],
    ),
)
