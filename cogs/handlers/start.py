"""Getting a table: a new game, an open one, or the same deal again."""

from discord import app_commands

from bot.errors import Refusal
from bot.game import Game, Kind
from cogs.kit.answer import answers, is_repeat
from cogs.kit.controls import Action, Control
from cogs.kit.options import chosen_game, game_choices, variant_options
from cogs.kit.reply import Interaction, Reply
from cogs.kit.table_click import Needs, on_table, post_table, redraw
from engine.games import find_rules


@app_commands.command(description="Deal a new game")
@variant_options
@app_commands.describe(
    deal="A deal code, or a FreeCell deal number. The game is then practice",
    private="Only you see the table",
    winnable="Deal a game that is proven winnable (default: yes)",
)
@answers
async def new(
    reply: Reply,
    draw: int | None = None,
    game: str | None = None,
    deal: str | None = None,
    private: bool = False,
    suits: int | None = None,
    winnable: bool | None = None,
) -> None:
    dealer, rules = reply.services.dealer, find_rules(game, draw=draw, suits=suits)
    if deal is None:
        dealt = await dealer.new_game(
            reply.request, rules, private=private, winnable=winnable is not False
        )
    elif winnable:
        raise Refusal("`deal` names the cards, so I can't promise `winnable` too. Leave one out.")
    else:
        dealt = await dealer.from_code(reply.request, rules, deal, private=private)
    await post_table(reply, dealt)


@app_commands.command(description="Post one of your open games afresh")
@app_commands.describe(game="Which one (default: the one you played last)")
@answers
async def resume(reply: Reply, game: str | None = None) -> None:
    games = await reply.services.shelf.open_games(reply.request.user_id)
    await post_table(
        reply, chosen_game(games, game, "You have no open game. `/solitaire new` deals one.")
    )


@resume.autocomplete("game")
async def _open_games(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return game_choices(
        await interaction.client.services.shelf.open_games(interaction.user.id), typed
    )


@on_table(Action.NEW, Needs.OWNERSHIP)
async def new_game(reply: Reply, game: Game, control: Control) -> None:
    if not await is_repeat(reply, control):
        private = game.private and game.kind is Kind.SOLO
        await post_table(
            reply, await reply.services.dealer.new_game(reply.request, game.rules, private=private)
        )


@on_table(Action.AGAIN, Needs.OWNERSHIP)
async def same_deal_again(reply: Reply, game: Game, control: Control) -> Game | None:
    if control.revision != game.revision:
        return game
    if not await is_repeat(reply, control):
        fresh = await reply.services.dealer.again(reply.request, game)
        if game.is_open:
            await redraw(reply, await reply.services.play.load(game.id))
        await post_table(reply, fresh)
    return None
