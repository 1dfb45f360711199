"""`/solitaire rules` and the Rules buttons open a game's page."""

from functools import cache
from itertools import count

from discord import app_commands

from cogs.common.controls import Action, Control
from cogs.common.dispatch import answers, parsed
from cogs.common.feature import Feature, handles
from cogs.common.options import GAME_CHOICES
from cogs.common.reply import Reply
from cogs.rules.screens import controls_screen, rules_screen
from engine.assists import ranked_moves, tap
from engine.deals import deal_from_code
from engine.games import VARIANTS, find_rules
from engine.message import _
from engine.moves import Area, Move
from engine.piles import cards_in
from engine.position import Seen, seen_by_player
from engine.variant import Variant


class RulesCog(Feature):
    @app_commands.command(description=_("Learn a game and the controls"))
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.describe(game=_("Which solitaire (default: Klondike)"))
    @answers
    async def rules(self, reply: Reply, game: str | None = None) -> None:
        await _teach(reply, find_rules(game))

    @handles(Action.OPEN_RULES)
    async def rules_from_home(self, reply: Reply, control: Control) -> None:
        await _teach(reply, parsed(VARIANTS.__getitem__, control.argument))

    @handles(Action.RULES)
    async def rules_button(self, reply: Reply, control: Control) -> None:
        await _teach(
            reply, (await reply.services.spectators.watch(control.game, reply.request)).rules
        )

    @handles(Action.TURN_RULES)
    async def turn_page(self, reply: Reply, control: Control) -> None:
        """The control's subject is 1 for the controls, and 0 for the way back."""
        game = parsed(VARIANTS.__getitem__, control.argument)
        preferences = await reply.services.players.preferences(reply.request.user_id)
        if control.subject:
            await reply.update(controls_screen(game, preferences))
        else:
            await reply.update(rules_screen(game, example_of(game), preferences))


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
