"""This module puts the table in words, for the picture's alt text and for text mode."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from engine.cards import RANK_LABELS, SUIT_SIGNS, Cards, label
from engine.message import Message, Say, _, joined, plural
from engine.moves import CELLS, COLUMNS, Area, pile_label
from engine.piles import cards_in
from engine.position import Seen, seen_by_player
from engine.variant import Variant
from render.talon import WASTE_SHOWN, shown_cards

ALT_TEXT_LIMIT = 1024
"""Discord sets this. English always fits; a translation must be cut by whoever makes it."""
BLANK_LINE = "\N{ZERO WIDTH SPACE}"
"""Discord would drop a last line that had nothing on it."""
_LINE_WIDTH, _LETTER_WIDTH, _SPACE_WIDTH = 292, 9.5, 4.2
_WIDTHS = {"*": 0, "Q": 12.5, "m": 15} | dict.fromkeys("[](),:J", 5) | dict.fromkeys(SUIT_SIGNS, 20)
"""These are pixels, on a screen 390 wide."""


def table_text(rules: Variant, seen: Seen) -> Message:
    """Give each pile a line, so that nothing depends on the width of the screen."""
    lines = [joined("", ("**", name, "** ", cards)) for name, cards in _top_row(rules, seen)]
    if rules.places:
        return joined("\n", (*lines, *_rows(rules, seen)))
    for pile, column, down in zip(COLUMNS, seen.columns, seen.face_down, strict=False):
        hidden = _("({count} down)", count=down) if down else None
        lines.append(joined(" ", (f"`{pile_label(pile):>2}`", hidden, _listed(column[down:]))))
    return joined("\n", lines)


def steady_text(rules: Variant, seen: Seen, say: Say) -> str:
    """Give as many lines at every move, so that the buttons below stay put.

    Long lines are broken here, since a phone would otherwise add lines that are not counted.
    """
    lines = [part for line in say(table_text(rules, seen)).split("\n") for part in _broken(line)]
    return "\n".join([*lines, *[BLANK_LINE] * (_height(rules) - len(lines))])


@cache
def _height(rules: Variant) -> int:
    """Leave room for piles to run on: most if the stock is dealt onto them, or is all listed."""
    at_the_deal = table_text(rules, seen_by_player(rules.any_opening)).count("\n") + 1
    deals_rows = rules.stock and not rules.draw
    return at_the_deal + (10 if deals_rows else 7 if rules.redeals else 6 if rules.places else 4)


def _broken(line: str) -> Iterator[str]:
    words: list[str] = []
    width = 0.0
    for word in line.split(" "):
        its_width = sum(_WIDTHS.get(sign, _LETTER_WIDTH) for sign in word)
        if width + its_width > _LINE_WIDTH:
            yield " ".join(words)
            words, width = [], 0
        words.append(word)
        width += its_width + _SPACE_WIDTH
    yield " ".join(words)


def alt_text(rules: Variant, seen: Seen) -> Message:
    parts = [joined(", ", (rules.name, rules.goal.out_of(seen.cards_home), rules.aside(seen)))]
    parts += [joined(": ", pair) for pair in _top_row(rules, seen)]
    if rules.places:
        return joined(". ", (*parts, *_rows(rules, seen)))
    parts += map(_column, range(1, len(seen.columns) + 1), seen.columns, seen.face_down)
    return joined(". ", parts)


@lru_cache(maxsize=4096)  # A move leaves most columns as they were.
def _column(number: int, column: Cards, down: int) -> Message:
    hidden = _("{count} face down", count=down) if down else None
    cards = joined(", ", (hidden, _listed(column[down:])))
    return _("Column {number}: {cards}", number=number, cards=cards)


def _rows(rules: Variant, seen: Seen) -> Iterator[Message]:
    """Spell a spread from the top. Gaps are kept, since they tell which card lies on which."""
    free = rules.open_piles(seen)

    def spelt(slot: int) -> str:
        if not (held := seen.columns[slot]) or seen.face_down[slot]:
            return "?" if held else "–"
        return f"[{_listed(held)}]" if COLUMNS[slot] in free else _listed(held)

    yield _("[free], ? face down, – cleared")
    for row, slots in groupby(range(len(rules.places)), lambda slot: rules.places[slot].row):
        yield _("Row {number}: {cards}", number=row + 1, cards=" ".join(map(spelt, slots)))


def _listed(cards: Cards) -> str:
    return " ".join(map(label, cards)) or _("empty")


def _top_row(rules: Variant, seen: Seen) -> Iterator[tuple[str, str]]:
    if rules.stock:
        turns = not (seen.stock or seen.upcard) and rules.can_draw(seen)
        count = plural("{n} card", "{n} cards", len(seen.stock + seen.upcard))
        count = joined(", ", (_listed(seen.upcard), count)) if seen.upcard else count
        yield _("Stock"), _("empty, turns over") if turns else count
    if rules.draw:
        yield _("Waste"), _waste(rules, seen)
    if (rules.redeals or seen.stock_seen) and (row := shown_cards(rules, seen)):
        labels = (f"[{label(card)}]" if in_reach else label(card) for card, in_reach in row)
        yield _("Seen stock, [in reach]"), " ".join(labels)
    if rules.cells:
        cells = zip(CELLS, seen.cells, strict=False)
        yield _("Cells"), joined(", ", (joined(" ", (pile_label(p), _listed(c))) for p, c in cells))
    if not (homes := rules.piles_in(Area.FOUNDATION)):
        return
    tops = b"".join(cards_in(rules, seen, pile)[-1:] for pile in homes)
    if (base := rules.marking(homes[0]).rank) is None:
        yield _("Runs home"), _("{count} of {total}", count=len(tops), total=len(seen.foundations))
    else:
        start = _("empty, each starts with {rank}", rank=RANK_LABELS[base])
        yield _("Home"), _listed(tops) if tops else start


def _waste(rules: Variant, seen: Seen) -> str:
    fan = seen.waste[-(rules.draw if rules.redeals else WASTE_SHOWN) :]
    cards = _listed(fan[-1:])
    if len(fan) > 1:
        cards = _("{card} (on {others})", card=cards, others=_listed(fan[-2::-1]))
    if rules.redeals or not fan:
        return cards
    return joined(", ", (cards, plural("{n} card", "{n} cards", len(seen.waste))))
