"""Playing a game. Each method commits before it returns the game to be shown."""

from dataclasses import replace

from bot.errors import Refusal, Stale
from bot.game import Game, Peak, Request, Scene, Seats, Setting, Status
from bot.services.dealer import give_up
from bot.services.limits import MAX_MOVES
from bot.storage import audience, games, history, standings
from bot.storage.database import Database, Transaction
from engine import assists
from engine.cards import label
from engine.moves import DRAW, Line, Move, Pile
from engine.play import IllegalMove, apply, apply_line
from engine.position import has_pile
from engine.words import counted, describe_move
from render.marks import Mark, MarkKind
from render.table import made


class Play:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, game_id: int) -> Game:
        if game := await games.load(self._database, game_id):
            return game
        raise Refusal("That game is no longer stored. `/solitaire new` deals another.")

    async def tap(self, game: Game, request: Request, pile: Pile) -> Game:
        try:
            move = assists.tap(game.rules, game.seen, pile)
        except IllegalMove as reason:
            return await self._refuse(game, pile, reason)
        return await self.move(game, request, move)

    async def move(self, game: Game, request: Request, move: Move) -> Game:
        try:
            apply(game.rules, game.position, move)
        except IllegalMove as reason:
            return await self._refuse(game, move.source, reason)
        note = _describe_draw(game) if move == DRAW else describe_move(game.rules, game.seen, move)
        return await self._play(game, request, (move,), note)

    async def skip(self, game: Game, request: Request) -> Game:
        line = assists.skip(game.rules, game.position)
        if len(line) == 1:
            return await self.move(game, request, DRAW)
        return await self._play(game, request, line, f"Skipped {counted(len(line), 'draw')}")

    async def finish(self, game: Game, request: Request) -> Game:
        if line := assists.finishing_line(game.rules, game.position):
            return await self._play(game, request, line, "Finished")
        return await self.show(game, Scene("This game can't finish by itself yet."))

    async def undo(self, game: Game, request: Request) -> Game:
        if not game.depth:
            return await self.show(game, Scene("Nothing to undo: this is the deal."))
        if (step := await history.step(self._database, game, game.depth - 1)) is None:
            raise Stale
        position, line = step
        what = "the draw" if line[0] == DRAW else describe_move(game.rules, position, line[0])
        undone = replace(
            moved_on(game, request),
            position=position,
            depth=game.depth - 1,
            scene=Scene(f"Undid {what}"),
        )

        async def write(transaction: Transaction) -> None:
            await games.save(transaction, undone, game.revision)
            await history.cut(transaction, game.id, undone.depth)
            if _is_guest(game, request):
                await audience.credit(transaction, game.id, request.user_id, 0)

        await self._database.commit(write)
        return undone

    async def give_up(self, game: Game, request: Request) -> Game:
        async with self._database.transaction() as transaction:
            return await give_up(transaction, game, request.at)

    async def show(self, game: Game, scene: Scene) -> Game:
        """Change what the table shows. The revision stays, so no button goes stale."""
        shown = replace(game, scene=scene)
        await self._database.commit(lambda to: games.save(to, shown, game.revision))
        return shown

    async def note_message(self, game: Game, channel_id: int, message_id: int) -> None:
        async with self._database.transaction() as transaction:
            await games.note_message(transaction, game.id, channel_id, message_id)

    async def _refuse(self, game: Game, pile: Pile, reason: IllegalMove) -> Game:
        marks = (Mark(MarkKind.REFUSED, pile),) if has_pile(game.rules, pile) else ()
        return await self.show(game, Scene(str(reason), marks))

    async def _play(self, game: Game, request: Request, line: Line, note: str) -> Game:
        if game.moves >= MAX_MOVES:
            limit = f"A game can have {MAX_MOVES:,} moves at most. More → Give up ends this one."
            return await self.show(game, Scene(limit))
        rules = game.rules
        position = apply_line(rules, game.position, line)
        if Setting.AUTOPLAY in game.settings and (sent := assists.autoplay(rules, position)):
            position = apply_line(rules, position, sent)
            note += f", and {counted(len(sent), 'card')} went home"
            line += sent
        after = moved_on(game, request)
        after = replace(
            after,
            position=position,
            depth=game.depth + 1,
            moves=game.moves + len(line),
            started_at=game.started_at or after.updated_at,
            scene=Scene(note, () if position.won else made(rules, line[-1])),
        )
        after = _scored(after)

        async def write(transaction: Transaction) -> None:
            await games.save(transaction, after, game.revision)
            await history.push(transaction, game, line)
            if position.won:
                await history.close(transaction, game.id)
            if after.peak != game.peak and after.ranked:
                await standings.enter(transaction, [after])
            if _is_guest(game, request):
                await audience.credit(transaction, game.id, request.user_id, len(line))

        await self._database.commit(write)
        return after


def moved_on(game: Game, request: Request) -> Game:
    """The game at its next revision, which leaves the old buttons stale and the old votes void."""
    return replace(
        game,
        revision=game.revision + 1,
        updated_at=max(request.at, game.updated_at),  # Interactions can arrive out of order.
        mover_id=request.user_id if game.seats is not Seats.NOBODY else None,
        votes=0,
    )


def _scored(game: Game) -> Game:
    now, home = game.updated_at, game.position.cards_home
    if home > game.peak.cards and game.counts(now):
        game = replace(game, peak=Peak(home, game.moves, now - (game.started_at or now), now))
    return replace(game, status=Status.WON, ended_at=now) if game.position.won else game


def _is_guest(game: Game, request: Request) -> bool:
    return request.user_id != game.player_id


def _describe_draw(game: Game) -> str:
    stock = game.position.stock
    if not stock:
        return "Turned the waste over"
    if not game.rules.draw:
        return "Dealt a card to each column"
    return f"Drew {label(stock[: game.rules.draw][-1])}"
