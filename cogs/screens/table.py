"""A table's message, and its controls during play."""

from collections.abc import Iterator

from discord import ButtonStyle, ui

from bot.game import Game, Kind, Panel, Setting
from bot.services.tables import Table
from cogs.kit.controls import Action, Button, Control, Item, menu, rows, table_button, text
from cogs.kit.screen import Screen, mention, moment
from cogs.screens.ending import ending
from cogs.screens.more import panel
from cogs.screens.moves import move_options
from cogs.screens.picture import table_picture
from engine.legal import can_draw
from engine.moves import CELLS, COLUMNS, DRAW, WASTE
from engine.words import counted, describe_move, pile_label


def table_screen(table: Table, now: int) -> Screen:
    game = table.game
    if not game.is_open:
        body = ending(table, now)
    elif game.scene.panel is Panel.PLAY:
        body = _play_controls(table)
    else:
        body = panel(table)
    return Screen(_heading(game, now), table_picture(game.rules, game.seen, table.png), list(body))


def _heading(game: Game, now: int) -> str:
    """Three short lines that a phone does not wrap, so that the buttons stay where they are."""
    score = counted(game.moves, "move")
    if game.is_open:
        score += (
            f" · started {moment(game.started_at)}" if game.started_at else " · clock not started"
        )
    notes = [_standing(game, now)]
    if game.proven:
        notes.append("proven winnable")
    if game.cheers:
        notes.append(f"👏 {game.cheers}")
    return f"**{game.rules.title}** · {mention(game.player_id)}\n{score}\n-# {' · '.join(notes)}"


def _standing(game: Game, now: int) -> str:
    if game.practice:
        return f"Practice ({game.practice})"
    if game.struck:
        return "Struck from the boards"
    if game.kind is Kind.SOLO:
        return "Ranked" if game.guild_id else "Ranked for your own bests"
    name = "Daily deal" if game.kind is Kind.DAILY else "Race"
    if not game.is_open:
        return name
    return (
        f"{name}, ends {moment(game.sealed_until)}"
        if game.is_sealed(now)
        else f"Practice (the {game.kind} is over)"
    )


def _status(table: Table) -> str:
    game = table.game
    note = game.scene.note
    if game.mover_id:
        note += f" · last move by {mention(game.mover_id)}"
    if table.prospects.stuck:
        return f"**No moves left.** {note}"
    if table.prospects.can_finish:
        return f"**All cards are showing.** {note}"
    return note or "Press a number to play its card."


def _play_controls(table: Table) -> Iterator[Item]:
    game, rules, seen = table.game, table.game.rules, table.game.seen
    guided = Setting.GUIDES in game.settings
    useful = {move.source for move, good in table.prospects.moves if good and guided}
    piles = [*COLUMNS[: len(seen.columns)], *CELLS[: rules.cells], *[WASTE] * bool(rules.draw)]
    taps = [
        table_button(
            game,
            pile_label(pile),
            Action.TAP,
            ButtonStyle.success if pile in useful else ButtonStyle.secondary,
            str(pile),
        )
        for pile in piles
    ]
    tools: list[Button] = []
    if rules.stock:
        style = ButtonStyle.primary if can_draw(rules, seen) else ButtonStyle.secondary
        tools.append(table_button(game, "Draw", Action.MOVE, style, str(DRAW)))
    if rules.draw:
        tools.append(table_button(game, "Skip", Action.SKIP))
    tools += [table_button(game, "Undo", Action.UNDO), table_button(game, "Hint", Action.HINT)]

    footer = [
        table_button(game, "New game", Action.NEW),
        table_button(game, "More", Action.PANEL, argument=Panel.MORE),
    ]
    if table.prospects.can_finish:
        footer.append(table_button(game, "Finish for me", Action.FINISH, ButtonStyle.success))
    elif game.scene.rewind_to is not None:
        footer.append(table_button(game, "Go back", Action.REWIND, ButtonStyle.primary))
    elif game.coached:
        footer.append(table_button(game, "Coach", Action.COACH))

    options = move_options(rules, seen, table.prospects.moves, game.scene.menu_page)
    prompt = "Now pick the place…" if game.scene.menu_page else "Move exactly…"
    yield text(_status(table))
    yield from rows(taps)
    yield from rows(tools)
    yield menu(prompt, Control(Action.MENU, game.id, game.revision), options)
    yield from rows(footer)
    if table.suggestions:
        lines = [
            f"💡 {describe_move(rules, seen, move)} · {counted(votes, 'vote')}"
            for move, votes in table.suggestions
        ]
        leader = str(table.suggestions[0].move)
        take = table_button(game, "Take it", Action.TAKE_SUGGESTION, argument=leader)
        yield ui.Section("\n".join(lines), accessory=take)
