"""A beginner's guide to a game, written from its declaration."""

from collections.abc import Iterator
from itertools import count

from bot.game import Setting
from cogs.kit.controls import text
from cogs.kit.screen import Screen
from cogs.screens.picture import frame_picture
from engine.assists import ranked_moves, tap
from engine.cards import RANK_LABELS, RANK_NAMES, SUIT_SIZE, Suit, card_of, label
from engine.deals import deal_from_code, opening
from engine.games import VARIANTS
from engine.moves import Area, Move
from engine.position import Seen, seen_by_player
from engine.rules import Rules
from engine.words import describe_move, pile_label
from render.table import Frame, proposed


def rules_screen(rules: Rules, settings: Setting) -> Screen:
    """Draws a picture, so call it off the event loop."""
    seen, move = _example(rules)
    frame = Frame(rules, seen, proposed(move), four_colour=Setting.FOUR_COLOUR in settings)
    caption = (
        f"Here, pressing **{pile_label(move.source)}** plays {describe_move(rules, seen, move)}."
    )
    body = [
        text(f"-# {caption}"),
        text("### Rules\n" + "\n".join(f"- {line}" for line in _rules(rules))),
        text("### Controls\n" + "\n".join(f"- {line}" for line in _controls(rules))),
    ]
    return Screen(
        f"## How to play {rules.name}\n{_goal(rules)}", frame_picture(frame, settings), body
    )


def _example(rules: Rules) -> tuple[Seen, Move]:
    """An opening in which a tap builds one column on another."""
    for number in count():
        seen = seen_by_player(opening(rules, deal_from_code(rules, f"rules-{number}").deck))
        for move, useful in ranked_moves(rules, seen):
            if useful and move.target.area is Area.COLUMN and tap(rules, seen, move.source) == move:
                return seen, move
    raise AssertionError


def _a(rank: int) -> str:
    name = RANK_NAMES[rank % SUIT_SIZE]
    return f"{'an' if name[0] in 'AE' else 'a'} {name}"


def _goal(rules: Rules) -> str:
    base = rules.foundations.base
    if rules.foundations.whole_runs:
        return (
            f"Build runs in one suit from {_a(base - 1)} down to {_a(base)}. "
            "A whole run leaves the "
            f"table by itself, and {len(rules.foundation_suits)} of them win."
        )
    return (
        f"Get all {rules.size} cards *home* to the foundations, the piles at the top right. Each "
        f"starts with {_a(base)} and rises in suit to the {RANK_NAMES[base - 1]}."
    )


def _rules(rules: Rules) -> Iterator[str]:
    tableau, base = rules.tableau, rules.foundations.base
    if base:
        order = " ".join(RANK_LABELS[(base + level) % SUIT_SIZE] for level in range(SUIT_SIZE))
        yield (
            f"Ranks run from low to high as **{order}**, so nothing goes on {_a(base)} in a column."
        )
    if rules.foundations.predealt:
        yield f"The {RANK_NAMES[base]}s start on the foundations."
    host = card_of(base + 7, Suit.SPADES)
    example = f"{label(rules.holds[host][0])} goes on {label(host)}"
    yield f"The {len(tableau.deal)} columns build down **{tableau.build.value}**: {example}."
    if tableau.lift is None:
        yield "One card moves at a time."
    else:
        yield f"A face-up run {tableau.lift.value}, or part of one, moves together."
    if tableau.lift_needs_room:
        yield "A run needs room: your free cells plus one, doubled for each other empty column."
    filler = "Any card" if tableau.space_rank is None else f"Only {_a(tableau.space_rank)}"
    yield f"{filler} can fill an empty column."
    if tableau.face_down:
        yield "A face-down card turns by itself once it is uncovered."
    if rules.cells:
        yield f"Each of the {rules.cells} cells at the top left holds any one card."
    yield from _stock_rules(rules)
    if not rules.foundations.whole_runs:
        yield "A foundation's top card can come back to a column."
    if rules.option:
        values = [str(r.option[1]) for r in VARIANTS.values() if r.game == rules.game and r.option]
        yield f"`{rules.option[0]}` can be {' or '.join(values)}. The higher, the harder."


def _stock_rules(rules: Rules) -> Iterator[str]:
    if rules.draw:
        yield (
            "The stock, at the top left, turns onto the waste beside it. "
            "Only the waste's top card plays."
        )
        yield (
            "An empty stock takes the waste back, as often as you like."
            if rules.redeals
            else "You get one pass through the stock."
        )
    elif rules.stock:
        yield "A draw deals one card to every column, and needs them all filled."


def _controls(rules: Rules) -> Iterator[str]:
    others = ", or **Waste**," if rules.draw else ", or a cell's letter," if rules.cells else ""
    yield (
        f"**A column's number**{others} sends its card to the best place. "
        "Green means a useful move."
    )
    yield "**Move exactly…** lists every legal move, for when you want a different one."
    if rules.draw:
        yield "**Draw** turns the stock. **Skip** draws until a playable card shows."
    yield (
        "**Undo** and **Hint** are free, but undone moves still count. "
        "The clock starts at your first move."
    )
    yield (
        "**More** has the coach, co-op, settings and giving up. "
        "`/solitaire resume` finds a game again."
    )
