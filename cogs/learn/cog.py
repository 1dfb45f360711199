"""`/solitaire rules` and the Rules buttons open a game's page, which leads to its lesson."""

from functools import cache
from itertools import count

from bot.contests.lesson.model import LESSON
from cogs.common.controls import Action
from cogs.common.feature import Feature, Pick, command, handles
from cogs.common.press import Press
from cogs.common.reply import Reply
from cogs.learn.screens import controls_screen, lesson_screen, rules_screen
from cogs.table.answers import post_table
from cogs.table.messages import TableMessages
from engine.assists import ranked_moves, tap
from engine.deals import deal_from_code
from engine.games import GAME_NAMES, VARIANTS, find_rules
from engine.message import _
from engine.moves import Area, Move
from engine.piles import cards_in
from engine.position import Seen, seen_by_player
from engine.variant import Variant


class LearnCog(Feature):
    async def cog_load(self) -> None:
        TableMessages.of(self.bot).layouts[LESSON] = lesson_screen

    @handles(Action.LEARN, once=True)
    async def learn(self, press: Press) -> None:
        rules = press.read(VARIANTS.__getitem__)
        await post_table(press, await press.services.lessons.begin(press.request, rules))

    @command(
        _("Learn a game and the controls"),
        game=Pick(_("Which solitaire (default: Klondike)"), GAME_NAMES),
    )
    async def rules(self, reply: Reply, game: str | None = None) -> None:
        await _teach(reply, find_rules(game))

    @handles(Action.OPEN_RULES)
    async def rules_from_home(self, press: Press) -> None:
        await _teach(press, press.read(VARIANTS.__getitem__))

    @handles(Action.RULES)
    async def rules_button(self, press: Press) -> None:
        await _teach(press, (await press.watch()).rules)

    @handles(Action.TURN_RULES)
    async def turn_page(self, press: Press) -> None:
        """The control's subject is 1 for the controls, and 0 for the way back."""
        game = press.read(VARIANTS.__getitem__)
        preferences = await press.services.players.preferences(press.request.user_id)
        if press.subject:
            await press.update(controls_screen(game, preferences))
        else:
            await press.update(rules_screen(game, example_of(game), preferences))


async def _teach(reply: Reply, game: Variant) -> None:
    preferences = await reply.services.players.preferences(reply.request.user_id)
    await reply.send(rules_screen(game, example_of(game), preferences), private=True)


@cache
def example_of(rules: Variant) -> tuple[Seen, Move]:
    """Return an opening in which a tap lays one card on another."""
    openings = (seen_by_player(deal_from_code(rules, f"rules-{n}").start(rules)) for n in count())
    return next(
        (seen, move)
        for seen in openings
        for move, useful in ranked_moves(rules, seen)
        if useful
        and cards_in(rules, seen, move.target)
        and move.target.area is not Area.FOUNDATION
        and tap(rules, seen, move.source) == move
    )
