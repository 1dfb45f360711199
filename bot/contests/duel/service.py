"""This service sends an invitation to a duel, takes its answer, and decides the duel."""

from dataclasses import replace

from bot.contests.duel import store
from bot.contests.duel.model import (
    ACCEPTANCE_NOTICE,
    DUEL,
    DUEL_POST,
    DUEL_TIME,
    Answer,
    Duel,
    DuelView,
    Phase,
    winner_of,
)
from bot.contests.match.service import Matches, add_answer
from bot.errors import Refusal
from bot.model.clock import new_id
from bot.model.counting import in_order
from bot.model.game import Game
from bot.model.orders import Order
from bot.model.posts import Post
from bot.model.request import Request
from bot.model.terms import Preference
from bot.services.lifecycle import store_new_game, with_arrival
from bot.storage import games, members, posts, results
from bot.storage.database import Reader, Transaction
from engine.message import _
from engine.variant import Variant

MAX_A_DAY, MAX_UNANSWERED = 10, 3


class InvitationWaits(Refusal):
    """An earlier invitation must be answered first."""


class Duels(Matches[Duel]):
    kinds, post_kind, rows = (DUEL,), DUEL_POST, store.DUELS
    gone = _("That duel is no longer stored. `/solitaire duel` starts another.")

    async def invite(self, request: Request, rules: Variant, rival_id: int | None) -> Duel:
        """With no rival, the first member to accept takes it."""
        if rival_id == request.user_id:
            raise Refusal(_("You can't duel yourself. Leave `player` out, and anyone can accept."))
        try:
            await _require_may_invite(self._database, request, rival_id)
        except InvitationWaits:  # One that stands in the way may have lost its message.
            async with self._database.transaction() as transaction:
                for duel in await store.running_for(transaction, request):
                    await posts.outdate_about(transaction, DUEL_POST, duel.guild_id, duel.id)
            raise
        deal, request = await with_arrival(self._pool.demand(Order(rules), in_plays=True), request)
        duel = Duel(
            id=new_id(request.at),
            guild_id=request.guild_id or 0,
            channel_id=request.channel_id,
            answer=Answer.AWAITED if rival_id else Answer.OPEN,
            invited_at=request.at,
            deadline=request.at + DUEL_TIME,
            rules=rules,
            inviter_id=request.user_id,
            rival_id=rival_id,
        )
        async with self._database.transaction() as transaction:
            # Writing the name also queues this member's invitations, so that none slips the limit.
            await members.remember_name(transaction, request)
            await _require_may_invite(transaction, request, rival_id)
            await store.insert(transaction, duel, deal)
            await add_answer(transaction, DUEL_POST, duel, request)
        return duel

    async def rematch_of(self, duel_id: int, request: Request) -> tuple[Duel, Duel | None]:
        """Return the duel, with the rematch that either of its players has under way."""
        old = await self.load(duel_id)
        if len(old.duellists) != 2 or request.user_id not in old.duellists:
            raise Refusal(
                _("Only its two players can call a rematch. `/solitaire duel` starts your own.")
            )
        for duel in await store.running_for(self._database, request):
            is_alike = (duel.rules, duel.guild_id) == (old.rules, old.guild_id)
            if is_alike and duel.id > old.id and set(duel.duellists) == set(old.duellists):
                played = await results.in_contest(self._database, duel.id)
                if not (duel.is_lost or duel.phase(played, request.at).is_over):
                    return old, duel
        return old, None

    async def play(self, duel_id: int, request: Request) -> Game:
        """Return the member's game, begun now or as they left it. A rival who begins accepts."""
        if game := await games.contest_game(self._database, duel_id, request.user_id):
            return game  # Going back to a table changes nothing, and so writes nothing.
        async with self._changing(duel_id) as (transaction, duel):
            if game := await games.contest_game(transaction, duel_id, request.user_id):
                return game
            if duel.phase(await results.in_contest(transaction, duel_id), request.at).is_over:
                raise Refusal(_("This duel is over. `/solitaire duel` starts another."))
            if request.user_id != duel.inviter_id:
                duel = await _accept(transaction, duel, request)
            deal = await store.deal_of(transaction, duel)
            game = self._sealed_game(duel, request, deal)
            plays = 0 if duel.by_plays else None
            game = replace(game, counted=duel.answer is Answer.ACCEPTED, plays=plays)
            return await store_new_game(transaction, request, game, deal)

    async def call_off(self, duel_id: int, request: Request) -> Answer:
        """The rival declines, or the inviter withdraws before seeing the deal."""
        async with self._changing(duel_id) as (transaction, duel):
            if request.user_id not in duel.duellists:
                raise _not_theirs()
            has_begun = await games.contest_game(transaction, duel_id, request.user_id)
            if has_begun or duel.phase((), request.at) is not Phase.UNANSWERED:
                raise Refusal(_("It is too late to call this duel off."))
            answer = Answer.DECLINED if request.user_id == duel.rival_id else Answer.WITHDRAWN
            await store.save_answer(transaction, replace(duel, answer=answer))
            await members.remember_name(transaction, request)
            await games.seal_until(transaction, duel_id, request.at)
        return answer

    async def view(self, duel_id: int, now: int) -> DuelView:
        database, duel = self._database, await self.load(duel_id)
        played = await results.in_contest(database, duel_id)
        view = DuelView(
            duel,
            duel.phase(played, now),
            playing=[result.player_id for result in played if not result.ended_at],
            finished=[result.player_id for result in played if result.ended_at],
            names=await members.names_of(database, duel.guild_id, duel.duellists),
        )
        if view.phase is not Phase.DECIDED:
            return view
        winners = [
            winner_of(its_results)
            for each, its_results in await store.history_of(database, duel)
            if each.phase(its_results, now) is Phase.DECIDED
        ]
        score = winners.count(duel.inviter_id), winners.count(duel.rival_id)
        return view._replace(results=in_order(played), score=score)


async def _accept(transaction: Transaction, duel: Duel, request: Request) -> Duel:
    if duel.rival_id not in (None, request.user_id):
        raise _not_theirs()
    deadline = request.at + DUEL_TIME
    duel = replace(duel, answer=Answer.ACCEPTED, rival_id=request.user_id, deadline=deadline)
    await store.save_answer(transaction, duel)
    await games.seal_until(transaction, duel.id, deadline)
    await games.count_in_stats(transaction, duel.id)
    notice = Post(ACCEPTANCE_NOTICE, duel.id, duel.guild_id, duel.channel_id, about=duel.id)
    await posts.add(transaction, notice)
    return duel


async def _require_may_invite(reader: Reader, request: Request, rival_id: int | None) -> None:
    if rival_id and Preference.NO_DUELS in await members.preferences_of(reader, rival_id):
        raise Refusal(_("That member has turned duels off."))
    running = await store.running_for(reader, request)
    recent = [duel for duel in running if duel.invited_at > request.at - DUEL_TIME]
    sent = [duel for duel in recent if duel.inviter_id == request.user_id]
    if len(sent) >= MAX_A_DAY:
        raise Refusal(_("You can send {most} challenges a day. Try again later.", most=MAX_A_DAY))
    shown = [duel for duel in recent if not duel.is_lost]
    unanswered = [duel for duel in shown if duel.answer in (Answer.OPEN, Answer.AWAITED)]
    if sum(duel in sent for duel in unanswered) >= MAX_UNANSWERED:
        raise InvitationWaits(
            _("You have {most} challenges waiting for an answer already.", most=MAX_UNANSWERED)
        )
    with_rival = [duel for duel in shown if rival_id in duel.duellists]
    if any(duel.answer is Answer.AWAITED for duel in with_rival):
        raise InvitationWaits(_("A challenge between you two is waiting for an answer already."))
    if any(duel in sent and duel.answer is not Answer.ACCEPTED for duel in with_rival):
        raise Refusal(_("Your last challenge to them was called off. Try again tomorrow."))


def _not_theirs() -> Refusal:
    return Refusal(_("This duel is between two others. `/solitaire duel` starts your own."))
