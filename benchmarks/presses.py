"""How many presses of the real table's controls win each game.

The player asks Hint, and presses the blue button or Finish for me. Asking is not counted. In games
that Hint seldom wins, the deals are winnable ones and the coach is asked instead.
"""

import argparse
import asyncio
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from discord import ButtonStyle

from bot.services.limits import Allowance
from engine.deals import random_deal
from engine.games import FREECELL, KLONDIKE, VARIANTS
from engine.rules import Rules
from engine.solver.winnable import winnable_deal
from tests.support.samples import steps
from tests.support.world import Message, World

BY_HINT = (*KLONDIKE.values(), FREECELL)
MOST_PRESSES = 1000


async def presses_to_win(table: Message, *, by_hint: bool) -> int | None:
    if not by_hint:
        await table.press("More", "Coach", "Coach me")
    for presses in range(MOST_PRESSES):
        if "You won" in table.text:
            return presses
        if "Finish for me" in table.buttons:
            await table.press("Finish for me")
            continue
        if by_hint:
            await table.press("Hint")
        if ("Hint: " if by_hint else "Coach: ") not in table.text or "Go back" in table.buttons:
            return None
        [blue] = [
            label
            for label, button in table.buttons.items()
            if button["style"] == ButtonStyle.primary.value
        ]
        await table.press(blue)
    raise AssertionError(f"The advice goes in circles: {table.text}")


async def measure(rules: Rules, seed: int, *, autoplay: bool) -> int | None:
    by_hint, random = rules in BY_HINT, Random(seed)
    deal = random_deal(rules, random) if by_hint else winnable_deal(rules, random, steps(200_000))
    with TemporaryDirectory() as folder:
        async with World(str(Path(folder, "solitaire.db"))) as world:
            world.services.limits.clicks = Allowance(10_000, 10_000, "clicks")
            await world.slash(world.ann, "settings", autoplay=autoplay)
            table, _ = await world.deal(world.ann, rules, deal)
            return await presses_to_win(table, by_hint=by_hint)


async def main(keys: list[str], deals: int, *, autoplay: bool) -> None:
    print("| Game | Following | Won | Median presses |")
    for rules in map(VARIANTS.__getitem__, keys):
        counts = [await measure(rules, seed, autoplay=autoplay) for seed in range(deals)]
        wins = [count for count in counts if count]
        print(
            f"| {rules.title} | {'Hint' if rules in BY_HINT else 'the coach'} | "
            f"{len(wins)} of {deals} | {median(wins) if wins else '-'} |",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS))
    parser.add_argument("--deals", type=int, default=60)
    parser.add_argument("--autoplay", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    asyncio.run(main(options.variants, options.deals, autoplay=options.autoplay))
