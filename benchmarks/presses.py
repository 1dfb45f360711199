"""This counts the presses of the real table's controls that win each game.

The player asks Hint, and presses the blue button or Finish for me. Asking is not counted. Games
that few shuffles win get winnable deals and, but for Cast Out Nines, the coach is asked instead.

At every table on the way, each live button that should move a card is tried on the engine, and the
message's height at 390 px is added up from its parts, by the sizes that the demo gives them.
"""

import argparse
import asyncio
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from discord import ButtonStyle
from PIL import Image

from bot.model.choice import line_of, parse_choice
from bot.model.game import Game
from bot.model.offers import movable_cards
from bot.services.limits import Allowance
from cogs.common.controls import Action, Control
from engine.deals import random_deal
from engine.forced import impasse
from engine.games import CAST_OUT_NINES, FREECELL, KLONDIKE, PYRAMID, TRIPEAKS, VARIANTS
from engine.legal import legal_moves
from engine.moves import parse_pile
from engine.piles import is_pointless
from engine.solver.winnable import winnable_deal
from engine.variant import Variant
from tests.support.phone import ROW_WIDTH
from tests.support.samples import steps
from tests.support.views import table_of
from tests.support.world import Message, World

SHUFFLED = (*KLONDIKE.values(), FREECELL, TRIPEAKS, PYRAMID)
BY_HINT = (*SHUFFLED, CAST_OUT_NINES)
MOST_PRESSES = 1000
_FRAME, _LINE, _SMALL_LINE, _BUTTONS, _MENU, _GAP = 63, 22, 19, 32, 40, 4.6
"""These are pixels. `benchmarks.browser` prints the real heights to check these by."""


@dataclass
class Survey:
    buttons: int = 0
    dead: int = 0
    tables: int = 0
    """These follow a press, and do not offer Finish for me."""
    single_choice: int = 0
    only_draw: int = 0
    rows: set[int] = field(default_factory=set)
    heights: set[int] = field(default_factory=set)

    async def look_at(self, table: Message) -> None:
        game = await table.game()
        for button in table.buttons.values():
            control = Control.parse(button["custom_id"])
            if not button.get("disabled") and (moves := _moves(game, control)) is not None:
                self.buttons += 1
                self.dead += not moves
        if (
            game.depth
            and "Finish for me" not in table.buttons
            and not impasse(game.rules, game.seen)
        ):
            cards = movable_cards(table_of(game.rules, game.position))
            self.tables += 1
            self.single_choice += len(cards) + game.rules.can_draw(game.seen) == 1
            self.only_draw += not cards
        width, height = Image.open(BytesIO(await table.file())).size
        text = sum(_SMALL_LINE if x.startswith("-#") else _LINE for x in table.text.split("\n"))
        rows = len(table.rows)
        controls = (rows - 1) * _BUTTONS + _MENU + (rows + 2) * _GAP
        self.rows.add(rows)
        self.heights.add(round(_FRAME + text + height * ROW_WIDTH / width + controls))


def _moves(game: Game, control: Control) -> bool | None:
    """Tell whether a press would change the position, or return None if it is not meant to."""
    rules, seen = game.rules, game.seen
    match control.action:
        case Action.MOVE:
            return line_of(rules, seen, parse_choice(control.argument)) is not None
        case Action.TAP:
            pile = parse_pile(control.argument)
            legal = legal_moves(rules, seen)
            return any(move.source == pile and not is_pointless(seen, move) for move in legal)
        case Action.SKIP:
            return rules.can_draw(seen)
        case Action.UNDO:
            return game.depth > 0
        case Action.REDO:
            return game.redos > 0
    return None


async def presses_to_win(table: Message, survey: Survey, *, by_hint: bool) -> int | None:
    if not by_hint:
        await table.press("More", "Coach", "Coach me")
    for presses in range(MOST_PRESSES):
        if "You won" in table.text:
            return presses
        await survey.look_at(table)
        if "Finish for me" in table.buttons:
            await table.press("Finish for me")
            continue
        if table.buttons["Hint"].get("disabled"):
            return None
        if by_hint:
            await table.press("Hint")
        if ("Hint: " if by_hint else "Coach: ") not in table.text or "Go back" in table.buttons:
            return None
        [blue] = table.styled(ButtonStyle.primary)
        await table.press(blue)
    raise AssertionError(f"The advice goes in circles: {table.text}")


async def measure(rules: Variant, seed: int, survey: Survey, **settings: bool) -> int | None:
    by_hint, random = rules in BY_HINT, Random(seed)
    deal = (
        random_deal(rules, random)
        if rules in SHUFFLED
        else winnable_deal(rules, random, steps(200_000))
    )
    with TemporaryDirectory() as folder:
        async with World(str(Path(folder, "solitaire.db")), web_url="http://127.0.0.1") as world:
            world.services.limits.clicks = Allowance(10_000, 10_000, "clicks")
            await world.slash(world.ann, "settings", **settings)
            table, _ = await world.deal(world.ann, rules, deal)
            return await presses_to_win(table, survey, by_hint=by_hint)


async def main(keys: list[str], deals: int, **settings: bool) -> None:
    print("| Game | Following | Won | Median presses | One choice | Only Draw | Dead | Rows | px |")
    for rules in map(VARIANTS.__getitem__, keys):
        survey = Survey()
        counts = [await measure(rules, seed, survey, **settings) for seed in range(deals)]
        wins = [count for count in counts if count]
        print(
            f"| {rules.title} | {'Hint' if rules in BY_HINT else 'the coach'} | "
            f"{len(wins)} of {deals} | {median(wins) if wins else '-'} | "
            f"{survey.single_choice / survey.tables:.1%} of {survey.tables} | {survey.only_draw} | "
            f"{survey.dead / survey.buttons:.0%} | {sorted(survey.rows)} | "
            f"{sorted(survey.heights)} |",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS))
    parser.add_argument("--deals", type=int, default=60)
    parser.add_argument("--autoplay", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--guides", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    asyncio.run(
        main(options.variants, options.deals, autoplay=options.autoplay, guides=options.guides)
    )
