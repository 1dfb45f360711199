"""A lesson counts for nothing, and its table tells what the blue button does."""

from dataclasses import dataclass

from bot.model.choice import facts_of_choice
from bot.model.kinds import Help, Kind
from bot.model.view import Extra, Lines, TableView
from engine.message import _
from engine.moves import DRAW
from engine.teacher import Tip
from engine.words import describe_move, name_briefly

LESSON = Kind("lesson", _("Lesson"), in_stats=False, help=Help.NONE, live_table=False)


@dataclass(frozen=True)
class Teaching(Extra):
    tip: Tip | None
    """It is None if the next step shows nothing new."""

    def status(self, table: TableView, last_press: Lines, *, on_page: bool) -> Lines | None:
        game = table.game
        if game.scene.rewind_to is not None:
            return Lines(_("I see no win from here."), _("Press Go back, and try another way."))
        if self.tip:
            return Lines(*self.tip)
        if game.scene.advice is None:
            return None
        facts = facts_of_choice(game.rules, game.seen, game.scene.advice)
        step = name_briefly(facts) if facts else describe_move(game.rules, game.seen, DRAW)
        return Lines(_("Next: {move}", move=step), _("This game can still be won."))
