"""How a result reads, which is the same on every board."""

from collections.abc import Iterator, Mapping

from bot.model.counting import Placings, Result
from bot.model.terms import Aids
from bot.text.wording import aids_of
from cogs.common.markup import bold, dotted, person, place_sign, small
from engine.message import _
from engine.words import counted, duration

UNAIDED_FIRST = _("Unaided wins stand above aided ones.")


def row(sign: str, name: str, score: str, *more: str | None, aids: Aids | None = None) -> str:
    return dotted(f"{sign} {name}", bold(score), *more, aids_of(aids) if aids else None)


def result_row(place: int, result: Result, names: Mapping[int, str]) -> str:
    name, moves = person(result.player_id, names), counted(result.peak.moves, "move")
    if result.is_clean_win:
        return row(place_sign(place), name, duration(result.time), moves, aids=result.aids)
    return row(f"**{place}.**", name, result.rules.goal.counted(result.peak.cards), moves)


def result_rows(placings: Placings, most: int, own_id: int | None = None) -> Iterator[str]:
    """The first few, and one player's own wherever it is."""
    left_out = 0
    for place, result in enumerate(placings.results, 1):
        if place <= most or result.player_id == own_id:
            yield result_row(place, result, placings.names)
        else:
            left_out += 1
    if left_out:
        yield small(_("…and {count} more", count=left_out))
