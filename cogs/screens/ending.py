"""What goes under a finished table."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.game import DAY, Game, Kind, Status
from bot.services.tables import Table
from cogs.kit.controls import Action, Control, Item, button, rows, table_button, text
from cogs.kit.screen import mention, moment
from engine.words import counted, duration

_CREDITS_SHOWN = 20


def ending(table: Table, now: int) -> Iterator[Item]:
    game = table.game
    yield text(
        "\n".join([_result(game), *_honours(table), *_credits(table), _small_print(game, now)])
    )
    if game.kind is Kind.DAILY:
        board = Control(Action.DAILY_BOARD, game.sealed_until // DAY - 1)
        yield from rows(
            [
                table_button(game, "Post my result", Action.SHARE, ButtonStyle.success),
                button("Day's board", board),
            ]
        )
    new_game = table_button(game, "New game", Action.NEW, ButtonStyle.primary)
    if game.is_sealed(now):
        yield from rows([new_game])
    else:
        yield from rows([new_game, table_button(game, "Same deal again", Action.AGAIN)])
        yield from rows(
            [
                table_button(game, "Review", Action.REVIEW),
                table_button(game, "Replay", Action.REPLAY),
            ]
        )


def _result(game: Game) -> str:
    moves = counted(game.moves, "move")
    if game.status is Status.WON:
        return f"### 🎉 You won in {duration(game.time)} and {moves}"
    return (
        f"**Given up** after {moves}, "
        f"with {game.position.cards_home} of {game.rules.size} cards home."
    )


def _honours(table: Table) -> Iterator[str]:
    if table.honours is None:
        return
    best_time, fewest_moves, place = table.honours
    if bests := ["time"] * best_time + ["moves"] * fewest_moves:
        yield f"⭐ New personal best for {' and '.join(bests)}."
    if place:
        yield f"🏆 You are **#{place}** on this server's board of fastest times."


def _credits(table: Table) -> Iterator[str]:
    if not any(mate.moves for mate in table.crew):
        return
    moves = {mate.user_id: mate.moves for mate in table.crew if mate.moves}
    moves[table.game.player_id] = table.game.moves - sum(moves.values())
    ranked = sorted(moves, key=lambda user_id: -moves[user_id])
    for user_id in ranked[:_CREDITS_SHOWN]:
        yield f"{mention(user_id)} · {counted(moves[user_id], 'move')}"
    if len(ranked) > _CREDITS_SHOWN:
        yield f"…and {len(ranked) - _CREDITS_SHOWN} more"


def _small_print(game: Game, now: int) -> str:
    if game.is_sealed(now):
        return (
            f"-# Others play this deal too, so its code, review and replay wait for the "
            f"{game.kind}'s end ({moment(game.sealed_until)} at the latest). Then: "
            "`/solitaire replay`."
        )
    return (
        f"-# Deal code `{game.code}`"
        if game.code
        else "-# This deal was built to be winnable, and has no code."
    )
