"""A lost game's moves are judged by what the player could see, to tell a mistake from bad luck."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from random import Random
from typing import NamedTuple

from engine.advice import Advice, Why
from engine.cards import UNSEEN, Card, Cards
from engine.families import advise, solver_for
from engine.moves import DRAW, WASTE, Line, Move
from engine.play import apply_line, outcomes
from engine.position import Position, Seen, seen_by_player, with_unseen
from engine.search.stepwise import Budget, Verdict, run, within
from engine.search.walks import breadth_first
from engine.solver.review import Review
from engine.stock import knows_stock
from engine.variant import Variant

GUESSES = 20
STEPS_A_GUESS = 60
CLEAR_LEAD = 6
"""A move is a mistake if another wins so many more of the guesses."""
REACH_LIMIT = 200
"""A move is not judged if more positions than this follow from it without a draw."""


class Gain(NamedTuple):
    home: int
    turned: int


class Reach(NamedTuple):
    """The cards in view let the better move gain so much before a draw, and the played one less."""

    better: Gain
    played: Gain


class Odds(NamedTuple):
    """Of so many guesses at the unseen cards, so many can be won after each of the two moves."""

    guesses: int
    better: int
    played: int


class Stranded(NamedTuple):
    card: Card


class Mistake(NamedTuple):
    after: int
    """So many moves came before it."""
    better: Line
    proof: Stranded | Reach | Odds | Why | None
    """This showed that it was wrong. With None, no card was hidden, and the solver is proof."""


class Blame(NamedTuple):
    mistake: Mistake | None = None
    """This is the losing move if that was a mistake, or else the mistake nearest to it."""
    excuse: Odds | Advice | None = None
    """The losing move was as good as any other by these odds, or was this advice of Hint's."""


class _Press(NamedTuple):
    after: int
    position: Position
    line: Line


def blame(
    rules: Variant, start: Position, presses: Iterable[Line], found: Review, budget: Budget
) -> Blame:
    if found.final is Verdict.WINNABLE or (found.alive_until is None and found.is_settled):
        return Blame()
    made, alive = list(_with_positions(rules, start, presses)), found.alive_until or 0
    suspects = [press for press in reversed(made) if press.after <= alive]
    verdict = Blame()
    if found.is_settled:
        verdict = _judge_the_loss(rules, suspects.pop(0), alive, found.rescue, budget)
    else:  # The game was lost somewhere after `alive`, so those moves come first.
        suspects = made[len(suspects) :] + suspects
    slips = (_slip(rules, press) for press in suspects if budget())
    return verdict._replace(mistake=verdict.mistake or next(filter(None, slips), None))


def _with_positions(rules: Variant, position: Position, lines: Iterable[Line]) -> Iterator[_Press]:
    after = 0
    for line in lines:
        yield _Press(after, position, line)
        after, position = after + len(line), apply_line(rules, position, line)


def _judge_the_loss(
    rules: Variant, press: _Press, alive: int, rescue: Line, budget: Budget
) -> Blame:
    done = alive - press.after
    position, played = apply_line(rules, press.position, press.line[:done]), press.line[done:]
    lost = seen_by_player(rules.advance(position, played[0]))
    if (card := rules.stranded_card(lost)) is not None:
        return Blame(Mistake(alive, rescue, Stranded(card)))
    if not _unseen_cards(position):
        return Blame(Mistake(alive, rescue, None))
    if _follows(press, advice := advise(rules, seen_by_player(press.position))):
        return Blame(excuse=advice)
    if slip := _slip(rules, _Press(alive, position, played)):
        return Blame(slip)
    # A play from a seen stock is judged whole, but what follows an unseen draw is hindsight.
    draws = len(list(takewhile(DRAW.__eq__, rescue))) if knows_stock(position) else 0
    odds = _odds(rules, position, rescue[: draws + 1], played[:1], budget)
    if odds.better >= odds.played + CLEAR_LEAD:
        return Blame(Mistake(alive, rescue[: draws + 1], odds))
    return Blame(excuse=odds if odds.guesses >= GUESSES // 2 else None)


def _follows(press: _Press, advice: Advice | None) -> bool:
    return advice is not None and press.line[: len(advice.line)] == advice.line


def _slip(rules: Variant, press: _Press) -> Mistake | None:
    """Find what the cards in view had against a press. Hint must agree, and is asked last."""
    seen, move = seen_by_player(press.position), press.line[0]
    if move == DRAW and rules.redeals:
        return None
    played = _reach(rules, seen, (move,))
    falls_short = played is not None and sum(played) < sum(_reach(rules, seen, ()) or ())
    wastes_a_space = move.source == WASTE and rules.merit(seen, move) < 0
    if not (falls_short or wastes_a_space):
        return None
    if not (advice := advise(rules, seen)) or _follows(press, advice):
        return None
    if wastes_a_space and advice.why is Why.KEEPS_SPACE:
        return Mistake(press.after, advice.line, advice.why)
    better = _reach(rules, seen, advice.line)
    if played and better and sum(better) > sum(played):
        return Mistake(press.after, advice.line, Reach(better, played))
    return None


def _reach(rules: Variant, seen: Seen, first: Line) -> Gain | None:
    """Find the most that useful moves of seen cards can gain after some first moves."""

    def onward(position: Position) -> Iterator[tuple[Move, Position]]:
        moves = rules.card_moves(position)
        return outcomes(rules, position, (m for m in moves if rules.merit(Seen(position), m) > 0))

    start, home, hidden = apply_line(rules, seen, first), seen.cards_home, sum(seen.face_down)
    ways = breadth_first(start, onward, lambda at: (at.columns, at.cells, at.waste[-1:]))
    ends = [end for end, _ in islice(ways, REACH_LIMIT + 1)]
    gains = (Gain(end.cards_home - home, hidden - sum(end.face_down)) for end in ends)
    return max(gains, key=sum) if len(ends) <= REACH_LIMIT else None


def _odds(rules: Variant, position: Position, better: Line, played: Line, budget: Budget) -> Odds:
    """A guess counts only if the solver settles it after both moves."""
    solver, random = solver_for(rules), Random(0)
    odds = Odds(0, 0, 0)
    for _ in range(2 * GUESSES):
        random.shuffle(unseen := list(_unseen_cards(position)))
        guess = with_unseen(seen_by_player(position), reversed(unseen))
        ends = (apply_line(rules, guess, line) for line in (better, played))
        pair = [run(solver.search(end), within(STEPS_A_GUESS, budget)).verdict for end in ends]
        if Verdict.UNKNOWN not in pair:
            saves, wins = (verdict is Verdict.WINNABLE for verdict in pair)
            odds = Odds(odds.guesses + 1, odds.better + saves, odds.played + wins)
        if odds.guesses == GUESSES or not budget():
            break
    return odds


def _unseen_cards(position: Position) -> Cards:
    seen = seen_by_player(position)
    pairs = zip(*(b"".join((*p.columns, p.stock)) for p in (position, seen)), strict=True)
    return bytes(card for card, shown in pairs if shown == UNSEEN)
