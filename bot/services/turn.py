"""A turn is one press that the gate has let through. It decides what is played and saved."""

from dataclasses import replace

from bot.errors import Stale
from bot.model.choice import Choice, FromStock, line_of, tapped_choice
from bot.model.game import Game
from bot.model.request import Request
from bot.model.scene import Event, Note, Scene, note_of, skip_note, with_forced_steps
from bot.model.terms import Aids, Peak, Preference, Status
from bot.services import lifecycle
from bot.services.limits import MAX_MOVES
from bot.storage import history, members, pars, spectators, standings, strikes
from bot.storage.database import Database, Transaction, Write
from engine import assists
from engine.forced import forced_line
from engine.moves import DRAW, Line, Pile
from engine.play import IllegalMove, apply_line, count_plays
from engine.position import Position
from render.marks import Mark, MarkKind, made


class Turn:
    def __init__(self, database: Database, game: Game, request: Request) -> None:
        self._database, self._request = database, request
        self._stored = self._game = game

    async def tap(self, pile: Pile) -> Game:
        game = self._game
        try:
            choice = tapped_choice(game.rules, game.seen, pile, game.scene.advice)
        except IllegalMove:
            return await self._refuse(Note(Event.STRANDED, pile=pile), pile)
        return await self.play(choice)

    async def play(self, choice: Choice) -> Game:
        game = self._game
        if isinstance(choice, FromStock):
            if (line := line_of(game.rules, game.seen, choice)) is None:
                return await self._refuse(Note(Event.OUT_OF_REACH, choice.facts))
        elif game.rules.why_illegal(game.position, choice):
            return await self._refuse(Note(Event.ILLEGAL, tried=choice), choice.source)
        else:
            line = assists.pressed(game.rules, game.position, choice)
        return await self._click(line, note_of(game.rules, game.position, line), choice)

    async def take_suggestion(self, choice: Choice) -> Game:
        game = self._game
        if choice not in (each.move for each in await spectators.suggestions(self._database, game)):
            return await self._refuse(Note(Event.NOT_SUGGESTED))
        if line_of(game.rules, game.seen, choice):
            self._game = lifecycle.aided(game, Aids(suggestions=1))
        return await self.play(choice)

    async def skip(self) -> Game:
        rules, position = self._game.rules, self._game.position
        if rules.folds_draws or not (rules.draw and rules.can_draw(position)):
            return await self.play(DRAW)
        line = rules.skip(position)
        return await self._click(line, skip_note(rules, position, len(line)), DRAW)

    async def finish(self) -> Game:
        if line := self._game.rules.finishing_line(self._game.position):
            return await self._click(line, Note(Event.FINISHED))
        return await self._refuse(Note(Event.CANNOT_FINISH))

    async def start_autoplay(self) -> Game:
        """Tables that an earlier release posted may still have an Autoplay button."""
        self._game = game = replace(
            self._game, preferences=self._game.preferences | Preference.AUTOPLAY
        )
        await members.set_preferences(self._database, game.player_id, game.preferences)
        if self._forced(game.position):
            return await self._click((), Note(Event.AUTOPLAY_ON))
        return await self._refuse(Note(Event.AUTOPLAY_ON))

    async def undo(self) -> Game:
        game = self._game
        if not game.depth:
            return await self._refuse(Note(Event.NOTHING_TO_UNDO))
        step, note = await self._step(game.depth - 1)
        undone = lifecycle.taken_back(game, self._request, step.before, presses=1)
        undone = replace(undone, scene=Scene(note._replace(undone=True)))
        return await self._save(undone, lambda to: self._credit(to, 0), None)

    async def redo(self) -> Game:
        if not self._game.redos:
            return await self._refuse(Note(Event.NOTHING_TO_REDO))
        step, note = await self._step(self._game.depth)
        return await self._advance(step.line, note._replace(redone=True))

    async def _step(self, depth: int) -> tuple[history.Step, Note]:
        if (step := await history.step_at(self._database, self._game, depth)) is None:
            raise Stale
        note = step.note or note_of(self._game.rules, step.before, step.line)
        return step, note._replace(redone=False)

    async def _refuse(self, note: Note, pile: Pile | None = None) -> Game:
        """Show a note. The revision stays, so no button goes stale, and so does Go back."""
        game = self._game
        marks = (Mark(MarkKind.REFUSED, pile),) if pile and pile in game.rules.piles else ()
        shown = replace(game, scene=game.scene.replaced_by(note, marks))
        return await lifecycle.commit(self._database, self._stored, shown)

    def _forced(self, position: Position) -> Line:
        """Return the steps that play themselves after a press. One Undo takes back them all."""
        autoplays = Preference.AUTOPLAY in self._game.preferences
        return forced_line(self._game.rules, position) if autoplays else ()

    async def _click(self, line: Line, note: Note, choice: Choice | None = None) -> Game:
        rules = self._game.rules
        position = apply_line(rules, self._game.position, line)
        forced = self._forced(position)
        note = with_forced_steps(note, rules, position, forced)
        return await self._advance(line + forced, note, choice)

    async def _advance(self, line: Line, note: Note, choice: Choice | None = None) -> Game:
        game, rules, request = self._game, self._game.rules, self._request
        if game.moves >= MAX_MOVES:
            return await self._refuse(Note(Event.MOVE_LIMIT, number=MAX_MOVES))
        position = apply_line(rules, game.position, line)
        marks = () if position.won else made(rules, line[-1])
        after = lifecycle.moved_on(game, self._request)
        after = _scored(
            replace(
                after,
                position=position,
                depth=game.depth + 1,
                redos=game.redos - 1 if note.redone else 0,
                moves=game.moves + len(line),
                plays=None if game.plays is None else game.plays + count_plays(rules, line),
                started_at=_clock_start(game, after.updated_at),
                scene=Scene(note, marks),
            )
        )

        async def write(transaction: Transaction) -> None:
            if game.redos and not note.redone:
                await history.cut(transaction, game.id, game.depth)
            await history.push(transaction, game, line, note, after.updated_at)
            if position.won:
                await history.fold(transaction, game.id)
                await pars.lower(transaction, after)
            # An admin may have struck the game since it was loaded.
            scores = after.peak != game.peak and after.is_ranked and not game.departed
            if scores and not await strikes.is_struck(transaction, game.id):
                await standings.enter(transaction, after)
                if position.won:
                    await standings.note_place(transaction, after)
            if game.departed and not request.live:  # A page does not prove that they are back.
                await strikes.set_departed(
                    transaction, request.guild_id, request.user_id, request.at, False
                )
            await self._credit(transaction, len(line))

        return await self._save(after, write, choice)

    async def _save(self, after: Game, write: Write, choice: Choice | None) -> Game:
        return await lifecycle.commit(self._database, self._stored, after, write, played=choice)

    async def _credit(self, transaction: Transaction, moves: int) -> None:
        if self._request.user_id != self._game.player_id:
            await spectators.credit(transaction, self._game.id, self._request.user_id, moves)
            await members.remember_name(transaction, self._request)


def _scored(game: Game) -> Game:
    now, home = game.updated_at, game.position.cards_home
    if home > game.peak.cards and game.scores_at(now):
        time = now - (game.started_at or now)
        game = replace(game, peak=Peak(home, game.moves, time, now, game.plays or 0))
    return replace(game, status=Status.WON, ended_at=now, redos=0) if game.position.won else game


def _clock_start(game: Game, now: int) -> int:
    """A clock that ran from the deal starts afresh if the whole contest went by with no move."""
    slept_through = not game.moves and 0 < game.sealed_until <= now
    return now if slept_through else game.started_at or now
