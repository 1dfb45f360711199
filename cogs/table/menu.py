"""The menu lists every distinct move, and none is more than two picks away."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.model.choice import Choice, FromStock, parse_choice
from bot.model.view import TableView
from bot.text.wording import after_draws
from cogs.common.parts import MAX_OPTIONS, Option
from engine.cards import Card, label
from engine.message import _, joined
from engine.moves import DRAW, STOCK, Area, Move, Pile, pile_name
from engine.position import Seen
from engine.variant import Variant
from engine.words import MoveFacts, counted, describe_move, facts_of, name_cards, name_move

_PAGE_PREFIX = "page-"
_PAGE_SIZE = MAX_OPTIONS - 1


class _Entry(NamedTuple):
    option: Option
    source: Pile
    card: Card | None
    useful: bool


def parse_pick(value: str) -> Choice | int:
    """An option's value is a move, or the number of a page."""
    if value.startswith(_PAGE_PREFIX):
        return int(value.removeprefix(_PAGE_PREFIX))
    return parse_choice(value)


def move_options(table: TableView, page: int) -> list[Option]:
    """Page 0 has all the moves if they fit; if not, the best ones and a page for each pile."""
    entries = sorted(_entries(table), key=lambda entry: not entry.useful)
    if not table.game.is_guided:  # They come best first, and that order would be a guide.
        entries.sort(key=lambda entry: (columns_first(entry.source), entry.option.value))
    if len(entries) <= MAX_OPTIONS:
        return [entry.option for entry in entries]
    pages = _pages(entries)
    if 0 < page <= len(pages):
        back = Option("‹ " + _("All piles"), f"{_PAGE_PREFIX}0")
        return [*(entry.option for entry in pages[page - 1]), back]
    links = [_link(number, listed) for number, listed in enumerate(pages, 1)]
    best = [entry.option for entry in entries if entry.useful or entry.card is None]
    return [*best[: MAX_OPTIONS - len(links)], *links]


def columns_first(pile: Pile) -> tuple[bool, Pile]:
    return pile.area is not Area.COLUMN, pile


def _entries(table: TableView) -> Iterator[_Entry]:
    rules, seen, stars = table.game.rules, table.game.seen, table.options.standouts
    offered = set()
    for move, useful in table.options.moves:
        if move == DRAW:
            yield _Entry(Option(describe_move(rules, seen, move), str(move)), STOCK, None, useful)
            continue
        facts = facts_of(rules, seen, move)
        if parking := _parking(rules, seen, facts):
            kind = move.source, move.size, move.target.area
            if kind in offered or _only_shifts(seen, move):
                continue
            offered.add(kind)
        origin = _starred(_("From {pile}", pile=rules.pile_name(move.source)), (move,) in stars)
        option = Option(parking or name_move(facts, "→"), str(move), origin)
        yield _Entry(option, move.source, facts.card, useful)
    for card, line, useful in table.options.stock_plays:
        choice = FromStock(card, line[-1].target)
        draws = _starred(after_draws(len(line) - 1), line in stars)
        option = Option(name_move(choice.facts, "→"), str(choice), draws)
        yield _Entry(option, STOCK, card, useful)


def _parking(rules: Variant, seen: Seen, facts: MoveFacts) -> str | None:
    """In a game with cells, one empty cell or column is as good as another."""
    target = facts.move.target
    if target.area is Area.CELL:
        return _("{cards} to a cell", cards=name_cards(facts))
    if rules.cells and target.area is Area.COLUMN and not seen.columns[target.slot]:
        return _("{cards} to a space", cards=name_cards(facts))
    return None


def _only_shifts(seen: Seen, move: Move) -> bool:
    if move.source.area is not move.target.area:
        return False
    return move.source.area is Area.CELL or move.size == len(seen.columns[move.source.slot])


def _starred(words: str, stands_out: bool) -> str:
    return joined(" ", ("★", words)) if stands_out else words


def _pages(entries: Sequence[_Entry]) -> list[list[_Entry]]:
    by_pile = defaultdict(list)
    for entry in entries:
        # The foundations share a page, so that there are never more pages than options.
        is_home = entry.source.area is Area.FOUNDATION
        by_pile[Pile(Area.FOUNDATION) if is_home else entry.source].append(entry)
    piles = sorted(by_pile, key=columns_first)
    return [
        by_pile[pile][start : start + _PAGE_SIZE]
        for pile in piles
        for start in range(0, len(by_pile[pile]), _PAGE_SIZE)
    ]


def _link(number: int, entries: Sequence[_Entry]) -> Option:
    source = entries[0].source
    name = _("home") if source.area is Area.FOUNDATION else pile_name(source)
    cards = dict.fromkeys(label(entry.card) for entry in entries if entry.card is not None)
    description = joined(" ", (counted(len(entries), "move"), *cards))
    return Option(_("From {pile}", pile=name) + " ›", f"{_PAGE_PREFIX}{number}", description)
