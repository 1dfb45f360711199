"""Lays out what an admin is shown of games and results, and a season's end."""

from collections.abc import Iterator, Sequence
from statistics import median

from bot.model.boards import Champion
from bot.model.clock import SECOND
from bot.model.view import GameView
from bot.text.wording import aids_of, standing_of, summary_of
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted, lines, mention, placed, small, title
from cogs.common.parts import Menu, Option
from cogs.common.screen import Screen, replay_picture
from engine.message import _
from engine.words import duration


def inspection_screen(game: GameView, pace: Sequence[int], gif: bytes | None) -> Screen:
    words = summary_of(game)
    heading = lines(
        dotted(mention(game.player_id), words), small(dotted(standing_of(game), str(game.id)))
    )
    aids = game.aids and aids_of(game.aids, coached=game.coached)
    facts = lines(
        *_pace(pace),
        bold(_("Aids")) + " " + (aids or _("not counted then")),
        _("Some moves were made at the live table.") if game.live else None,
        None if gif else small(_("Others still play this deal, so its replay waits for the end.")),
    )
    return Screen(heading, [facts], replay_picture(gif, words) if gif else None)


def _pace(gaps: Sequence[int]) -> Iterator[str]:
    if not gaps:  # The game had one click, or is from before clicks were timed.
        return
    measures = {"usual": median(gaps), "least": min(gaps), "most": max(gaps)}
    seconds = {name: f"{gap / SECOND:.1f}" for name, gap in measures.items()}
    spread = _("a median {usual} s between clicks, from {least} to {most}", **seconds)
    yield bold(_("Pace")) + " " + spread
    counts = {"count": sum(gap < SECOND for gap in gaps), "total": len(gaps)}
    yield small(_("{count} of {total} took under a second. Undone clicks are left out.", **counts))


def which_result_screen(
    player_id: int, matches: Sequence[GameView], reason: str | None, *, struck: bool
) -> Screen:
    options = [Option(summary_of(game), f"{game.id}:{reason or ''}") for game in matches]
    prompt = _("Strike this one…") if struck else _("Restore this one…")
    control = Control(Action.STRIKE, player_id, argument="strike" if struck else "restore")
    question = _(
        "Nothing has changed yet. Which result of {name} did you mean?", name=mention(player_id)
    )
    return Screen(question, [Menu(prompt, control, options)])


def champions_screen(season: int, champions: Sequence[Champion], begun: str) -> Screen:
    heading = title("🏆 " + _("The winners of season {number}", number=season))
    listed = (
        dotted(placed(1, player_id, names), rules.title, bold(duration(time)))
        for rules, player_id, time, names in champions
    )
    return Screen(heading, [lines(*listed, small(begun))])
