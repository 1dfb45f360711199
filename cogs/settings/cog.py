"""`/solitaire settings` and More share one menu of a member's settings."""

from dataclasses import replace
from functools import partial

from bot.model.game import Game
from bot.model.terms import Preference
from cogs.common.controls import Action
from cogs.common.feature import Feature, command, handles
from cogs.common.press import Press, parsed
from cogs.common.reply import Reply
from cogs.settings.screens import WORDS, preferences_screen, switched
from cogs.table.answers import handles_on_table
from engine.message import _


class SettingsCog(Feature):
    @command(
        _("Guides, autoplay, the four-colour deck, text mode and duels"),
        **{str(each.name).lower(): meaning for each, (_name, meaning) in WORDS.items()},
    )
    async def settings(
        self,
        reply: Reply,
        guides: bool | None = None,
        autoplay: bool | None = None,
        four_colour: bool | None = None,
        text_mode: bool | None = None,
        no_duels: bool | None = None,
    ) -> None:
        given = guides, autoplay, four_colour, text_mode, no_duels
        wishes = dict(zip(Preference, given, strict=True))
        on = Preference(sum(each.value for each, wish in wishes.items() if wish))
        off = Preference(sum(each.value for each, wish in wishes.items() if wish is False))
        chosen = await reply.services.players.switch(reply.request.user_id, on=on, off=off)
        await reply.send(preferences_screen(chosen), private=True)

    @handles(Action.OPEN_SETTINGS)
    async def settings_from_home(self, press: Press) -> None:
        chosen = await press.services.players.preferences(press.request.user_id)
        await press.send(preferences_screen(chosen), private=True)

    @handles(Action.SETTINGS)
    async def change(self, press: Press) -> None:
        await press.update(preferences_screen(await _apply(press)))

    @handles_on_table(Action.TABLE_SETTINGS)
    async def change_at_table(self, press: Press) -> Game:
        game = await press.own_game()
        return replace(game, preferences=await _apply(press))


async def _apply(press: Press) -> Preference:
    on, off = parsed(partial(switched, values=press.values), press.argument)
    return await press.services.players.switch(press.request.user_id, on=on, off=off)
