"""The table in words: alt text for the picture, and the whole table for text mode."""

from engine.cards import RANK_LABELS, UNSEEN, Cards, label
from engine.moves import CELLS, COLUMNS, FOUNDATIONS
from engine.position import Seen, cards_in
from engine.rules import Rules
from engine.words import counted, pile_label

ALT_TEXT_LIMIT = 1024


def table_text(rules: Rules, seen: Seen) -> str:
    """One pile a line, so that nothing depends on the width of the screen."""
    lines = [f"**{name}** {contents}" for name, contents in _top_row(rules, seen)]
    for pile, column, down in zip(COLUMNS, seen.columns, seen.face_down, strict=False):
        hidden = f"({down} down) " if down else ""
        lines.append(f"`{pile_label(pile):>2}` {hidden}{_listed(column)}")
    return "\n".join(lines)


def alt_text(rules: Rules, seen: Seen) -> str:
    parts = [f"{rules.name}, {seen.cards_home} of {rules.size} cards home"]
    parts += [f"{name}: {contents}" for name, contents in _top_row(rules, seen)]
    for pile, column, down in zip(COLUMNS, seen.columns, seen.face_down, strict=False):
        hidden = f"{down} face down, " if down else ""
        parts.append(f"Column {pile_label(pile)}: {hidden}{_listed(column)}")
    return ". ".join(parts)[:ALT_TEXT_LIMIT]


def _listed(cards: Cards) -> str:
    return " ".join(label(card) for card in cards if card != UNSEEN) or "empty"


def _top_row(rules: Rules, seen: Seen) -> list[tuple[str, str]]:
    row = []
    if rules.stock:
        turns = not seen.stock and rules.redeals and seen.waste
        row.append(("Stock", "empty, turns over" if turns else counted(len(seen.stock), "card")))
    if rules.draw:
        fan = seen.waste[-rules.draw :]
        behind = f" (on {_listed(fan[-2::-1])})" if len(fan) > 1 else ""
        row.append(("Waste", _listed(fan[-1:]) + behind))
    if rules.cells:
        cells = zip(CELLS, seen.cells, strict=False)
        row.append(("Cells", ", ".join(f"{pile_label(pile)} {_listed(c)}" for pile, c in cells)))
    tops = b"".join(cards_in(rules, seen, f)[-1:] for f in FOUNDATIONS[: len(seen.foundations)])
    if rules.foundations.whole_runs:
        row.append(("Runs home", f"{len(tops)} of {len(seen.foundations)}"))
    else:
        start = f"empty, each starts with {RANK_LABELS[rules.foundations.base]}"
        row.append(("Foundations", _listed(tops) if tops else start))
    return row
