"""At the live table, a pass says who someone is, and the gate says what they may do."""

from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from secrets import token_urlsafe
from typing import TypeAlias

from bot.errors import Refusal
from bot.model.career import Bests
from bot.model.clock import MINUTE, SECOND
from bot.model.game import Game
from bot.model.request import GameRef, Pass, Ref, Request
from bot.model.view import GameFacts
from bot.services import gate
from bot.services.access import Access, Sight, Unanswered
from bot.services.contest import Contests
from bot.services.dealer import Dealer
from bot.services.gate import Needs
from bot.services.limits import Allowance
from bot.storage import games, history, passes, results, table_posts
from bot.storage.database import Database, Writer
from engine.message import _
from engine.play import positions_along
from engine.position import Seen
from engine.variant import Variant

PrivateDeal: TypeAlias = Callable[[Request], Awaitable[Game]]

LINK_LIFE = 5 * MINUTE
PLAYER_SESSION_LIFE = 12 * 60 * MINUTE
VISITOR_SESSION_LIFE = 2 * 60 * MINUTE
PRESENCE_LIFE = 75 * SECOND


class Live:
    def __init__(self, database: Database, dealer: Dealer, contests: Contests) -> None:
        self._database, self._dealer, self._contests = database, dealer, contests
        self._passes = Allowance(30, 5 * MINUTE, _("links"))
        self.access = Access()

    async def admit(self, game: GameRef, request: Request) -> Game:
        return await gate.admit(self._database, request._replace(live=True), game, Needs.SIGHT)

    async def check_access(
        self, game: GameFacts, request: Request, *, may_ask: bool = True
    ) -> None:
        """A visitor who has lost the channel is refused, and a player plays on out of its sight.

        Raise `Unanswered` for a visitor, if Discord has not said lately.
        """
        if request.user_id != game.player_id:
            if await self.access.lately(request, may_ask=may_ask) not in (Sight.SEES, Sight.MUTED):
                raise Refusal(_("This table is in a channel that you or I can no longer see."))
        elif game.shown_in:
            there = request._replace(guild_id=game.shown_in, channel_id=game.channel_id)
            with suppress(Unanswered):
                if await self.access.lately(there, may_ask=may_ask) in (Sight.SHUT_OUT, Sight.LEFT):
                    async with self._database.transaction() as transaction:
                        await table_posts.withdraw_from(transaction, game.id, game.channel_id)

    async def is_seated(self, game: Game, request: Request) -> bool:
        return await gate.may_move(self._database, game, request)

    async def issue_link(self, game: GameRef, request: Request, locale: str) -> str:
        admitted = await self.admit(game, request)
        self._passes.spend(request)
        return await _issue(self._database, admitted, request, locale, is_link=True)

    async def open_link(self, secret: str, now: int) -> str:
        """Use up a link, for a session's secret."""
        async with self._database.transaction() as transaction:
            if link := await passes.take_link(transaction, _digest(secret), now):
                game = await gate.load(transaction, link.game_id)
                return await _issue(transaction, game, link.request(now), link.locale)
        raise Refusal(
            _("This link has been used, has expired or is not whole. Press Live table for another.")
        )

    async def note_launch(self, instance_id: str, game: GameRef, request: Request) -> None:
        expiry = request.at + PLAYER_SESSION_LIFE
        await passes.note_launch(self._database, instance_id, request.user_id, game.id, expiry)

    async def join_activity(self, instance_id: str, request: Request, locale: str) -> str:
        """Open a session at the instance's table or, if none may be shown, at the member's own."""
        self._passes.spend(request)
        database, user_id = self._database, request.user_id
        launched = await passes.launched_games(database, instance_id, user_id, request.at)
        own = [game.id for game in await games.open_games(database, user_id)]
        for game_id in (*launched, *own):
            with suppress(Refusal):
                game = await self.admit(Ref(game_id), request)
                if not launched:
                    await self.note_launch(instance_id, game, request)
                return await _issue(database, game, request, locale)
        raise Refusal(_("There is no table for you here. `/solitaire new` deals you one."))

    async def session(self, secret: str, now: int) -> Pass:
        if found := await passes.session(self._database, _digest(secret), now):
            return found
        raise Refusal(_("To open a game here, press Live table under it in Discord."))

    async def is_valid(self, admitted: Pass, now: int) -> bool:
        """It is false once it has expired, or its holder has deleted their data."""
        return await passes.session(self._database, admitted.digest, now) is not None

    async def sessions_at(self, game_id: int, now: int) -> list[Pass]:
        return await passes.sessions_at(self._database, game_id, now)

    async def call_roll(
        self, game_id: int, here: Collection[str], gone: Collection[str], now: int
    ) -> None:
        """Tell every process which of a game's sessions this one is serving."""
        until = dict.fromkeys(gone, 0) | dict.fromkeys(here, now + PRESENCE_LIFE)
        async with self._database.transaction() as transaction:
            await passes.set_presence(transaction, game_id, until)

    async def next_game(
        self, old: GameRef, request: Request, wanted: Variant | PrivateDeal, *, public: bool
    ) -> Game:
        """Deal a variant, or let a contest deal. It is public only where they may post."""
        before = await gate.admit(self._database, request, old, Needs.OWNER)
        # Making room may finish another game, which should not rank as played live for that.
        request = request._replace(live=False)
        sight = await self.access.now(request)
        if sight is Sight.LEFT:  # Nor may the game count on that server's boards.
            request = request._replace(guild_id=None)
        if isinstance(wanted, Variant):
            private = not public or sight is not Sight.SEES
            game = await self._dealer.new_game(request, wanted, private=private)
        else:
            game = await wanted(request)
        async with self._database.transaction() as transaction:
            post = game.post._replace(guild_id=game.guild_id or 0)
            await table_posts.ask_for_message(transaction, post)
            await passes.lead_on(transaction, before.id, game)
        return game

    async def best_time(self, game: Game) -> int | None:
        """Return a contest's time to beat, or else the player's own best at the live table."""
        if game.kind.is_contest:
            return await self._contests.of(game).time_to_beat(game)
        wins = await results.ranked_wins_of(self._database, game.player_id, game.rules)
        return Bests.of(wins).live_time

    async def positions_within(self, game: Game) -> list[Seen]:
        """Return what the player would have seen between the moves of the last press."""
        if (step := await history.step_at(self._database, game, game.depth - 1)) is None:
            return []
        _start, *along = positions_along(game.rules, step.before, step.line[:-1])
        return [replace(game, position=position).seen for position in along]


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


async def _issue(
    writer: Writer, game: Game, request: Request, locale: str, *, is_link: bool = False
) -> str:
    secret = token_urlsafe(24)
    session = PLAYER_SESSION_LIFE if request.user_id == game.player_id else VISITOR_SESSION_LIFE
    expires_at = request.at + (LINK_LIFE if is_link else session)
    issued = Pass(_digest(secret), game.id, request, locale, expires_at)
    await passes.insert(writer, issued, is_link=is_link)
    return secret
