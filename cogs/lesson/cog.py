"""Learn in two minutes starts a lesson, wherever the button stands."""

from bot.contests.lesson.model import LESSON
from cogs.common.controls import Action, Control
from cogs.common.dispatch import is_repeat, parsed
from cogs.common.feature import Feature, handles
from cogs.common.reply import Reply
from cogs.lesson.screens import lesson_screen
from cogs.table.answers import post_table
from cogs.table.messages import TableMessages
from engine.games import VARIANTS


class LessonCog(Feature):
    async def cog_load(self) -> None:
        TableMessages.of(self.bot).layouts[LESSON] = lesson_screen

    @handles(Action.LEARN)
    async def learn(self, reply: Reply, control: Control) -> None:
        rules = parsed(VARIANTS.__getitem__, control.argument)
        if not await is_repeat(reply, control):
            await post_table(reply, await reply.services.lessons.begin(reply.request, rules))
