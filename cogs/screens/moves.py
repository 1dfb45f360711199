"""The menu of every legal move. Any move in it is two picks away at most."""

from collections import defaultdict
from collections.abc import Sequence

from discord import SelectOption

from cogs.kit.controls import MAX_OPTIONS
from engine.cards import label
from engine.moves import DRAW, Area, Move, Pile, parse_move
from engine.position import Seen, cards_in
from engine.rules import Rules
from engine.words import counted, describe_move, pile_name

_PAGE_PREFIX = "page-"
_PAGE_SIZE = MAX_OPTIONS - 1


def parse_pick(value: str) -> Move | int:
    """An option's value: a move, or the number of a page."""
    if value.startswith(_PAGE_PREFIX):
        return int(value.removeprefix(_PAGE_PREFIX))
    return parse_move(value)


def move_options(
    rules: Rules, seen: Seen, ranked: Sequence[tuple[Move, bool]], page: int
) -> list[SelectOption]:
    """Page 0 has all the moves if they fit; if not, the best ones and a page for each pile."""

    def option(move: Move, useful: bool) -> SelectOption:
        origin = None if move == DRAW else f"{'★ ' * useful}From {pile_name(move.source)}"
        words = describe_move(rules, seen, move, "→")
        return SelectOption(label=words, value=str(move), description=origin)

    if len(ranked) <= MAX_OPTIONS:
        return [option(*entry) for entry in ranked]
    pages = _pages(ranked)
    if 0 < page <= len(pages):
        back = SelectOption(label="‹ All piles", value=f"{_PAGE_PREFIX}0")
        return [*(option(*entry) for entry in pages[page - 1]), back]
    links = [_link(rules, seen, number, moves) for number, moves in enumerate(pages, 1)]
    best = [entry for entry in ranked if entry[1] or entry[0] == DRAW][: MAX_OPTIONS - len(links)]
    return [*(option(*entry) for entry in best), *links]


def _pages(ranked: Sequence[tuple[Move, bool]]) -> list[list[tuple[Move, bool]]]:
    by_pile = defaultdict(list)
    for move, useful in ranked:
        # The foundations share a page, so that there are never more pages than options.
        pile = Pile(Area.FOUNDATION) if move.source.area is Area.FOUNDATION else move.source
        by_pile[pile].append((move, useful))
    piles = sorted(by_pile, key=lambda pile: (pile.area is not Area.COLUMN, pile))
    return [
        by_pile[pile][start : start + _PAGE_SIZE]
        for pile in piles
        for start in range(0, len(by_pile[pile]), _PAGE_SIZE)
    ]


def _link(
    rules: Rules, seen: Seen, number: int, moves: Sequence[tuple[Move, bool]]
) -> SelectOption:
    source = moves[0][0].source
    name = "the foundations" if source.area is Area.FOUNDATION else pile_name(source)
    heads = (cards_in(rules, seen, move.source)[-move.size] for move, _ in moves if move != DRAW)
    cards = " ".join(dict.fromkeys(map(label, heads)))
    description = f"{counted(len(moves), 'move')} {cards}".strip()
    return SelectOption(
        label=f"From {name} ›", value=f"{_PAGE_PREFIX}{number}", description=description
    )
