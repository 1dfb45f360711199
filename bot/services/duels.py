"""Duels: sending a challenge, answering it, and deciding it."""

from dataclasses import replace

from bot.errors import Refusal
from bot.model import kinds
from bot.model.changes import Topic
from bot.model.clock import new_id
from bot.model.counting import in_order
from bot.model.duels import DUEL_TIME, Answer, Duel, DuelView, Phase
from bot.model.game import Game
from bot.model.preferences import Preference
from bot.model.request import Request
from bot.services.deal_pool import DealPool
from bot.services.lifecycle import fresh_game, store_new_game
from bot.storage import duels, games, names, players
from bot.storage.database import Database, Reader
from engine.message import _
from engine.variant import Variant

MAX_A_DAY, MAX_UNANSWERED = 10, 3


class Duels:
    def __init__(self, database: Database, pool: DealPool) -> None:
        self._database, self._pool = database, pool

    async def challenge(self, request: Request, rules: Variant, rival_id: int | None) -> DuelView:
        """With no rival, the first member to accept takes it."""
        if rival_id == request.user_id:
            raise Refusal(_("You can't duel yourself. Leave `player` out, and anyone can accept."))
        await _require_may_challenge(self._database, request, rival_id)
        deal = await self._pool.demand(rules)
        duel = Duel(
            id=new_id(request.at),
            guild_id=request.guild_id or 0,
            channel_id=request.channel_id,
            message_id=None,
            answer=Answer.AWAITED if rival_id else Answer.OPEN,
            deadline=request.at + DUEL_TIME,
            rules=rules,
            challenger_id=request.user_id,
            rival_id=rival_id,
        )
        async with self._database.transaction() as transaction:
            # Writing the name also queues this member's challenges, so that none slips the limit.
            await names.remember(transaction, request)
            await _require_may_challenge(transaction, request, rival_id)
            await duels.insert(transaction, duel, deal)
        return await self.view(duel.id, request.at)

    async def rematch_of(self, duel_id: int, request: Request) -> tuple[Variant, int]:
        """Its game, and whom this member would challenge."""
        duel = _found(await duels.load(self._database, duel_id))
        others = [user_id for user_id in duel.duellists if user_id != request.user_id]
        if len(duel.duellists) != 2 or len(others) != 1:
            raise Refusal(
                _("Only its two players can call a rematch. `/solitaire duel` starts your own.")
            )
        return duel.rules, others[0]

    async def awaiting(self, request: Request, challenger_id: int, rules: Variant) -> Duel | None:
        """That member's unanswered challenge to this one, to that game and in this channel."""
        wanted = challenger_id, rules, request.channel_id, Answer.AWAITED
        for duel in await duels.running_for(self._database, request.user_id, request.at):
            terms = duel.challenger_id, duel.rules, duel.channel_id, duel.answer
            if terms == wanted and duel.message_id:
                return duel
        return None

    async def play(self, duel_id: int, request: Request) -> Game:
        """The member's game, begun now or as they left it. A rival who begins has accepted."""
        async with self._database.transaction() as transaction:
            duel = _found(await duels.lock(transaction, duel_id))
            if game := await games.contest_game(transaction, duel_id, request.user_id):
                return game
            if duel.phase(await players.results_in(transaction, duel_id), request.at) in _OVER:
                raise Refusal(_("This duel is over. `/solitaire duel` starts another."))
            if request.user_id != duel.challenger_id:
                if duel.rival_id not in (None, request.user_id):
                    raise _not_theirs()
                accepted = duel._replace(answer=Answer.ACCEPTED, rival_id=request.user_id)
                await duels.save_answer(transaction, accepted)
            deal = await duels.deal_of(transaction, duel)
            game = fresh_game(request, duel.rules, deal, kinds.DUEL, duel_id)
            await names.remember(transaction, request)
            transaction.announce(Topic.CONTEST, duel_id)
            return await store_new_game(
                transaction, replace(game, sealed_until=duel.deadline), deal
            )

    async def call_off(self, duel_id: int, request: Request) -> DuelView:
        """The rival declines, or the challenger withdraws before seeing the deal."""
        async with self._database.transaction() as transaction:
            duel = _found(await duels.lock(transaction, duel_id))
            if request.user_id not in duel.duellists:
                raise _not_theirs()
            has_begun = await games.contest_game(transaction, duel_id, request.user_id)
            if has_begun or duel.phase((), request.at) is not Phase.UNANSWERED:
                raise Refusal(_("It is too late to call this duel off."))
            answer = Answer.DECLINED if request.user_id == duel.rival_id else Answer.WITHDRAWN
            await duels.save_answer(transaction, duel._replace(answer=answer))
            await games.unseal(transaction, duel_id, request.at)
        return await self.view(duel_id, request.at)

    async def view(self, duel_id: int, now: int) -> DuelView:
        database = self._database
        duel = _found(await duels.load(database, duel_id))
        results = await players.results_in(database, duel_id)
        view = DuelView(
            duel,
            duel.phase(results, now),
            playing=[result.player_id for result in results if not result.ended_at],
            finished=[result.player_id for result in results if result.ended_at],
            names=await names.of(database, duel.guild_id, duel.duellists),
        )
        if view.phase is not Phase.DECIDED:
            return view
        winners = [
            each.winner(await players.results_in(database, each.id), now)
            for each in await duels.between(database, duel)
        ]
        score = winners.count(duel.challenger_id), winners.count(duel.rival_id)
        return view._replace(results=in_order(results), score=score)

    async def games_of(self, view: DuelView) -> list[Game]:
        """The winner's first. Empty until the duel is decided."""
        decided = view.phase is Phase.DECIDED
        return await games.contest_games(self._database, view.duel.id) if decided else []

    async def note_message(self, duel_id: int, message_id: int) -> None:
        async with self._database.transaction() as transaction:
            await duels.note_message(transaction, duel_id, message_id)

    async def unsettled(self) -> list[Duel]:
        return await duels.unsettled(self._database)

    async def is_duel(self, contest_id: int) -> bool:
        return await duels.load(self._database, contest_id) is not None

    async def is_shown(self, view: DuelView) -> bool:
        return await duels.shown(self._database, view.duel.id) == view.progress

    async def note_shown(self, view: DuelView, now: int) -> None:
        """It is settled only if nothing was struck or deleted while it was being shown."""
        settled = view.is_over and (await self.view(view.duel.id, now)).progress == view.progress
        async with self._database.transaction() as transaction:
            await duels.note_shown(transaction, view.duel.id, view.progress, settled)


_OVER = (Phase.DECIDED, Phase.VOID)


async def _require_may_challenge(reader: Reader, request: Request, rival_id: int | None) -> None:
    if rival_id and Preference.NO_DUELS in await players.settings_of(reader, rival_id):
        raise Refusal(_("That member has turned duels off."))
    recent = await duels.running_for(reader, request.user_id, request.at)
    sent = [duel for duel in recent if duel.challenger_id == request.user_id]
    if len(sent) >= MAX_A_DAY:
        raise Refusal(_("You can send {most} challenges a day. Try again later.", most=MAX_A_DAY))
    shown = [duel for duel in recent if not duel.is_lost(request.at)]
    waiting = [duel for duel in shown if duel.answer in (Answer.OPEN, Answer.AWAITED)]
    if sum(duel in sent for duel in waiting) >= MAX_UNANSWERED:
        raise Refusal(
            _("You have {most} challenges waiting for an answer already.", most=MAX_UNANSWERED)
        )
    with_rival = [duel for duel in shown if rival_id in duel.duellists]
    if any(duel.answer is Answer.AWAITED for duel in with_rival):
        raise Refusal(_("A challenge between you two is waiting for an answer already."))
    if any(duel in sent and duel.answer is not Answer.ACCEPTED for duel in with_rival):
        raise Refusal(_("Your last challenge to them was called off. Try again tomorrow."))


def _found(duel: Duel | None) -> Duel:
    if duel is None:
        raise Refusal(_("That duel is no longer stored. `/solitaire duel` starts another."))
    return duel


def _not_theirs() -> Refusal:
    return Refusal(_("This duel is between two others. `/solitaire duel` starts your own."))
