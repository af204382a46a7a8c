"""One game at a page's table. The player has seat 0, and bots have the others."""

from typing import Any

from rules.games import dumps
from rules.site.live import controls, overlays
from rules.site.live.citations import Teller
from rules.site.live.drawing import Scene, seat_names
from rules.site.live.html_parts import Html, joined
from rules.site.live.overlays import PLAYER
from rules.study.bots import make_bot
from rules.table import AmbiguousMove, DealAccount, Game, Move, narration
from rules.table.events import Account
from rules.table.look import offered_verbs
from rules.table.moves import cards_of
from rules.table.narration import Told

Answer = dict[str, Any]

_LINES = 4  # of what has just happened; the log has the rest


class Sitting:
    """`read` is how many deals' accounts the player has put away."""

    def __init__(self, game: Game, read: int, pictures: str, grounds: dict[str, str]) -> None:
        self.game, self.read, self.pictures = game, read, pictures
        self.teller = Teller(seat_names(game.players, game.rules.direction), grounds)
        self._turns = narration.turns_of(game, [PLAYER])
        self._moves_made = len(game.moves)
        self._logged = 0
        self._last_move: tuple[int, Move] | None = None  # until it has been shown

    @property
    def unread(self) -> DealAccount | None:
        """The account that is being shown. That of the last deal stays."""
        accounts = self.game.accounts
        waiting = accounts[self.read :] or (accounts[-1:] if self.game.is_over else [])
        return waiting[0] if waiting else None

    @property
    def turn(self) -> str:
        if account := self.unread:
            is_last = self.game.is_over and account.number == self.game.deal
            return "over" if is_last else "account"
        return "player" if self.game.current_player == PLAYER else "bot"

    def play(self, move: str) -> None:
        turn = self._moves_made, len(self.game.events)
        try:
            self._play(next((m for m in self.game.legal_moves() if str(m) == move), move))
        except AmbiguousMove as vague:
            if len(vague.candidates) > 1:
                raise
            self._play(vague.candidates[0])
        self._turns.append(turn)

    def let_a_bot_play(self) -> None:
        # Seeded by the position, so that a shared game goes on alike for everyone.
        bot = make_bot("sensible", f"{self.game.seed} {self._moves_made}")
        self._play(bot.move_in(self.game))

    def undo(self) -> None:
        """Take back the player's last move, and all that followed it."""
        if self._turns:
            self._moves_made, _ = self._turns.pop()
            self.drop_half_made_move()
            self.read, self._logged = len(self.game.accounts), 0

    def drop_half_made_move(self) -> None:
        if len(self.game.moves) > self._moves_made:
            self.game = self.game.rewound(self._moves_made)

    def _play(self, move: Move | str) -> None:
        seat = self.game.current_player or 0
        self.game.play(move)
        self._last_move = seat, self.game.moves[-1]
        self._moves_made += 1

    def to_keep(self) -> Answer:
        return {"game": dumps(self.game), "read": self.read, "over": self.game.is_over}

    def go_on(self) -> None:
        """Put away a deal's account. A game that was set to stop there becomes a whole one."""
        if self.turn == "over" and (whole := self._as_whole_game()):
            self.game, self.read, self._logged = whole, self.game.deal, 0
        elif self.turn == "account":
            self.read += 1

    def _as_whole_game(self) -> Game | None:
        """None unless the game stopped after a set number of deals, and could have gone on."""
        if self.game.deals is None:
            return None
        whole = self.game.with_deals(None)
        return whole if whole.deal > self.game.deal else None

    def shown(self) -> Answer:
        """What the page should now show. Of the log, only what it does not have yet."""
        story, turn, account = narration.story(self.game, PLAYER), self.turn, self.unread
        if account:
            story = [told for told in story if told.place < account.end or turn == "over"]
            scene, prompt = self._end_of(account, story)
        else:
            scene, prompt = self._table(story)
        answer = {
            "scene": scene,
            "prompt": prompt,
            "account": self._account(account) if account else "",
            "turn": turn,
            "isNewLog": not self._logged,
            "events": joined(map(self.teller.entry, story[self._logged :])),
            "motion": self._motion(story[self._logged :] if self._logged else []),
            "canUndo": bool(self._turns),
            "keep": self.to_keep(),
        }
        self._logged, self._last_move = len(story), None
        return answer

    def _motion(self, news: list[Told]) -> Answer:
        """For motion.js: who has just moved, between which places, and what was paid."""
        seat, move = self._last_move or (self.game.dealer, None)
        names = dict[Account, str](enumerate(self.teller.names))
        return {
            "by": names[seat],
            "path": getattr(move, "places", ()),
            "paid": [
                [names.get(payer, payer), names.get(payee, payee), amount]
                for told in news
                for payer, payee, amount in told.event.transfers
            ],
        }

    def _account(self, account: DealAccount) -> Html:
        had_a_turn = any(account.start <= place <= account.end for _, place in self._turns)
        return overlays.account(self.game, account, self.teller, had_a_turn=had_a_turn)

    def _end_of(self, account: DealAccount, story: list[Told]) -> tuple[Html, Html]:
        """The table as the deal left it, though the game may have dealt again."""
        is_over = self.turn == "over"
        ended = self.game if is_over else self.game.with_deals(account.number)
        scene = Scene(ended.view(PLAYER), self.pictures, changes=account.gains)
        own = [told for told in story if account.start <= told.place < account.end]
        recent = self.teller.in_play(narration.latest(own, PLAYER, _LINES))
        buttons = [controls.button("Play again", data_do="deal")] if is_over else []
        if not is_over or self._as_whole_game():
            word = narration.deal_word(self.game.rules)
            buttons.insert(0, controls.button(f"Next {word}", data_do="go-on"))
        buttons.append(controls.button("Account", data_do="read"))
        result = overlays.results(self.game, account, self.teller)[0]
        return scene.draw(recent), controls.turn(result, buttons)

    def _table(self, story: list[Told]) -> tuple[Html, Html]:
        game, view = self.game, self.game.view(PLAYER)
        dealt = game.accounts[-1].end if game.deal > 1 else 0
        since = max(dealt, self._turns[-1][1] if self._turns else 0)
        recent = [told for told in story if told.place >= since]
        scene = Scene(view, self.pictures, game.current_player)
        scene.changes = [
            sum(narration.gain(told.event, seat) for told in recent) for seat in range(game.players)
        ]
        if len(recent) < _LINES:
            recent = [told for told in story if told.place >= dealt][-_LINES:]
        recent = narration.latest(recent, PLAYER, _LINES)
        if game.current_player != PLAYER:
            prompt = controls.turn(f"{self.teller.names[game.current_player or 0]} is to play.")
            return scene.draw(self.teller.in_play(recent)), prompt
        scene.picks_several = controls.picks_several(view)
        scene.picks_from_hand = True
        scene.picks_from_table = any(verb.takes == "capture" for verb in offered_verbs(view))
        scene.presses_places = any("place" in verb.takes for verb in offered_verbs(view))
        # Cards that are chosen for a meld or a discard are never dimmed.
        legal = {card for move in view.legal_moves for card in cards_of(move)}
        if legal and (scene.picks_from_table or not scene.picks_several):
            scene.dimmed = set(view.hand) - legal
        prompt = controls.controls(view, game.rules.look().prompt(view))
        return scene.draw(self.teller.in_play(recent)), prompt
