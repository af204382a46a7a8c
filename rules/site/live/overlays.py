"""What is laid over the table to be read: the rules in short, and the account of a deal."""

from collections.abc import Sequence

from rules.site.live.citations import Teller, signed
from rules.site.live.html_parts import Content, Html, basis_mark, joined, tag
from rules.table import DealAccount, Game, narration
from rules.table.narration import Said, Told

PLAYER = 0
_MOST_CLOSING = 8  # lines that tell how a deal ended
_KEY = {"text": "the book,", "witness": "another witness, or", "conjecture": "our conjecture."}


def primer(game: Game, teller: Teller) -> Html:
    aim = narration.aim(game, PLAYER)
    you = f"You are {teller.names[PLAYER]}."
    others = f" Bots have the other seats, and play goes to the {game.rules.direction}."
    others = others if game.players > 2 else " A bot has the other seat."
    key = [(tag("span.rb-said", basis_mark(basis), words), " ") for basis, words in _KEY.items()]
    return joined(
        [
            tag("div.rb-aim", teller.line(aim)) if aim else None,
            [teller.line(said) for said in narration.outline(game, PLAYER)],
            tag("p.rb-note", you, others * (game.players > 1)),
            tag("p.rb-note", "Open any line to see its source: ", key),
        ]
    )


def account(game: Game, deal: DealAccount, teller: Teller, *, had_a_turn: bool) -> Html:
    """Who won, how it ended, what each seat gained and for what, and what stays on the table."""
    story = narration.story(game, PLAYER)
    own = [told for told in story if deal.start <= told.place < deal.end]
    moves = narration.turns_of(game, range(game.players))
    last_move = max((place for _, place in moves if place < deal.end), default=0)
    closing = [told for told in own if told.place >= last_move and not told.event.transfers]
    closing = closing[-_MOST_CLOSING:]
    if not had_a_turn:
        closing = [told for told in own if told.is_private and told not in closing] + closing
    left = [teller.line(said) for said in narration.left_on_table(game, deal.pools)]
    is_last = game.is_over and deal.number == game.deal
    was_paid = any(told.event.transfers for told in own)
    headline, *of_the_deal = results(game, deal, teller)
    return tag(
        "div.rb-sheet",
        tag("h2", headline),
        (_scores(game.balances, teller), tag("h3", of_the_deal)) if of_the_deal else None,
        _scores(deal.gains, teller) if was_paid else None,
        map(teller.line, narration.after_all(deal, teller.names)),
        None if had_a_turn else tag("p.rb-note", "It ended before you had a move to make."),
        map(teller.entry, closing),
        tag("h3", f"{game.rules.unit.capitalize()}s gained and paid") if was_paid else None,
        [_statement(own, seat, gain, teller) for seat, gain in enumerate(deal.gains) if was_paid],
        (tag("h3", "Left on the table", ", for the next deal" * (not is_last)), left)
        if left
        else None,
        _ending([t for t in story if t.place >= deal.end], teller) if is_last else None,
        None if of_the_deal else _totals(game, deal, teller, is_last),
        tabindex=0,
        role="group",
        aria_label="The account of the deal",
    )


def results(game: Game, deal: DealAccount, teller: Teller) -> list[str]:
    """Who won the game, if this deal ended a longer one, and who won the deal."""
    names = ["you" if seat == PLAYER else name for seat, name in enumerate(teller.names)]
    said = narration.game_result(game, deal, names), narration.deal_result(game, deal, names)
    return [*filter(None, said)]


def _statement(story: Sequence[Told], seat: int, total: int, teller: Teller) -> Html:
    alike: dict[Html, list[Told]] = {}
    for told in story:
        if narration.gain(told.event, seat):
            alike.setdefault(teller.entry(told), []).append(told)
    lines = [_payment(times, seat, teller) for times in alike.values()]
    name = tag("span", teller.names[seat], " (you)" * (seat == PLAYER))
    return tag(
        "details.rb-statement",
        tag("summary", name, tag("b.rb-sum", signed(total))),
        lines or tag("p.rb-note", "Nothing was gained or paid."),
        open="" if seat == PLAYER else None,
    )


def _payment(times: Sequence[Told], seat: int, teller: Teller) -> Html:
    """One line for a payment, however often it was made."""
    text, citation = teller.said(times[0])
    if times[1:]:
        often = f"{len(times)} times" if times[2:] else "twice"
        text = f"{text.removesuffix('.')}, {often}."
    gain = sum(narration.gain(told.event, seat) for told in times)
    return teller.line(Said(text, citation), tag("b.rb-sum", signed(gain)))


def _ending(after: Sequence[Told], teller: Teller) -> Content:
    return (tag("h3", "The end of the game"), map(teller.entry, after)) if after else None


def _totals(game: Game, deal: DealAccount, teller: Teller, is_last: bool) -> Content:
    so_far = zip(*(earlier.gains for earlier in game.accounts[: deal.number]), strict=True)
    totals = tuple(game.balances if is_last else map(sum, so_far))
    if totals == deal.gains:
        return None
    return tag("h3", "In the whole game" if is_last else "So far"), _scores(totals, teller)


def _scores(sums: Sequence[int], teller: Teller) -> Html:
    each = zip(teller.names, sums, strict=True)
    return tag("p.rb-scores", [tag("span", name, " ", tag("b", signed(n))) for name, n in each])
