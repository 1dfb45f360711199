"""This is a game as it is saved, hidden cards and all. Front ends show a `GameView` instead."""

from dataclasses import dataclass, fields
from functools import cached_property

from bot.model.posts import TABLE, Post
from bot.model.view import GameFacts, GameView
from engine.position import Position, Seen, seen_by_player
from engine.puzzles.judge import face_up

_FACTS = [field.name for field in fields(GameFacts)]


@dataclass(frozen=True, kw_only=True)
class Game(GameFacts):
    position: Position
    code: str | None = None

    @cached_property
    def seen(self) -> Seen:
        return (face_up if self.kind.face_up else seen_by_player)(self.position)

    @property
    def post(self) -> Post:
        place = self.shown_in or 0, self.channel_id, self.message_id
        return Post(TABLE, self.id, *place, about=self.revision)


def view_of(game: Game, now: int) -> GameView:
    sealed = game.is_sealed(now)
    return GameView(
        **{name: getattr(game, name) for name in _FACTS},
        seen=game.seen,
        counts_as=game.counts_at(now),
        sealed=sealed,
        code=None if game.is_open or sealed else game.code,
    )
