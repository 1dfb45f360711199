"""Home is the front door, and the standings lead to every board."""

from collections.abc import Iterator, Sequence

from bot.model.view import GameView
from bot.text.wording import summary_of
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, lines, small, title
from cogs.common.parts import Menu, Option, Part, Section, button, learn_button, play_button, row
from cogs.common.screen import Screen
from engine.blurbs import blurb_of
from engine.games import VARIANTS
from engine.message import _
from engine.variant import Variant


def home_screen(
    usual: Variant,
    open_games: Sequence[GameView],
    *,
    is_newcomer: bool,
    in_server: bool,
    bot_is_member: bool,
) -> Screen:
    others = [
        Option(rules.title, key, blurb_of(rules))
        for key, rules in VARIANTS.items()
        if rules is not usual
    ]
    body: list[Part] = [
        row(learn_button(usual, leads=True)) if is_newcomer else None,
        row(play_button(usual, leads=not is_newcomer)),
        Menu(_("Play another game…"), Control(Action.DEAL), others),
        *_open_games(open_games),
    ]
    puzzle = button(_("Puzzle"), Action.OWN_PUZZLE)
    if in_server:
        together = row(button(_("Channel's table"), Action.CROWD), button(_("Duel"), Action.DUEL))
        watch = button(_("Playing now"), Action.WATCH) if bot_is_member else None
        body.append(row(button(_("Today's deal"), Action.DAILY), puzzle))
        body.append(together if bot_is_member else None)
        body.append(row(watch, button(_("Standings"), Action.STANDINGS)))
    else:
        body.append(row(puzzle, button(_("Stats"), Action.STATS)))
    rules = button(_("Rules"), Action.OPEN_RULES, argument=usual.key)
    body.append(row(rules, button(_("Settings"), Action.OPEN_SETTINGS)))
    return Screen(title("🃏 " + _("Solitaire")), body)


def _open_games(games: Sequence[GameView]) -> Iterator[Part]:
    if not games:
        return
    resume = button(_("Resume"), Action.RESUME, games[0].id)
    yield Section(lines(bold(_("Your last game")), small(summary_of(games[0]))), resume)
    if others := [Option(summary_of(game), str(game.id)) for game in games[1:]]:
        yield Menu(_("Your other open games…"), Control(Action.RESUME), others)


def standings_screen() -> Screen:
    boards = button(_("Leaderboards"), Action.LEADERBOARDS)
    body = (
        _("The best in this server"),
        row(boards, button(_("Puzzles"), Action.PUZZLE_BOARD)),
        _("Today's deal, and the week's points"),
        row(button(_("Daily"), Action.DAILY_BOARD), button(_("League"), Action.LEAGUE)),
        _("Your crowns, streaks and bests"),
        row(button(_("Stats"), Action.STATS)),
    )
    return Screen(title("🏆 " + _("Standings")), body)
