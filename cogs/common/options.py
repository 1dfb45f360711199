"""Several slash commands share these options."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import islice
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Choice

from bot.errors import Refusal
from bot.model.game import Game, view_of
from bot.text.language import language
from bot.text.wording import summary_of
from cogs.common.parts import MAX_OPTIONS
from cogs.common.reply import Interaction, Reply
from engine.games import GAME_NAMES, VARIANTS
from engine.grade import Grade
from engine.message import Say, _

F = TypeVar("F", bound=Callable[..., Awaitable[Any]])

GAME_CHOICES = [Choice(name=name, value=game) for game, name in GAME_NAMES.items()]
LEVEL_CHOICES = [Choice[str](name=grade.label, value=grade.value) for grade in Grade]
_CHOICE_LIMIT = 100


def _choices_of(option: str) -> list[Choice[int]]:
    values = {r.option[1] for r in VARIANTS.values() if r.option and r.option[0] == option}
    return [Choice(name=str(value), value=value) for value in sorted(values)]


def variant_options(command: F) -> F:
    app_commands.choices(game=GAME_CHOICES)(command)
    app_commands.choices(draw=_choices_of("draw"), suits=_choices_of("suits"))(command)
    return app_commands.describe(
        game=_("Which solitaire"),
        draw=_("Klondike: cards turned at a time (default: 1)"),
        suits=_("Spider: how many suits (default: 1)"),
    )(command)


def _described(game: Game, say: Say) -> str:
    return say(summary_of(view_of(game, game.updated_at)))[:_CHOICE_LIMIT]


def fitting(typed: str | None, say: Say) -> Callable[[Game], bool]:
    """A game is named by its id, as autocomplete sends it, or by part of its description."""
    words = (typed or "").strip().lower()
    return lambda game: words == str(game.id) or words in _described(game, say).lower()


def game_choices(interaction: Interaction, games: Sequence[Game], typed: str) -> list[Choice[str]]:
    say = language(interaction.locale.value)
    found = islice(filter(fitting(typed, say), games), MAX_OPTIONS)
    return [Choice(name=_described(game, say), value=str(game.id)) for game in found]


def chosen_game(reply: Reply, games: Sequence[Game], typed: str | None, if_none: str) -> Game:
    """Return the game picked from autocomplete, or the first that fits what was typed instead."""
    if not games:
        raise Refusal(if_none)
    return matching_games(reply, games, typed or "")[0]


def matching_games(reply: Reply, games: Sequence[Game], typed: str) -> list[Game]:
    if found := list(filter(fitting(typed, reply.say), games)):
        return found
    raise Refusal(_("No game matches that. Pick one from the list that appears as you type."))
