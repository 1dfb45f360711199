"""The review of a win says where the extra moves went, and which stretch to play again."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from bot.services.review_reports import STEPS_SHOWN, PastGame, Report, numbered
from engine.cards import Card, label
from engine.message import _, joined, plural
from engine.moves import DRAW, Line
from engine.position import Position
from engine.search.lines import Shortcut, cards_moved, line_through
from engine.solver.savings import Savings
from engine.words import counted

_CARDS_NAMED = 4
_LONGEST_WAY = 12


def win_report(past: PastGame, par: int | None, found: Savings) -> Report:
    best, shortcut = found
    account = [*_result(past, par, past.game.cost_of(best)), *_extras(past, par, best)]

    def ending_with(*advice: str) -> str:
        """Without the empty line, Markdown would take the advice into the last bullet."""
        return joined("\n\n", (joined("\n", account), joined("\n", advice)))

    if shortcut:
        wasted = None if shortcut.played[0] in shortcut.better[1:] else shortcut.played[0]
        frame = past.frame(shortcut.after, shortcut.better, wasted)
        return Report(ending_with(*_stretch(past, shortcut)), frame, shortcut.after)
    if (after := _most_undone(past)) is not None:
        undoing = _("{move}, came after the most undoing.", move=past.name(after))
        return Report(ending_with(undoing), past.frame(after, past.played[after:]), after)
    nothing = _("I have no better way to show you.")
    return Report(ending_with(nothing), past.frame(len(past.played)))


def _result(past: PastGame, par: int | None, best: int) -> Iterator[str]:
    spent = past.game.spent
    won, lowered = counted(spent, past.game.unit), min(par or best, best)
    if par is None and best < spent:
        yield _("Won in **{moves}**. My best takes {count}.", moves=won, count=best)
    elif par is None:
        yield _("Won in **{moves}**.", moves=won)
    elif spent > lowered:
        facts = {"moves": won, "par": lowered, "count": spent - lowered}
        yield _("Won in **{moves}**, {count} over a par of {par}.", **facts)
    else:
        yield _("Won in **{moves}**, which is par.", moves=won)
    if par and lowered < par:
        yield _("This review found a shorter win, and lowered par from {old}.", old=par)


def _extras(past: PastGame, par: int | None, best: Line) -> Iterator[str]:
    """Account for all that the game took over par. A saving of one kind offsets the other."""
    game, played = past.game, past.played
    over = game.cost_of(played) - game.cost_of(best)
    draws = game.cost_of((DRAW,)) * (played.count(DRAW) - best.count(DRAW))
    if draws := max(0, min(draws, over)):
        yield "- " + plural("{n} extra draw", "{n} extra draws", draws)
    if moves := over - draws:
        cards = _named(_spare_moves(past, past.start, played, best), moves)
        yield "- " + plural(
            "{n} extra card move ({cards})", "{n} extra card moves ({cards})", moves, cards=cards
        )
    if undone := game.spent - game.cost_of(played):
        yield "- " + plural("{n} undone move", "{n} undone moves", undone)
    if par and (rest := game.cost_of(best) - par) > 0:
        yield "- " + _("{count} to a shorter win that I could not find again", count=rest)


def _spare_moves(past: PastGame, start: Position, played: Line, better: Line) -> Counter[Card]:
    rules = past.game.rules
    return cards_moved(rules, start, played) - cards_moved(rules, start, better)


def _named(cards: Counter[Card], most: int = _CARDS_NAMED) -> str:
    return ", ".join(label(card) for card, _count in cards.most_common(min(most, _CARDS_NAMED)))


def _most_undone(past: PastGame) -> int | None:
    """Undone moves leave gaps in the table's count."""
    counts, cost_of = pairwise((0, *past.numbers)), past.game.cost_of
    steps = zip(counts, past.played, strict=True)
    gaps = [after - before - cost_of((move,)) for (before, after), move in steps]
    return gaps.index(max(gaps)) if any(gaps) else None


def _stretch(past: PastGame, shortcut: Shortcut) -> Iterator[str]:
    (after, _position, played, better), game = shortcut, past.game
    saving = counted(game.cost_of(played) - game.cost_of(better), game.unit)
    facts = {"first": past.number(after), "last": past.numbers[after + len(played) - 1]}
    span = _("Moves {first} to {last}", **facts)
    if game.unit == "play":
        span = _("Plays {first} to {last}", **facts)
    if better:
        yield _("**{span}** could have been {saving} shorter.", span=span, saving=saving)
        yield from _better_way(past, shortcut)
        return
    if facts["first"] == facts["last"]:
        yield _("{move}, changed nothing.", move=past.name(after))
    elif set(played) == {DRAW}:
        yield _("**{span}** only went round the stock.", span=span)
    else:
        yield _("**{span}** went in a circle.", span=span)
    onward = line_through(past.game.rules, shortcut, past.played)[after:]
    yield _("From the picture, go straight on: **{move}**.", move=past.steps(after, onward)[0])


def _better_way(past: PastGame, shortcut: Shortcut) -> Iterator[str]:
    after, position, played, better = shortcut
    if spare := _spare_moves(past, position, played, better):
        if spare.keys() & cards_moved(past.game.rules, position, better).keys():
            yield _("They moved {cards} more often than needed.", cards=_named(spare))
        else:
            yield _("There was no need to move {cards}.", cards=_named(spare))
    if len(steps := past.steps(after, better, None)) > _LONGEST_WAY:
        yield _("From the picture, the quicker way begins:")
        yield from numbered(steps[:STEPS_SHOWN])
    else:
        yield _("From the picture, this gets just as far:")
        yield from numbered(steps)
