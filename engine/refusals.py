"""Why a move is illegal, in words for the player. Only face-up cards are ever named."""

from engine.cards import RANK_NAMES, SUIT_SIZE, Card, label, rank_of
from engine.legal import can_draw, lift_limit, run_length
from engine.moves import DRAW, Area, Move, Pile
from engine.position import Position, cards_in, has_pile
from engine.rules import Rules
from engine.words import pile_name, sentence


def why_illegal(rules: Rules, position: Position, move: Move) -> str | None:
    """The reason that the rules refuse a move, or None if they allow it."""
    if move == DRAW:
        return None if can_draw(rules, position) else _why_no_draw(rules, position)
    for pile in (move.source, move.target):
        if not has_pile(rules, pile):
            return f"{rules.name} has no pile {pile}."
    return _why_not_lifted(rules, position, move) or _why_not_placed(rules, position, move)


def why_stranded(rules: Rules, position: Position, pile: Pile) -> str:
    """Why a tap on a pile finds nothing to do."""
    cards = cards_in(rules, position, pile)
    if not cards:
        return sentence(f"{pile_name(pile)} is empty")
    size = run_length(rules, position, pile.slot) if pile.area is Area.COLUMN else 1
    head = cards[-size]
    for slot, column in enumerate(position.columns):
        if column and head in rules.holds[column[-1]]:
            return why_illegal(rules, position, Move(pile, Pile(Area.COLUMN, slot), size)) or ""
    hosts = sorted({card for card in rules.pack if head in rules.holds[card]})
    if not hosts:
        if pile.area is Area.COLUMN and size == len(cards):
            return f"{label(head)} already heads a column."
        return f"{label(head)} has nowhere to go: it needs an empty column."
    wanted = " or ".join(map(label, hosts)) if len(hosts) <= 2 else _any(rank_of(hosts[0]))
    return f"{label(head)} has nowhere to go: it needs {wanted}."


def _any(rank: int) -> str:
    return f"any {RANK_NAMES[rank]}"


def _why_no_draw(rules: Rules, position: Position) -> str:
    if rules.stock is None:
        return f"{rules.name} has no stock."
    if position.stock:
        return "Fill every empty column before you draw."
    if position.waste:
        return f"The stock is used up: {rules.name} allows one pass."
    return "There are no cards left to draw."


def _why_not_lifted(rules: Rules, position: Position, move: Move) -> str | None:
    source = move.source
    if not cards_in(rules, position, source):
        return sentence(f"{pile_name(source)} is empty")
    if source.area is Area.FOUNDATION:
        if rules.foundations.whole_runs:
            return "A finished run stays off the table."
        if move.target.area is not Area.COLUMN:
            return "A foundation's card can only come back to a column."
    if move.size == 1:
        return None
    if rules.tableau.lift is None or {source.area, move.target.area} != {Area.COLUMN}:
        return "That move takes one card at a time."
    if move.size > run_length(rules, position, source.slot):
        return f"Only a face-up run {rules.tableau.lift.value} moves together."
    if move.size > (limit := lift_limit(rules, position, move.target)):
        return f"There is room to move only {limit} at once, not {move.size}. Free a cell first."
    return None


def _why_not_placed(rules: Rules, position: Position, move: Move) -> str | None:
    card = cards_in(rules, position, move.source)[-move.size]
    there = cards_in(rules, position, move.target)
    if move.source == move.target:
        return f"{label(card)} is already there."
    match move.target.area:
        case Area.CELL:
            return "That cell is taken." if there else None
        case Area.FOUNDATION:
            return _why_not_home(rules, card, move.target.slot, len(there))
        case Area.COLUMN if there:
            if card in rules.holds[there[-1]]:
                return None
            return (
                f"{label(card)} can't go on {label(there[-1])}: "
                f"columns build down {rules.tableau.build.value}."
            )
        case Area.COLUMN:
            rank = rules.tableau.space_rank
            if rank is None or rank == rank_of(card):
                return None
            return f"Only a {RANK_NAMES[rank]} can fill an empty column."
    return f"Nothing can be put on {pile_name(move.target)}."


def _why_not_home(rules: Rules, card: Card, slot: int, height: int) -> str | None:
    if rules.foundations.whole_runs:
        return "Cards go home only as a whole run in one suit."
    if height == SUIT_SIZE:
        return "That foundation is complete."
    wanted = rules.foundation_runs[slot][height]
    return None if card == wanted else f"That foundation needs {label(wanted)}, not {label(card)}."
