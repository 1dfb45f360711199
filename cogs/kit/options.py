"""Slash-command options that several commands share."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Choice

from bot.errors import Refusal
from bot.game import SECOND, Game, Status
from cogs.kit.controls import MAX_OPTIONS
from engine.games import GAME_NAMES, VARIANTS
from engine.words import counted, duration

F = TypeVar("F", bound=Callable[..., Awaitable[Any]])

GAME_CHOICES = [Choice(name=name, value=game) for game, name in GAME_NAMES.items()]


def _choices_of(option: str) -> list[Choice[int]]:
    values = {r.option[1] for r in VARIANTS.values() if r.option and r.option[0] == option}
    return [Choice(name=str(value), value=value) for value in sorted(values)]


def variant_options(command: F) -> F:
    """Describe a command's `game`, `draw` and `suits`."""
    app_commands.choices(game=GAME_CHOICES)(command)
    app_commands.choices(draw=_choices_of("draw"), suits=_choices_of("suits"))(command)
    return app_commands.describe(
        game="Which solitaire (default: Klondike)",
        draw="Klondike: cards turned at a time (default: 1)",
        suits="Spider: how many suits (default: 1)",
    )(command)


def summary(game: Game) -> str:
    """One plain line that tells a game from the player's others."""
    day = datetime.fromtimestamp(game.updated_at // SECOND, UTC)
    home = f"{game.position.cards_home}/{game.rules.size} home"
    state = f"won in {duration(game.time)}" if game.status is Status.WON else home
    kind = "" if game.contest_id is None else f" · {game.kind}"
    return (
        f"{game.rules.title}{kind} · {state} · {counted(game.moves, 'move')} · "
        f"{day:%d %b %H:%M} UTC"
    )


def game_choices(games: Sequence[Game], typed: str) -> list[Choice[str]]:
    choices = (Choice(name=summary(game), value=str(game.id)) for game in games)
    return [choice for choice in choices if typed.lower() in choice.name.lower()][:MAX_OPTIONS]


def chosen_game(games: Sequence[Game], typed: str | None, if_none: str) -> Game:
    """The game picked from autocomplete, or the first that fits what was typed instead."""
    if not games:
        raise Refusal(if_none)
    words = (typed or "").strip().lower()
    for game in games:
        if words == str(game.id) or words in summary(game).lower():
            return game
    raise Refusal("No game matches that. Pick one from the list that appears as you type.")
