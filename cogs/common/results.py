"""A result reads the same on every board."""

from collections.abc import Mapping

from bot.model.counting import Placings, Result
from bot.model.terms import Aids
from bot.text.wording import aids_of
from cogs.common.markup import and_more, bold, dotted, lines, placed
from engine.message import _
from engine.play import plays_are_moves
from engine.variant import Variant
from engine.words import counted, duration

UNAIDED_FIRST = _("Unaided wins stand above aided ones.")
NOBODY_SCORED = _("Nobody has scored a card.")


def board_row(who: str, score: str, *more: str | None, aids: Aids | None = None) -> str:
    return dotted(who, bold(score), *more, aids_of(aids) if aids else None)


def ranking_rule(rules: Variant) -> str:
    if plays_are_moves(rules):
        return _("Ranked by fewest moves, so take your time.")
    return _("Ranked by fewest plays. Drawing is free.")


def measures_of(result: Result) -> tuple[str, str]:
    """Return what a result is ranked by, and then what breaks a tie."""
    spent = counted(result.spent_at_peak, result.unit)
    if not result.is_clean_win:
        return result.rules.goal.counted(result.peak.cards), spent
    time = duration(result.time_at_peak)
    return (spent, time) if result.by_plays else (time, spent)


def result_row(place: int, result: Result, names: Mapping[int, str]) -> str:
    who = placed(place, result.player_id, names, medal=result.is_clean_win)
    return board_row(who, *measures_of(result), aids=result.aids if result.is_clean_win else None)


def result_rows(placings: Placings, most: int, own_id: int | None = None) -> str:
    """List the first few, and one player's own wherever it is."""
    shown = [
        result_row(place, result, placings.names)
        for place, result in enumerate(placings.results, 1)
        if place <= most or result.player_id == own_id
    ]
    return lines(*shown, and_more(len(placings.results) - len(shown)))
