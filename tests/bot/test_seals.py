"""Nothing shows a sealed result or deal to a member who could still play it, even to an admin."""

from dataclasses import replace

import pytest
from discord import AppCommandOptionType, app_commands

from bot.services.limits import Allowance
from cogs.common.controls import Action, Control
from engine.games import KLONDIKE
from engine.position import seen_by_player
from render.text import alt_text
from tests.support.rigged import KLONDIKE_EASY
from tests.support.searches import known_deal
from tests.support.winning import play_on, request_of
from tests.support.world import Message

CODE = "sealed-code"
BEGINS_THEIR_OWN = {Action.DAILY, Action.DUEL_PLAY}
ENDS_THE_CONTEST = {Action.DUEL_DECLINE, Action.ERASE}


class Snooper:
    """This admin tries every command, every list that autocompletes, and every control."""

    def __init__(self, world, target, monkeypatch):
        self.world, self.target, self.messages, self.offered = world, target, [], []
        monkeypatch.setattr("bot.services.deal_pool.prove_deal", known_deal)
        world.services.limits.clicks = Allowance(10_000, 1, "")

    async def seen(self, *subjects):
        for command in self.world.bot.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                await self._run(command, str(subjects[0]))
        self.messages += (Message(self.world, each, None) for each in self._public())
        parts = [(each, part) for each in self.messages for part in each.parts]
        controls = {part["custom_id"]: (each, part) for each, part in parts if "custom_id" in part}
        for custom_id, (message, part) in controls.items():
            await self._press(
                message, custom_id, *(o["value"] for o in part.get("options", [])[:1])
            )
        for action in Action:
            for subject in subjects:
                await self._press(self.messages[0], f"sol:{action}:{subject}:0:", str(subjects[0]))
        return str([self.offered, [self._whole(each) for each in self.messages if each.exists]])

    def _public(self):
        return [each for each in self.world.channel.history() if not each.flags.ephemeral]

    def _whole(self, message):
        return message.stored.content, message.stored.components, message.stored.attachments

    async def _run(self, command, game_id):
        world, name, options = self.world, command.qualified_name, {}
        if name in ("solitaire new", "solitaire race", "solitaire crowd", "solitaire duel"):
            return  # Each deals a game of its own.
        for option in command.parameters:
            if option.type is AppCommandOptionType.user:
                options[option.name] = self.target
            elif option.name == "board":
                options["board"] = True
        for option in command.parameters:
            if option.autocomplete and option.name != "timezone":
                self.offered += await world.admin.autocomplete(
                    world.channel, name, option.name, "", **options
                )
                await self._slash(name, **options, **{option.name: "Klondike"})
                options[option.name] = game_id
        await self._slash(name, **options)

    async def _slash(self, name, **options):
        self._note(await self.world.admin.slash(self.world.channel, name, **options))

    async def _press(self, message, custom_id, *values):
        if (
            message.exists
            and Control.parse(custom_id).action not in BEGINS_THEIR_OWN | ENDS_THE_CONTEST
        ):
            result = self.world.emit_click(self.world.admin, message, custom_id, *values)
            await self.world.env.settle()
            self._note(result)

    def _note(self, result):
        for each in filter(None, (result.response, *result.followups)):
            message = Message(self.world, each, self.world.admin)
            self.messages.append(message)
            self.offered.append(str(self._whole(message)))


@pytest.mark.long
async def test_an_admin_who_has_yet_to_play_learns_neither_result_nor_deal(world, monkeypatch):
    deal, ann = replace(KLONDIKE_EASY, code=CODE), world.ann
    await world.stock(KLONDIKE[1], deal)
    duel = await world.slash(ann, "duel", player=world.admin)
    duelled = await play_on(world, ann, await (await duel.press("Play")).game(), 433)
    await world.stock(KLONDIKE[1], deal)
    daily = await world.services.dailies.attempt(request_of(world, ann))
    await play_on(world, ann, daily, 3 * 3600, moves=10)
    await world.services.play.give_up(
        await world.services.play.load(daily.id), request_of(world, ann)
    )

    seen = await Snooper(world, ann, monkeypatch).seen(duelled.id, duelled.contest_id, daily.id)
    assert "5 cards home" in seen  # A daily's results are public, and the search finds them.
    cards = alt_text(KLONDIKE[1], seen_by_player(deal.start(KLONDIKE[1]))).partition("Column 2")[2]
    for secret in ("7:13", "52 plays", "won 1", CODE, cards[:40], ".gif"):
        assert secret not in seen
    await world.skip(86_400)
    assert (
        "7:13"
        in (
            await world.slash(
                world.admin, "solitaire-admin inspect", player=ann, game=str(duelled.id)
            )
        ).text
    )
