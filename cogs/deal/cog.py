"""These commands and buttons give a table: a new game, an open one, or the same deal again."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord.app_commands import Choice

from bot.errors import NotSeated, Refusal
from bot.model.game import Game
from bot.model.request import Ref
from bot.model.terms import Status
from cogs.common.controls import Action, parse_id
from cogs.common.feature import Feature, Pick, command, handles
from cogs.common.options import LEVELS, VARIANT_OPTIONS, chosen_game, game_choices
from cogs.common.press import Press
from cogs.common.reply import Interaction, Reply
from cogs.deal.threads import post_new_table
from cogs.deal.wishes import Wish, deal, deal_and_post, if_room, make_room
from cogs.table.answers import handles_on_table, replace_table, repost_table
from engine.deals import is_marked_as_number
from engine.games import FREECELL, VARIANTS, find_rules
from engine.grade import Grade
from engine.message import _


class DealCog(Feature):
    @command(
        _("Deal a new game (default: the kind you played last)"),
        level=Pick(_("A winnable deal of this grade. The game is then practice"), LEVELS),
        deal=_("A deal code, or a FreeCell deal number. The game is then practice"),
        private=_("Only you see the table"),
        winnable=_("Deal a game that is proven winnable (default: yes)"),
        **VARIANT_OPTIONS,
    )
    async def new(
        self,
        reply: Reply,
        draw: int | None = None,
        game: str | None = None,
        deal: str | None = None,
        private: bool = False,
        suits: int | None = None,
        winnable: bool | None = None,
        level: str | None = None,
    ) -> None:
        if level and deal is not None:
            raise Refusal(
                _("`deal` names the cards, so I can't choose a `level` too. Leave one out.")
            )
        if level and winnable is False:
            raise Refusal(_("Only winnable deals have a `level`. Leave one of the two out."))
        if deal is not None and winnable:
            raise Refusal(
                _("`deal` names the cards, so I can't promise `winnable` too. Leave one out.")
            )
        if (game, draw, suits) != (None, None, None):
            rules = find_rules(game, draw=draw, suits=suits)
        elif deal and is_marked_as_number(deal):
            rules = FREECELL
        else:
            rules = await reply.services.players.last_variant(reply.request.user_id)
        grade = Grade(level) if level else None
        await deal_and_post(reply, Wish(rules, private, winnable is not False, deal, grade))

    @command(
        _("Post one of your open games afresh"),
        game=_("Which one (default: the one you played last)"),
    )
    async def resume(self, reply: Reply, game: str = "") -> None:
        games = await reply.services.players.open_games(reply.request.user_id)
        none = _("You have no open game. `/solitaire new` deals one.")
        await repost_table(reply, chosen_game(reply, games, game, none))

    @resume.autocomplete("game")
    async def _open_games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        games = await self.services.players.open_games(interaction.user.id)
        return game_choices(interaction, games, typed)

    @handles(Action.DEAL, once=True)
    async def deal_from_home(self, press: Press) -> None:
        await deal_and_post(press, Wish(press.read(VARIANTS.__getitem__)))

    @handles(Action.RESUME, once=True)
    async def resume_from_home(self, press: Press) -> None:
        ref = Ref(press.subject or press.picked(parse_id))
        await repost_table(press, await press.services.players.own_game(ref, press.request))

    @handles_on_table(Action.NEW)
    async def new_game(self, press: Press) -> None:
        old = await press.watch()
        is_own = old.player_id == press.request.user_id
        if old.is_open and not is_own:
            raise NotSeated
        if await press.is_repeat():
            return
        level = await press.services.dealer.level_of(old) if is_own else None
        wish = Wish(old.rules, private=old.private and not old.kind.private, level=level)
        if game := await deal(press, wish):
            is_own_table = is_own and not (old.kind.is_contest or press.control.aside)
            if is_own_table and game.private == old.private and await _is_spent(press, old):
                await replace_table(press, old, game)
            else:
                await post_new_table(press, game)

    @handles_on_table(Action.AGAIN)
    async def same_deal_again(self, press: Press) -> None:
        await _retry(press, partial(press.services.dealer.again, press.request, press.game))

    @handles(Action.PLAY_FROM)
    async def play_from_here(self, press: Press) -> None:
        dealer, moves = press.services.dealer, press.read(parse_id)
        await _retry(press, partial(dealer.play_from, press.request, press.game, moves))

    @handles(Action.MAKE_ROOM)
    async def deal_in_place_of(self, press: Press) -> None:
        wish = press.read(Wish.parse) if press.argument else None
        if await make_room(press) and wish:
            await deal_and_post(press, wish)


async def _is_spent(reply: Reply, game: Game) -> bool:
    """Say whether nobody would miss a table. A won one stays in the channel."""
    if not game.is_open:
        return game.status is Status.GIVEN_UP
    return await reply.services.tables.is_stuck(game.rules, game.seen)


async def _retry(press: Press, deal: Callable[[], Awaitable[Game]]) -> None:
    is_wanted = await make_room(press) or not await press.is_repeat()
    if is_wanted and (game := await if_room(press, deal(), press.control)):
        await post_new_table(press, game)
