"""A position's table is made here with no database, for tests that look at many."""

from bot.model.game import Game
from bot.model.offers import offers_at
from bot.model.view import Options, TableView, view_of
from engine.assists import ranked_moves, standouts


def table_of(rules, position, impasse=None, **facts):
    shown = view_of(Game(1, 1, 1, rules, position, 1, 0, **facts), 0)
    seen = shown.seen
    options = Options(
        ranked_moves(rules, seen),
        impasse,
        stock_plays=rules.stock_plays(seen),
        standouts=standouts(rules, seen),
    )
    return TableView(shown, options, offers_at(shown, options, live_table=True))
