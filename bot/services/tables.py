"""Everything that a table's message shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.game import Game, Panel, Practice, Scene, Setting, Status
from bot.services.studio import Studio
from bot.storage import audience, players, standings
from bot.storage.audience import Crewmate, Suggestion
from bot.storage.database import Database
from bot.storage.standings import Board, Measure, Period
from engine.assists import finishing_line, ranked_moves
from engine.hint import hint
from engine.moves import Move
from engine.position import Seen
from engine.progress import is_stuck, plainly_progresses
from engine.rules import Rules
from engine.words import counted, describe_move, duration
from render.table import Frame, proposed

_is_stuck = lru_cache(maxsize=256)(is_stuck)
"""Proving a game stuck can be slow, and a stuck table is redrawn often."""


class Prospects(NamedTuple):
    moves: Sequence[tuple[Move, bool]] = ()
    """Every legal move, best first, each with whether it is useful."""
    stuck: bool = False
    can_finish: bool = False


class Honours(NamedTuple):
    best_time: bool
    fewest_moves: bool
    place: int | None
    """The player's place on the server's all-time board of times."""


@dataclass(frozen=True)
class Table:
    game: Game
    prospects: Prospects
    png: bytes | None
    suggestions: Sequence[Suggestion]
    crew: Sequence[Crewmate]
    honours: Honours | None


class Tables:
    def __init__(self, database: Database, studio: Studio) -> None:
        self._database, self._studio = database, studio

    async def lay(self, game: Game) -> Table:
        rules, seen, png = game.rules, game.seen, None
        prospects = await self._assess(rules, seen) if game.is_open else Prospects()
        if Setting.TEXT_MODE not in game.settings:
            four_colour = Setting.FOUR_COLOUR in game.settings
            frame = Frame(rules, seen, game.scene.marks, _banner(game, prospects), four_colour)
            png = await self._studio.png(frame)
        voted = game.is_open and game.votes and game.takes_suggestions
        crewed = game.scene.panel is Panel.CO_OP or (
            game.practice is Practice.CO_OP and not game.is_open
        )
        return Table(
            game,
            prospects,
            png,
            suggestions=await audience.suggestions(self._database, game) if voted else (),
            crew=await audience.crew_of(self._database, game.id) if crewed else (),
            honours=await self._honours(game)
            if game.status is Status.WON and game.ranked
            else None,
        )

    async def hint(self, game: Game) -> Scene:
        seen = game.seen
        if move := await self._studio.off_loop(lambda: hint(game.rules, seen)):
            return Scene(f"Hint: {describe_move(game.rules, seen, move)}", proposed(move))
        return Scene(
            "No hint: nothing obvious helps. The menu lists every move, and there is Undo."
        )

    async def _assess(self, rules: Rules, seen: Seen) -> Prospects:
        stuck = not plainly_progresses(rules, seen) and await self._studio.off_loop(
            lambda: _is_stuck(rules, seen)
        )
        return Prospects(ranked_moves(rules, seen), stuck, finishing_line(rules, seen) is not None)

    async def _honours(self, game: Game) -> Honours:
        time, moves = await players.bests_before(self._database, game)
        standing = None
        if game.guild_id is not None:
            board = Board(game.guild_id, game.season, game.rules, Measure.TIME, Period.ALL, 0)
            standing = await standings.standing_of(self._database, board, game.player_id)
        return Honours(
            best_time=time is None or game.time < time,
            fewest_moves=moves is None or game.moves < moves,
            place=standing.place if standing else None,
        )


def _banner(game: Game, prospects: Prospects) -> tuple[str, str] | None:
    if game.status is Status.WON:
        return "You won!", f"{duration(game.time)} · {counted(game.moves, 'move')}"
    if game.status is Status.GIVEN_UP:
        return "Game over", f"{game.position.cards_home} of {game.rules.size} cards home"
    if prospects.stuck:
        return "No moves left", "Undo, or start a new game"
    return ("All cards are showing", "Press Finish for me") if prospects.can_finish else None
