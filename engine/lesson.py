"""A lesson is a small table on which sensible play shows each kind of move that a game has.

The search swaps two cards at a time, and keeps each swap after which the play teaches no less.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import partial, reduce
from itertools import combinations, repeat, takewhile
from operator import attrgetter
from random import Random
from typing import NamedTuple

from engine.assists import pressed, ranked_moves
from engine.cards import Cards
from engine.deals import Deal
from engine.families import teacher_for
from engine.moves import DRAW, Line, Move, takes_back
from engine.play import apply_line
from engine.position import Position, Seen, seen_by_player
from engine.search.stepwise import Budget
from engine.stock import knows_stock
from engine.teacher import Teacher, Tip, Topic
from engine.variant import Variant

PRESSES = range(8, 26)
SWAPS_A_TRY = 500


class Lesson(NamedTuple):
    """A lesson is what comes of playing sensibly on the table that some cards make."""

    rules: Variant
    cards: Cards
    presses: list[Line]
    told: list[Topic]
    end: Position
    is_whole: bool
    """It tells every topic, and is won in a fitting number of presses."""

    @property
    def deal(self) -> Deal:
        gone = bytes((Counter(self.rules.pack) - Counter(self.cards)).elements())
        start = teacher_for(self.rules).table(self.cards)
        return Deal(self.cards + gone, solution=sum(self.presses, ()), board=start)

    @property
    def worth(self) -> tuple[int, ...]:
        """Of two whole lessons, the better is shorter and tells its topics more in order."""
        disorder = sum(one.value > later.value for one, later in combinations(self.told, 2))
        polish = -3 * len(self.presses) - disorder if self.is_whole else 0
        return self.is_whole, self.end.won, len(self.told), self.end.cards_home, polish


def find_lesson(rules: Variant, budget: Budget, polish: int = 0) -> Lesson | None:
    """Find a whole lesson, and try `polish` more swaps on it. The same call finds the same one."""
    random = Random(0)
    while budget():
        best = lesson_on(rules, teacher_for(rules).cards())
        for _ in takewhile(lambda _: budget(), range(SWAPS_A_TRY)):
            if (best := _improved(best, random)).is_whole:
                return reduce(_improved, repeat(random, polish), best)
    return None


def lesson_on(rules: Variant, cards: Cards) -> Lesson:
    teacher = teacher_for(rules)
    position, untold = teacher.table(cards), set(teacher.syllabus())
    presses: list[Line] = []
    told = []
    while not position.won and len(presses) < PRESSES.stop:
        if not (press := rules.finishing_line(position)):
            if not (press := _sensible_press(rules, position, Topic.TAKE_BACK in untold)):
                break
            if news := _news(teacher, position, press, untold):
                untold.remove(news[0])
                told.append(news[0])
        presses.append(press)
        position = reduce(rules.advance, press, position)
    is_whole = position.won and not untold and len(presses) in PRESSES
    return Lesson(rules, cards, presses, told, position, is_whole)


def tip_for(rules: Variant, start: Position, made: Iterable[Line], press: Line) -> Tip | None:
    """Say what is new in a press, after those already made. Each topic is told once."""
    teacher, position = teacher_for(rules), start
    untold = teacher.syllabus()
    for earlier in made:
        if told := _news(teacher, position, earlier, untold):
            del untold[told[0]]
        position = apply_line(rules, position, earlier)
    news = _news(teacher, position, press, untold)
    return Tip(news[1], untold[news[0]]) if news else None


def _news(
    teacher: Teacher, position: Position, press: Line, untold: Collection[Topic]
) -> tuple[Topic, str] | None:
    remarks = dict(teacher.remarks(position, press))
    topic = min(remarks.keys() & untold, key=attrgetter("value"), default=None)
    return (topic, remarks[topic]) if topic else None


def _improved(lesson: Lesson, random: Random) -> Lesson:
    cards = bytearray(lesson.cards)
    one, other = random.sample(range(len(cards)), 2)
    cards[one], cards[other] = cards[other], cards[one]
    return max(lesson_on(lesson.rules, bytes(cards)), lesson, key=attrgetter("worth"))


def _sensible_press(rules: Variant, position: Position, may_take_back: bool) -> Line:
    """Choose as a good player would, from the seen cards. A draw is the last resort."""
    seen = seen_by_player(position)
    if useful := _useful_moves(rules, seen):
        return (max(useful, key=partial(rules.is_progress, seen)),)
    for move in filter(takes_back, rules.card_moves(seen)) if may_take_back else ():
        after = Seen(rules.advance(seen, move))
        opened = (then for then in _useful_moves(rules, after) if then.target == move.target)
        if any(rules.is_progress(after, then) for then in opened):
            return (move,)
    if rules.redeals and knows_stock(seen):
        return next((play.line for play in rules.stock_plays(seen)), ())
    return pressed(rules, position, DRAW) if rules.can_draw(seen) else ()


def _useful_moves(rules: Variant, seen: Seen) -> list[Move]:
    return [move for move, is_useful in ranked_moves(rules, seen) if is_useful]
