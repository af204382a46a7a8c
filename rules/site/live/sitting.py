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
        self.game.play(move)
        self._moves_made += 1

    def to_keep(self) -> Answer:
        return {"game": dumps(self.game), "read": self.read, "over": self.game.is_over}

    def shown(self) -> Answer:
        """What the page should now show. Of the log, only what it does not have yet."""
        story, turn, account = narration.story(self.game, PLAYER), self.turn, self.unread
        if account:
            story = [told for told in story if told.place < account.end or turn == "over"]
            scene, prompt = self._account(account)
        else:
            scene, prompt = self._table(story)
        answer = {
            "scene": scene,
            "prompt": prompt,
            "turn": turn,
            "isNewLog": not self._logged,
            "events": joined(map(self.teller.entry, story[self._logged :])),
            "canUndo": bool(self._turns),
            "keep": self.to_keep(),
        }
        self._logged = len(story)
        return answer

    def _account(self, account: DealAccount) -> tuple[Html, Html]:
        had_a_turn = any(account.start <= place <= account.end for _, place in self._turns)
        sheet = overlays.account(self.game, account, self.teller, had_a_turn=had_a_turn)
        if self.turn == "over":
            prompt, label, action = "The game is over.", "Play again", "deal"
        else:
            word = narration.deal_word(self.game.rules)
            prompt, label, action = f"The {word} is over.", f"Next {word}", "go-on"
        return sheet, controls.turn(prompt, controls.button(label, data_do=action))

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
            return scene.draw(self.teller.recent(recent)), prompt
        scene.picks_several = controls.picks_several(view)
        scene.picks_from_hand = True
        scene.picks_from_table = any(verb.takes == "capture" for verb in offered_verbs(view))
        scene.presses_places = any("place" in verb.takes for verb in offered_verbs(view))
        # Only cards that are played at a touch are dimmed when they may not be.
        legal = {card for move in view.legal_moves for card in cards_of(move)}
        if legal and not scene.picks_several:
            scene.dimmed = set(view.hand) - legal
        prompt = controls.controls(view, narration.question(game, PLAYER))
        return scene.draw(self.teller.recent(recent)), prompt
