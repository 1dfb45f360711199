"""Starting games."""

from dataclasses import replace
from secrets import SystemRandom

from bot.errors import Refusal
from bot.game import Game, Practice, Request, Scene, Status
from bot.services.limits import MAX_OPEN_GAMES, Limits
from bot.storage import deal_pool, games, history, players, servers
from bot.storage.database import Database, Transaction
from engine.deals import Deal, deal_from_code, opening, random_deal
from engine.rules import Rules


class Dealer:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database = database
        self._limits = limits

    async def new_game(
        self, request: Request, rules: Rules, *, private: bool = False, winnable: bool = True
    ) -> Game:
        """A ranked game, on a deal that nobody has seen."""
        self._limits.new_games.spend(request.user_id, request.at)
        async with self._database.transaction() as transaction:
            proven = await deal_pool.take(transaction, rules) if winnable else None
            deal = proven or random_deal(rules, SystemRandom())
            note = "No proven deal was ready, so this one is random." * (winnable and not proven)
            game = replace(fresh_game(request, rules, deal), private=private, scene=Scene(note))
            return await seat(transaction, game, deal)

    async def from_code(self, request: Request, rules: Rules, code: str, *, private: bool) -> Game:
        try:
            deal = deal_from_code(rules, code)
        except ValueError as error:
            raise Refusal(str(error)) from None
        return await self._practice(request, rules, deal, Practice.CHOSEN_DEAL, private)

    async def again(self, request: Request, game: Game) -> Game:
        """The same deal as a game that is over, or that is given up here."""
        require_unsealed(game, request.at, "A second try")
        deal = await history.deal_of(self._database, game)
        return await self._practice(request, game.rules, deal, Practice.RETRY, game.private, game)

    async def _practice(
        self,
        request: Request,
        rules: Rules,
        deal: Deal,
        reason: Practice,
        private: bool,
        ending: Game | None = None,
    ) -> Game:
        self._limits.new_games.spend(request.user_id, request.at)
        game = replace(fresh_game(request, rules, deal), private=private, practice=reason)
        async with self._database.transaction() as transaction:
            if ending and ending.is_open:
                await give_up(transaction, ending, request.at)
            return await seat(transaction, game, deal)


def fresh_game(request: Request, rules: Rules, deal: Deal) -> Game:
    return Game(
        id=request.id,
        player_id=request.user_id,
        guild_id=request.guild_id,
        rules=rules,
        position=opening(rules, deal.deck),
        channel_id=request.channel_id,
        updated_at=request.at,
        code=deal.code,
        proven=bool(deal.solution),
    )


async def seat(transaction: Transaction, game: Game, deal: Deal) -> Game:
    """Store a new game, giving up the player's oldest if they have too many open."""
    now = game.updated_at
    # Last in line are contests, for they cannot be played again.
    others = await games.open_games(transaction, game.player_id)
    others.sort(key=lambda other: (other.is_sealed(now), other.id))
    note = game.scene.note
    for oldest in others[: max(0, len(others) + 1 - MAX_OPEN_GAMES)]:
        await give_up(transaction, oldest, now)
        note += (
            f" You had {MAX_OPEN_GAMES} games open, "
            f"so the oldest ({oldest.rules.title}) is given up."
        )
    game = replace(
        game,
        scene=Scene(note.strip()),
        season=(await servers.load(transaction, game.guild_id)).season,
        settings=await players.settings_of(transaction, game.player_id),
    )
    await games.insert(transaction, game)
    await history.begin(transaction, game.id, deal)
    return game


async def give_up(transaction: Transaction, game: Game, at: int) -> Game:
    at = max(at, game.updated_at)
    ended = replace(
        game,
        status=Status.GIVEN_UP,
        revision=game.revision + 1,
        ended_at=at,
        scene=Scene(),
        votes=0,
    )
    await games.save(transaction, ended, game.revision)
    await history.close(transaction, game.id)
    return ended


def require_unsealed(game: Game, now: int, what: str) -> None:
    if game.is_sealed(now):
        raise Refusal(f"{what} must wait until the {game.kind} is over: others play this deal too.")
