"""A refusal tells the player why a move is illegal. It names only face-up cards."""

from engine.building.how_to_play import space_rule
from engine.building.play import lift_limit, run_length
from engine.building.rules import BuildingRules
from engine.cards import SUIT_SIZE, Card, label, rank_of
from engine.message import Message, _, joined
from engine.moves import DRAW, Area, Move, Pile, pile_label, pile_name
from engine.piles import cards_in, why_absent
from engine.position import Position
from engine.words import rank_name


def why_illegal(rules: BuildingRules, position: Position, move: Move) -> Message | None:
    if move == DRAW:
        return None if rules.can_draw(position) else _why_no_draw(rules, position)
    if reason := why_absent(rules, move.source, move.target):
        return reason
    return _why_not_lifted(rules, position, move) or _why_not_placed(rules, position, move)


def why_stranded(rules: BuildingRules, position: Position, pile: Pile) -> str:
    if reason := why_absent(rules, pile):
        return reason
    cards = cards_in(rules, position, pile)
    if not cards:
        return _empty(pile)
    size = run_length(rules, position, pile.slot) if pile.area is Area.COLUMN else 1
    head = cards[-size]
    for slot, column in enumerate(position.columns):
        if column and head in rules.holds[column[-1]]:
            return why_illegal(rules, position, Move(pile, Pile(Area.COLUMN, slot), size)) or ""
    hosts = sorted({card for card in rules.pack if head in rules.holds[card]})
    if not hosts and pile.area is Area.COLUMN and size == len(cards):
        return _("{card} already heads a column.", card=label(head))
    return _two_clauses(
        _("{card} has nowhere to go:", card=label(head)),
        _("it needs {host}.", host=_one_of(hosts)),
    )


def _two_clauses(what: str, why: str) -> Message:
    """The parts stay separate, so that a narrow screen can give each a line of its own."""
    return joined(" ", (what, why))


def _one_of(hosts: list[Card]) -> str:
    match hosts:
        case []:
            return _("an empty column")
        case [only]:
            return label(only)
        case [one, other]:
            return _("{one} or {other}", one=label(one), other=label(other))
    return _("any {rank}", rank=rank_name(rank_of(hosts[0])))


def _empty(pile: Pile) -> Message:
    match pile.area:
        case Area.COLUMN:
            return _("Column {number} is empty.", number=pile_label(pile))
        case Area.CELL:
            return _("Cell {letter} is empty.", letter=pile_label(pile))
        case Area.WASTE:
            return _("The waste is empty.")
        case Area.STOCK:
            return _("The stock is empty.")
    return _("That home is empty.")


def _why_no_draw(rules: BuildingRules, position: Position) -> Message:
    if rules.stock is None:
        return _("{game} has no stock.", game=rules.name)
    if position.stock:
        return _("Fill every empty column before you draw.")
    if position.waste:
        return _two_clauses(
            _("The stock is used up:"), _("{game} allows one pass.", game=rules.name)
        )
    return _("There are no cards left to draw.")


def _why_not_lifted(rules: BuildingRules, position: Position, move: Move) -> Message | None:
    source = move.source
    if not cards_in(rules, position, source):
        return _empty(source)
    if source.area is Area.FOUNDATION:
        if rules.foundations.whole_runs:
            return _("A finished run stays off the table.")
        if move.target.area is not Area.COLUMN:
            return _("It can only come back to a column.")
    if move.size == 1:
        return None
    if rules.tableau.lift is None or {source.area, move.target.area} != {Area.COLUMN}:
        return _("That move takes one card at a time.")
    if move.size > run_length(rules, position, source.slot):
        return _two_clauses(
            _("Those cards don't move together:"),
            _("only a face-up run {match}.", match=rules.tableau.lift.value),
        )
    if move.size > (limit := lift_limit(rules, position, move.target)):
        return _two_clauses(
            _("Room for only {limit} at once, not {size}.", limit=limit, size=move.size),
            _("Free a cell first."),
        )
    return None


def _why_not_placed(rules: BuildingRules, position: Position, move: Move) -> Message | None:
    card = cards_in(rules, position, move.source)[-move.size]
    there = cards_in(rules, position, move.target)
    if move.source == move.target:
        return _("{card} is already there.", card=label(card))
    match move.target.area:
        case Area.CELL:
            return _("That cell is taken.") if there else None
        case Area.FOUNDATION:
            return _why_not_home(rules, card, move.target.slot, len(there))
        case Area.COLUMN if there:
            if card in rules.holds[there[-1]]:
                return None
            return _two_clauses(
                _("{card} can't go on {host}:", card=label(card), host=label(there[-1])),
                _("columns build down {match}.", match=rules.tableau.build.value),
            )
        case Area.COLUMN:
            fills = rules.tableau.space_rank in (None, rank_of(card))
            return None if fills else space_rule(rules.tableau)
    return _("Nothing can be put on {pile}.", pile=pile_name(move.target))


def _why_not_home(rules: BuildingRules, card: Card, slot: int, height: int) -> Message | None:
    if rules.foundations.whole_runs:
        return _("Only a whole run in one suit goes home.")
    if height == SUIT_SIZE:
        return _("That home is full.")
    wanted = rules.foundation_runs[slot][height]
    if card == wanted:
        return None
    return _("That home needs {wanted}, not {card}.", wanted=label(wanted), card=label(card))
