"""The front door, and the one screen that leads to every board."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.model.view import GameView
from bot.text.wording import summary_of
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, lines, small, title
from cogs.common.parts import MAX_OPTIONS, Button, Menu, Option, Part, Row, Section
from cogs.common.screen import Screen
from engine.games import VARIANTS
from engine.message import _
from engine.rules import Rules


def home_screen(
    usual: Rules, open_games: Sequence[GameView], *, in_server: bool, bot_is_member: bool
) -> Screen:
    play = Button(_("Play"), Control(Action.DEAL, argument=usual.key), ButtonStyle.primary)
    others = [Option(rules.title, key) for key, rules in VARIANTS.items() if rules is not usual]
    body: list[Part] = [
        Section(lines(bold(usual.title), small(_("A new, winnable deal"))), play),
        Menu(_("Play another game…"), Control(Action.DEAL), others),
        *_open_games(open_games),
    ]
    if in_server:
        daily = Button(_("Today's deal"), Control(Action.DAILY))
        body.append(Row([daily, Button(_("Puzzle"), Control(Action.OWN_PUZZLE))]))
        watch = [Button(_("Playing now"), Control(Action.WATCH))] if bot_is_member else []
        body.append(Row([*watch, Button(_("Standings"), Control(Action.STANDINGS))]))
    else:
        puzzle = Button(_("Puzzle"), Control(Action.OWN_PUZZLE))
        body.append(Row([puzzle, Button(_("Stats"), Control(Action.STATS))]))
    rules = Button(_("Rules"), Control(Action.OPEN_RULES, argument=usual.key))
    body.append(Row([rules, Button(_("Settings"), Control(Action.OPEN_SETTINGS))]))
    return Screen(title("🃏 " + _("Solitaire")), body=body)


def _open_games(games: Sequence[GameView]) -> Iterator[Part]:
    if not games:
        return
    resume = Button(_("Resume"), Control(Action.RESUME, games[0].id))
    yield Section(lines(bold(_("Your last game")), small(summary_of(games[0]))), resume)
    if others := [Option(summary_of(game), str(game.id)) for game in games[1:]]:
        yield Menu(_("Your other open games…"), Control(Action.RESUME), others[:MAX_OPTIONS])


def standings_screen(today: int) -> Screen:
    boards = (
        (_("Leaderboards"), _("Fastest, fewest moves, most wins"), Control(Action.LEADERBOARDS)),
        (_("Daily"), _("Today's finishers"), Control(Action.DAILY_BOARD, today)),
        (_("League"), _("This week's dailies, by points"), Control(Action.LEAGUE, today)),
        (_("Puzzles"), _("Puzzles solved first time"), Control(Action.PUZZLE_BOARD)),
        (_("Stats"), _("Your crowns, streaks and bests"), Control(Action.STATS)),
    )
    sections = [Section(meaning, Button(name, control)) for name, meaning, control in boards]
    return Screen(title("🏆 " + _("Standings")), body=sections)
