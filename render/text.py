"""The table in words: alt text for the picture, and the whole table for text mode."""

from collections.abc import Iterator
from functools import lru_cache

from engine.cards import RANK_LABELS, Cards, label
from engine.message import Message, _, joined, plural
from engine.moves import CELLS, COLUMNS, FOUNDATIONS
from engine.position import Seen, cards_in
from engine.rules import Rules
from engine.words import pile_label
from render.talon import shown_cards

ALT_TEXT_LIMIT = 1024
"""Discord's. English always fits; a translation must be cut by whoever makes it."""


def table_text(rules: Rules, seen: Seen) -> Message:
    """One pile a line, so that nothing depends on the width of the screen."""
    lines = [joined("", ("**", name, "** ", cards)) for name, cards in _top_row(rules, seen)]
    for pile, column, down in zip(COLUMNS, seen.columns, seen.face_down, strict=False):
        hidden = _("({count} down)", count=down) if down else None
        lines.append(joined(" ", (f"`{pile_label(pile):>2}`", hidden, _listed(column[down:]))))
    return joined("\n", lines)


def alt_text(rules: Rules, seen: Seen) -> Message:
    home = _("{home} of {total} cards home", home=seen.cards_home, total=rules.size)
    parts = [joined(", ", (rules.name, home))]
    parts += [joined(": ", pair) for pair in _top_row(rules, seen)]
    parts += map(_column, range(1, len(seen.columns) + 1), seen.columns, seen.face_down)
    return joined(". ", parts)


@lru_cache(maxsize=4096)  # A move leaves most columns as they were.
def _column(number: int, column: Cards, down: int) -> Message:
    hidden = _("{count} face down", count=down) if down else None
    cards = joined(", ", (hidden, _listed(column[down:])))
    return _("Column {number}: {cards}", number=number, cards=cards)


def _listed(cards: Cards) -> str:
    return " ".join(map(label, cards)) or _("empty")


def _top_row(rules: Rules, seen: Seen) -> Iterator[tuple[str, str]]:
    if rules.stock:
        turns = not seen.stock and rules.redeals and seen.waste
        count = plural("{n} card", "{n} cards", len(seen.stock))
        yield _("Stock"), _("empty, turns over") if turns else count
    if rules.draw:
        yield _("Waste"), _waste(rules, seen)
    if rules.redeals and (row := shown_cards(rules, seen)):
        labels = (f"[{label(c.card)}]" if c.reachable else label(c.card) for c in row)
        yield _("Seen stock, [in reach]"), " ".join(labels)
    if rules.cells:
        cells = zip(CELLS, seen.cells, strict=False)
        yield _("Cells"), joined(", ", (joined(" ", (pile_label(p), _listed(c))) for p, c in cells))
    tops = b"".join(cards_in(rules, seen, f)[-1:] for f in FOUNDATIONS[: len(seen.foundations)])
    if rules.foundations.whole_runs:
        yield _("Runs home"), _("{count} of {total}", count=len(tops), total=len(seen.foundations))
    else:
        start = _("empty, each starts with {rank}", rank=RANK_LABELS[rules.foundations.base])
        yield _("Foundations"), _listed(tops) if tops else start


def _waste(rules: Rules, seen: Seen) -> str:
    fan = seen.waste[-rules.draw :]
    if not rules.redeals:
        fan = bytes(shown.card for shown in shown_cards(rules, seen))
    cards = _listed(fan[-1:])
    if len(fan) > 1:
        cards = _("{card} (on {others})", card=cards, others=_listed(fan[-2::-1]))
    if rules.redeals or not fan:
        return cards
    return joined(", ", (cards, plural("{n} card", "{n} cards", len(seen.waste))))
