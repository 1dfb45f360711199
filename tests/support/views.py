"""A position's table is made here with no database, for tests that look at many."""

from bot.model.game import Game, view_of
from bot.model.offers import offers_at
from bot.model.view import Options, TableView
from engine.assists import ranked_moves, standouts


def game_at(rules, position, **facts):
    usual = {"id": 1, "player_id": 1, "guild_id": 1, "channel_id": 1, "updated_at": 0}
    return Game(rules=rules, position=position, **usual | facts)


def table_of(rules, position, impasse=None, **facts):
    shown = view_of(game_at(rules, position, **facts), 0)
    seen = shown.seen
    options = Options(
        ranked_moves(rules, seen),
        impasse,
        stock_plays=rules.stock_plays(seen),
        standouts=standouts(rules, seen),
    )
    return TableView(shown, options, offers_at(shown, options, live_table=True))
