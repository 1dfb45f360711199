"""Lays out the leaderboard."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from bot.model.boards import Board, BoardPage, Measure, Period, Standing
from cogs.common.controls import Action, Control
from cogs.common.markup import dotted, lines, placed, small, title
from cogs.common.parts import BLUE, Button, Menu, Option, Part, row
from cogs.common.results import UNAIDED_FIRST, board_row
from cogs.common.screen import Screen
from engine.games import VARIANTS
from engine.message import _
from engine.variant import Variant
from engine.words import counted, duration

LIVE_TIME = "live"
RANKINGS = {
    Measure.TIME.value: _("Fastest time"),
    LIVE_TIME: _("Fastest at the live table"),
    Measure.MOVES.value: _("Fewest moves"),
    Measure.WINS.value: _("Most wins"),
    Measure.CARDS.value: _("Most cards home or cleared"),
}
PERIOD_NAMES = {
    Period.WEEK: _("This week"),
    Period.LAST_WEEK: _("Last week"),
    Period.MONTH: _("This month"),
    Period.LAST_MONTH: _("Last month"),
    Period.ALL: _("All time"),
}
_PICKED = "*"


class Address(NamedTuple):
    """It names the board that a control leads to. A blank part picks one that has results."""

    variant: str = ""
    ranking: str = ""
    period: str = Period.ALL
    unaided: str = ""

    def __str__(self) -> str:
        return "/".join(self)

    @classmethod
    def of(cls, board: Board) -> Self:
        ranking = LIVE_TIME if board.live else board.measure
        return cls(board.rules.key, ranking, board.period, "unaided" if board.unaided else "")

    @classmethod
    def parse(cls, argument: str, picked: str = "") -> Self:
        """In a menu's id, `*` stands for the option that is picked.

        Menus that the first release posted have no `*`, and their pick goes on the end.
        """
        text = argument.replace(_PICKED, picked) if _PICKED in argument else argument + picked
        address = cls(*text.split("/", len(cls._fields) - 1))
        if address.variant not in VARIANTS or address.ranking not in ("", *RANKINGS):
            raise ValueError("no such board")
        return address._replace(period=Period(address.period))

    @property
    def measure(self) -> Measure | None:
        if self.ranking == LIVE_TIME:
            return Measure.TIME
        return Measure(self.ranking) if self.ranking else None


def leaderboard_screen(page: BoardPage, asker: str) -> Screen:
    board, here = page.board, Address.of(page.board)
    heading = lines(
        title(board.rules.title),
        dotted(
            _rankings(board.rules)[here.ranking],
            PERIOD_NAMES[board.period],
            _("unaided only") if board.unaided else None,
            _("season {number}", number=board.season) if page.seasons > 1 else None,
        ),
    )
    is_mixed = any(_has_aided_win(board, each) for each in page.rows)
    rule = small(UNAIDED_FIRST) if is_mixed else None
    listed = lines(*(_line(page, each) for each in page.rows), _own_line(page, asker), rule)
    return Screen(heading, [listed, *_menus(page, here), row(*_buttons(page, here))])


def _rankings(rules: Variant) -> dict[str, str]:
    return {**RANKINGS, Measure.CARDS.value: rules.goal.ranking()}


def _has_aided_win(board: Board, standing: Standing) -> bool:
    if board.measure is Measure.WINS:
        return standing.top_wins < standing.score
    return standing.aids is not None and standing.aids.any_count


def _score(board: Board, standing: Standing) -> tuple[str, str]:
    """Return a row's measure, and the one that settles its ties."""
    score, tiebreak = standing.score, standing.tiebreak
    match board.measure:
        case Measure.TIME:
            return duration(score), counted(tiebreak, "move")
        case Measure.MOVES:
            return counted(score, "move"), duration(tiebreak)
        case Measure.WINS:
            best: str = _("best {time}", time=duration(tiebreak))
            if aided := score - standing.top_wins:
                best = dotted(best, _("{count} aided", count=aided))
            return counted(score, "win"), best
        case Measure.CARDS:
            return board.rules.goal.counted(score), counted(tiebreak, "move")


def _line(page: BoardPage, standing: Standing) -> str:
    board, who = page.board, placed(standing.place, standing.player_id, page.names)
    aids = None if board.unaided else standing.aids
    return board_row(who, *_score(board, standing), aids=aids)


def _own_line(page: BoardPage, asker: str) -> str:
    if own := page.own:
        facts = {"name": asker, "place": own.place, "score": _score(page.board, own)[0]}
        return small(_("{name}, you are #{place} with {score}.", **facts))
    if page.rows:
        return small(_("{name}, you're not on this board yet.", name=asker))
    is_past = page.board.period in (Period.LAST_WEEK, Period.LAST_MONTH)
    if is_past or page.board.season < page.seasons:
        return _("No ranked results.")
    return _("No ranked results yet. `/solitaire new` could be the first.")


def _to(page: BoardPage, address: Address, number: int = 0) -> Control:
    """A page's number rides in the control as one more than itself, so that it is never -1."""
    return Control(Action.BOARD, page.board.season, number, str(address))


def _menus(page: BoardPage, here: Address) -> Iterator[Part]:
    """Games with results come first, and live times are offered only where there are some."""
    games = [
        Option(rules.title, rules.key, None if rules in page.played else _("No results"))
        for rules in sorted(VARIANTS.values(), key=lambda rules: rules not in page.played)
    ]
    has_live = page.has_live_times or page.board.live
    names = _rankings(page.board.rules)
    rankings = [Option(name, key) for key, name in names.items() if has_live or key != LIVE_TIME]
    periods = [Option(name, period.value) for period, name in PERIOD_NAMES.items()]
    for prompt, options, chosen, address in (
        (_("Game"), games, here.variant, here._replace(variant=_PICKED, ranking="")),
        (_("Rank by"), rankings, here.ranking, here._replace(ranking=_PICKED)),
        (_("Period"), periods, here.period, here._replace(period=_PICKED)),
    ):
        marked = [option._replace(default=option.value == chosen) for option in options]
        yield Menu(prompt, _to(page, address), marked)


def _buttons(page: BoardPage, here: Address) -> Iterator[Button]:
    if page.pages > 1:
        place = _("{count} of {total}", count=page.number + 1, total=page.pages)
        is_last = page.number == page.pages - 1
        yield Button("◀", _to(page, here, page.number), disabled=page.number == 0)
        yield Button(place, _to(page, here, page.number + 1), disabled=True)
        yield Button("▶", _to(page, here, page.number + 2), disabled=is_last)
    if here.unaided:
        yield Button(_("Show all"), _to(page, here._replace(unaided="")), BLUE)
    elif page.board.measure is not Measure.CARDS:
        yield Button(_("Unaided only"), _to(page, here._replace(unaided="unaided")))
