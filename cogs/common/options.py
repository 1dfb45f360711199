"""Several slash commands share these options."""

from collections.abc import Callable, Sequence
from itertools import islice

from discord.app_commands import Choice

from bot.errors import Refusal
from bot.model.game import Game, view_of
from bot.text.language import language
from bot.text.wording import summary_of
from cogs.common.feature import Pick
from cogs.common.parts import MAX_OPTIONS
from cogs.common.reply import Interaction, Reply
from engine.games import GAME_NAMES, VARIANTS
from engine.grade import Grade
from engine.message import Say, _

_CHOICE_LIMIT = 100


def _values_of(option: str) -> dict[int, str]:
    values = {r.option[1] for r in VARIANTS.values() if r.option and r.option[0] == option}
    return {value: str(value) for value in sorted(values)}


LEVELS = {grade.value: grade.label for grade in Grade}
VARIANT_OPTIONS = {
    "game": Pick(_("Which solitaire"), GAME_NAMES),
    "draw": Pick(_("Klondike: cards turned at a time (default: 1)"), _values_of("draw")),
    "suits": Pick(_("Spider: how many suits (default: 1)"), _values_of("suits")),
}


def _described(game: Game, say: Say) -> str:
    return say(summary_of(view_of(game, game.updated_at)))[:_CHOICE_LIMIT]


def fitting(typed: str, say: Say) -> Callable[[Game], bool]:
    """A game is named by its id, as autocomplete sends it, or by part of its description."""
    words = typed.strip().lower()
    return lambda game: words == str(game.id) or words in _described(game, say).lower()


def game_choices(interaction: Interaction, games: Sequence[Game], typed: str) -> list[Choice[str]]:
    say = language(interaction.locale.value)
    found = islice(filter(fitting(typed, say), games), MAX_OPTIONS)
    return [Choice(name=_described(game, say), value=str(game.id)) for game in found]


def chosen_game(reply: Reply, games: Sequence[Game], typed: str, if_none: str) -> Game:
    """Return the game picked from autocomplete, or the first that fits what was typed instead."""
    if not games:
        raise Refusal(if_none)
    return matching_games(reply, games, typed)[0]


def matching_games(reply: Reply, games: Sequence[Game], typed: str) -> list[Game]:
    if found := list(filter(fitting(typed, reply.say), games)):
        return found
    raise Refusal(_("No game matches that. Pick one from the list that appears as you type."))
