"""Five scripted members play four weeks of the daily, in a server with nothing set up.

Each has one try a day through the real services, with autoplay on, and sees only what a table
shows. A careful press is the one that Hint would choose, though Hint is never pressed. A careless
one is any useful move, or else a draw, or with neither a careful one.

`--cold` instead times a deal that somebody waits for.
"""

import argparse
import asyncio
from calendar import day_name
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

from bot.contests.daily.rota import ROTA
from bot.model.choice import Choice, FromStock, first_press
from bot.model.clock import DAY, SECOND, WEEK_DAYS, monday_of
from bot.model.counting import Result
from bot.model.game import Game
from bot.model.orders import Order
from bot.model.request import Request
from bot.model.view import Options
from bot.services.deal_pool import SEARCH_SECONDS
from bot.storage import deal_pool
from bot.storage.schema import opened
from bot.wiring import Services
from bot.workers.jobs import find_deal, prove_deal
from engine.families import advise
from engine.games import KLONDIKE
from engine.grade import Grade
from engine.moves import DRAW
from engine.solver.grading import GAMES, ease
from engine.solver.winnable import proven_deal, suits

GUILD, MOST_PRESSES = 1, 300
FIRST_DAY = monday_of(20_500)


class Member(NamedTuple):
    name: str
    care: float
    """This share of their presses is careful."""
    seconds_a_press: int


MEMBERS = (
    CAREFUL := Member("careful and slow", 1, 9),
    QUICK := Member("careless and quick", 0, 2),
    *(Member(f"{care:.0%} careful", care, 4) for care in (0.3, 0.5, 0.7)),
)


class Try(NamedTuple):
    result: Result
    presses: int


def choose(game: Game, options: Options, member: Member, random: Random) -> Choice | None:
    rules, seen = game.rules, game.seen
    if random.random() >= member.care:
        useful: list[Choice] = [move for move, helps in options.moves if helps and move != DRAW]
        useful += (FromStock(p.card, p.line[-1].target) for p in options.stock_plays if p.useful)
        if useful or rules.can_draw(seen):
            return random.choice(useful or [DRAW])
    advice = advise(rules, seen)
    return first_press(rules, seen, advice.line)[0] if advice else None


async def play_day(services: Services, member: Member, day: int, random: Random) -> Try:
    request = Request(0, MEMBERS.index(member) + 1, GUILD, 1, day * DAY, member.name)
    game, presses = await services.dailies.attempt(request), 0
    while game.is_open:
        request = request._replace(at=request.at + member.seconds_a_press * SECOND)
        options, presses = await services.tables.options(game.rules, game.seen), presses + 1
        plays_on = not options.stuck and presses < MOST_PRESSES
        if options.can_finish:
            game = await services.play.finish(game, request)
        elif plays_on and (choice := choose(game, options, member, random)):
            game = await services.play.move(game, request, choice)
        else:
            game = await services.play.give_up(game, request)
    return Try(game, presses)


async def four_weeks(weeks: int) -> None:
    random = Random(0)
    days: defaultdict[int, list[dict[Member, Try]]] = defaultdict(list)
    graders: defaultdict[int, list[float]] = defaultdict(list)
    with TemporaryDirectory() as folder:
        async with opened(str(Path(folder, "solitaire.db"))) as database:
            services = Services(database)
            for number in range(weeks * WEEK_DAYS):
                order = ROTA[weekday := number % WEEK_DAYS]
                rules, level, band = order
                dealing = Random(number)  # Par is left out, since it would double the time.
                while not suits(
                    rules, deal := proven_deal(rules, dealing, lambda: True), level, band
                ):
                    pass
                graders[weekday].append(int(ease(rules, deal.start(rules))) / GAMES)
                async with database.transaction() as transaction:
                    await deal_pool.add(transaction, rules, deal, order.shelf)
                day = FIRST_DAY + number
                days[weekday].append({m: await play_day(services, m, day, random) for m in MEMBERS})
            await services.close()
    report(days, graders)


def both_won(days: list[dict[Member, Try]]) -> list[tuple[Result, Result]]:
    pairs = [(day[CAREFUL].result, day[QUICK].result) for day in days]
    return [pair for pair in pairs if all(result.is_clean_win for result in pair)]


def careful_above(days: list[dict[Member, Try]]) -> str:
    pairs = both_won(days)
    return f"{sum(careful.order < quick.order for careful, quick in pairs)} of {len(pairs)}"


def report(days: dict[int, list[dict[Member, Try]]], graders: dict[int, list[float]]) -> None:
    print("| Day | Game | Grade | The grader wins | Members won | Median presses | Careful above |")
    for weekday, (rules, level, _band) in enumerate(ROTA):
        tries = [each for day in days[weekday] for each in day.values()]
        print(
            f"| {day_name[weekday]} | {rules.title} | {level} | {mean(graders[weekday]):.0%} | "
            f"{mean(each.result.is_clean_win for each in tries):.0%} | "
            f"{median(each.presses for each in tries):.0f} | {careful_above(days[weekday])} |"
        )
    print(f"From Monday to Friday the grader wins {mean(mean(graders[n]) for n in range(5)):.0%}.")
    every_day = [day for same_weekday in days.values() for day in same_weekday]
    for member in MEMBERS:
        won = sum(day[member].result.is_clean_win for day in every_day)
        print(f"{member.name}: won {won} of {len(every_day)}")
    pairs = both_won(every_day)
    by_time = sum(one.time_at_peak < other.time_at_peak for one, other in pairs)
    print(
        f"When both won, the careful member stood above the quick one on {careful_above(every_day)}"
        f" days, and was level on plays on {sum(one.plays == other.plays for one, other in pairs)}."
        f" By time it would be {by_time}."
    )


def cold(deals: int) -> None:
    def seconds(search: Callable[[Order, float], object], order: Order) -> float:
        began = process_time()
        search(order, SEARCH_SECONDS)
        return process_time() - began

    def usual(search: Callable[[Order, float], object], *orders: Order) -> float:
        return median(seconds(search, orders[n % len(orders)]) for n in range(deals))

    any_deal, hard = Order(KLONDIKE[1]), Order(KLONDIKE[1], Grade.HARD)
    baseline = usual(find_deal, any_deal)
    print("| A first | Waits, CPU s | With par and grade first | Ratio |")
    for name, wait, whole in (
        ("daily", usual(prove_deal, *ROTA), baseline),
        ("duel", usual(prove_deal, any_deal), baseline),
        ("hard level", usual(prove_deal, hard), usual(find_deal, hard)),
    ):
        print(f"| {name} | {wait:.2f} | {whole:.2f} | {wait / whole:.2f} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=4)
    parser.add_argument("--cold", action="store_true")
    parser.add_argument("--deals", type=int, default=14, help="for each figure of --cold")
    options = parser.parse_args()
    cold(options.deals) if options.cold else asyncio.run(four_weeks(options.weeks))
