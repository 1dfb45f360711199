"""Whatever members and admins do, every screen agrees with a recount from the games.

The recount follows docs/competing.md, and shares no code with the bot's own.
"""

import asyncio
import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import groupby, product
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from discord.utils import snowflake_time
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from bot.errors import Refusal
from bot.model.boards import Period
from bot.model.terms import Seats, Status
from cogs.boards.leaderboard import Address, leaderboard_screen
from engine.games import KLONDIKE
from engine.moves import DRAW
from tests.bot.test_puzzles import miss, solve
from tests.support.winning import LINE, play_on, request_of, stock_easy
from tests.support.world import Message, World, assert_no_crash

DAY = 86_400
COLUMNS = (
    "id player_id kind contest_id status practice struck season live moves "
    "sealed_until peak_cards peak_moves peak_time peak_at peak_plays"
)
ROW = re.compile(r"^(🥇|🥈|🥉|\*\*\d+\.\*\*) (\w+) · \*\*(.*?)\*\*(.*)$", re.MULTILINE)

members = st.integers(0, 2)
any_index = st.integers(0, 20)
plays = st.fixed_dictionaries(
    {
        "moves": st.sampled_from([76, 76, 76, 8, 2, 1]),
        "seconds": st.sampled_from([20.2, 20.7, 45]),
        "aid": st.sampled_from([None, None, "free undo", "peek", "hint", "suggestion"]),
    }
)


def clock(seconds):
    minutes, seconds = divmod(seconds, 60)
    return (
        f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        if minutes >= 60
        else f"{minutes}:{seconds:02}"
    )


def shown(message):
    """List each row's name, whether it has a medal, its score, and whether it says unaided."""
    return [
        (
            name,
            sign in "🥇🥈🥉",
            score if ":" in score else int(score.split()[0]),
            " unaided" in rest,
        )
        for sign, name, score, rest in ROW.findall(message.text)
    ]


def score(game):
    seconds = game.won and game.seconds
    measures = (game.peak_plays, seconds) if game.by_plays else (seconds, game.peak_moves)
    return not (game.won and game.unaided), -game.peak_cards, measures


def contest(games):
    standing = [game for game in games if game.peak_cards and not (game.struck or game.left)]
    return sorted(standing, key=lambda game: (score(game), game.peak_at, game.id))


def contest_rows(games):
    return [
        (
            g.name,
            g.won and place < 3,
            (g.peak_plays if g.by_plays else clock(g.seconds)) if g.won else g.peak_cards,
            g.won and g.unaided,
        )
        for place, g in enumerate(contest(games))
    ]


def compare_duel(duel, both):
    assert shown(duel) == contest_rows(both)
    placed = contest(both)
    is_level = len(placed) == 2 and score(placed[0]) == score(placed[1])
    assert ("A draw" in duel.text) == is_level
    assert duel.text.count("🥇") == sum(game.won for game in placed[: 1 + is_level])


def league_rows(games, monday):
    days, rows = defaultdict(list), defaultdict(lambda: [0, 0, 0])
    for game in games:
        if game.kind == "daily" and monday <= game.dealt < monday + timedelta(7):
            days[game.contest_id].append(game)
    for day in days.values():
        for place, game in enumerate(contest(day)):
            row = rows[game.name]
            row[:] = (
                row[0] + (((10, 8, 6)[place] if game.unaided else 2) if game.won else 1),
                row[1] + game.won,
                max(row[2], game.peak_at),
            )
    order = sorted(
        rows,
        key=lambda name: (
            -rows[name][0],
            -rows[name][1],
            rows[name][2],
            name,
        ),
    )
    return [(name, rows[name][1] > 0, rows[name][0], False) for name in order]


def in_period(day, period, today):
    monday, first = today - timedelta(today.weekday()), today.replace(day=1)
    return {
        "all": True,
        "week": day >= monday,
        "last-week": monday - timedelta(7) <= day < monday,
        "month": day >= first,
        "last-month": (first - timedelta(1)).replace(day=1) <= day < first,
    }[period]


def board_rows(games, by, period, unaided, today):
    own = defaultdict(list)
    for game in games:
        if game.kind != "solo" or game.struck or game.left or not game.peak_cards:
            continue
        if by == "cards":
            counts = in_period(game.dealt, period, today)
        else:
            alike = {"time": not game.live, "live": game.live}.get(by, True)
            counts = game.won and alike and game.unaided >= unaided
            counts = counts and in_period(game.peaked, period, today)
        if counts:
            own[game.name].append(game)

    def best(name):
        if by == "wins":
            wins = own[name]
            key = (
                -sum(g.unaided for g in wins),
                -len(wins),
                min(g.seconds for g in wins),
                max(g.peak_at for g in wins),
            )
            return key, name, len(wins), False
        return min(
            {
                "cards": (
                    (not (top := g.won and g.unaided), -g.peak_cards, g.peak_moves, g.peak_at),
                    name,
                    g.peak_cards,
                    top,
                ),
                "moves": (
                    (not top, g.peak_moves, g.seconds, g.peak_at),
                    name,
                    g.peak_moves,
                    g.unaided,
                ),
            }.get(
                by,
                ((not top, g.seconds, g.peak_moves, g.peak_at), name, clock(g.seconds), g.unaided),
            )
            for g in own[name]
        )

    return [
        (name, True, score, mark and (by == "cards" or not unaided))
        for _, name, score, mark in sorted(map(best, own))
    ]


def wins_in_a_row(games):
    ranked = [g for g in games if g.kind == "solo" and g.practice in (None, "coached", "co-op")]
    if ranked and (last := ranked[-1]).status == "open" and not (last.practice or last.struck):
        ranked.pop()
    runs = [sum(run) for _, run in groupby(g.won and not g.struck for g in ranked if g.moves)]
    return f"Wins in a row: {runs[-1] if runs else 0} · Best run: {max(runs, default=0)}"


class NothingToPick(Exception):
    """A deed needs a game of a sort that there is none of yet."""


DEEDS = []


def deed(**arguments):
    """Hypothesis leaves most of a machine's rules out of each run, so these share one rule."""

    def note(act):
        DEEDS.append(st.tuples(st.just(act.__name__), st.fixed_dictionaries(arguments)))
        return act

    return note


class Server(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner = TemporaryDirectory(), asyncio.Runner()
        self.world = self.runner.run(World(str(Path(self.folder.name, "db"))).__aenter__())
        self.members = [self.world.ann, self.world.bob, self.world.member("dee")]
        self.duels, self.banned, self.votes = {}, set(), {}
        self.tables, self.races, self.comings_and_goings = {}, {}, False
        self.aided, self.left, self.tried_today, self.solved = set(), set(), set(), []

    def teardown(self):
        with self.folder, self.runner:
            self.runner.run(self.world.aclose())

    async def games(self):
        names = {member.id: member.name for member in self.members}
        sql = f"""SELECT {", ".join(COLUMNS.split())} FROM games
            WHERE kind NOT IN ('puzzle', 'crowd') ORDER BY id"""
        rows = await self.world.database.fetch(sql)
        games = [SimpleNamespace(**dict(zip(COLUMNS.split(), row, strict=True))) for row in rows]
        for game in games:
            game.name, game.won = names[game.player_id], game.peak_cards == 52
            game.seconds, game.dealt = game.peak_time // 1000, snowflake_time(game.id).date()
            game.peaked = datetime.fromtimestamp(game.peak_at / 1000, UTC).date()
            game.by_plays = game.kind in ("daily", "duel")
            game.unaided, game.left = game.id not in self.aided, game.player_id in self.left
        return games

    async def one_of(self, index, wanted):
        found = [game for game in await self.games() if wanted(game)]
        if not found:
            raise NothingToPick
        game = await self.world.services.play.load(found[index % len(found)].id)
        return game, next(member for member in self.members if member.id == game.player_id)

    async def play(self, who, game, how, live=False):
        self.left.discard(who.id)
        if not game.is_open:
            return
        await self.world.one_move_a_press(who.id)
        if not game.depth and how["aid"]:
            game = await self.take_aid(who, game, how["aid"])
        await play_on(self.world, who, game, how["seconds"], moves=how["moves"], live=live)
        self.world.advance_clock(how["seconds"])

    async def take_aid(self, who, game, aid):
        services, request = self.world.services, request_of(self.world, who)
        if aid == "suggestion" and game.private:
            return game
        if aid != "free undo":
            self.aided.add(game.id)
        if aid == "hint":
            return await services.play.hint(game, request)
        if aid == "suggestion":
            await services.spectators.suggest(game, request_of(self.world, self.world.admin), DRAW)
            return await services.play.take_suggestion(game, request, DRAW)
        for move in LINE[: 1 if aid == "peek" else 2]:
            game = await services.play.move(game, request, move)
        return await services.play.undo(game, request)

    @initialize(first=plays, second=plays)
    def begin(self, first, second):
        setups, here = self.world.services.daily_setup, self.world.channel.id
        self.runner.run(setups.change(self.world.guild.id, lambda now: now.posting_in(here)))
        self.runner.run(self.solo(0, first | {"moves": 76}, live=False))
        self.runner.run(self.daily(1, second))

    @rule(deeds=st.lists(st.deferred(lambda: st.one_of(DEEDS)), min_size=8, max_size=8))
    def things_happen(self, deeds):
        for name, arguments in deeds:
            with suppress(NothingToPick):
                self.runner.run(getattr(self, name)(**arguments))
            self.world.advance_clock(1)
        self.runner.run(self.compare_every_screen())

    @deed(index=any_index)
    async def strike_or_restore(self, index):
        game, _ = await self.one_of(index, lambda game: game.peak_cards)
        await self.world.services.moderation.set_struck(game, not game.struck)

    @deed(who=members, how=plays, live=st.booleans())
    async def solo(self, who, how, live):
        await stock_easy(self.world)
        table = await self.world.slash(self.members[who], "new", draw=1)
        game = await table.game()
        self.tables[game.id] = table
        await self.play(self.members[who], game, how, live)

    @deed(who=members, how=plays)
    async def daily(self, who, how):
        await stock_easy(self.world)
        member, today = self.members[who], self.world.env.now().date()
        attempt = self.world.services.dailies.attempt(request_of(self.world, member))
        kept = [
            g
            for g in await self.games()
            if (g.name, g.kind, g.dealt) == (member.name, "daily", today)
        ]
        if (member.id, today) in self.tried_today and not kept:
            with pytest.raises(Refusal, match="had your try"):  # Their erased data gives no second.
                await attempt
        elif not kept:
            self.tried_today.add((member.id, today))
            await self.play(member, await attempt, how)
        else:
            assert (await attempt).id == kept[0].id

    @deed(who=members, index=any_index, how=plays)
    async def challenge(self, who, index, how):
        won, _ = await self.one_of(index, lambda g: g.id in self.tables and g.status == "won")
        member = self.members[who]
        if won.struck:
            with pytest.raises(Refusal, match="Only a won public game"):
                await self.world.services.challenges.take_on(won, request_of(self.world, member))
            return
        had = [game for game in await self.games() if game.player_id == member.id]
        attempt = await self.world.services.challenges.take_on(won, request_of(self.world, member))
        if attempt.id not in (game.id for game in had):
            assert bool(attempt.practice) == bool(had)  # Every game here is the same easy deal.
            await self.play(member, attempt, how)

    @deed(hows=st.lists(plays, min_size=2, max_size=3))
    async def race(self, hows):
        await stock_easy(self.world)
        race = await self.world.slash(self.members[0], "race", minutes=1)
        for racer in self.members[1 : len(hows)]:
            await race.by(racer).press("Join")
        await race.press("Start")
        self.left -= {racer.id for racer in self.members[: len(hows)]}
        race_id = int(race.id_of("Leave").split(":")[2])
        self.races[race_id] = race
        for racer, how in zip(self.members, hows, strict=False):
            await self.play(racer, await self.world.services.races.game_of(race_id, racer.id), how)

    @deed(who=members, hows=st.lists(plays, min_size=2, max_size=2))
    async def duel(self, who, hows):
        pair = self.members[who], self.members[who - 1]
        await stock_easy(self.world)
        duel = await self.world.slash(pair[0], "duel", player=pair[1])
        self.duels[int(duel.id_of("Play").split(":")[2])] = duel
        for member, how in zip(pair, hows, strict=True):
            await self.play(member, await (await duel.by(member).press("Play")).game(), how)

    @deed(voters=st.sets(members, min_size=2))
    async def crowd(self, voters):
        await stock_easy(self.world)
        services, request = self.world.services, request_of(self.world, self.world.admin)
        game = await services.crowds.table(request, None)
        self.world.advance_clock(150)  # After a quiet spell, a round waits for them all.
        for member in (self.members[who] for who in voters):
            vote = services.crowds.vote(game, request_of(self.world, member), DRAW)
            if member.id in self.banned:
                with pytest.raises(Refusal, match="no vote"):
                    await vote
            else:
                await vote
                self.votes[member.id] = self.votes.get(member.id, 0) + 1
        self.world.advance_clock(20)
        await services.crowds.close_round(game.id, request_of(self.world, self.world.admin).at)

    @deed(index=any_index, how=plays, fate=st.sampled_from(["play on", "co-op", "give up"]))
    async def return_to_a_game(self, index, how, fate):
        game, who = await self.one_of(index, lambda game: game.status == "open" and not game.left)
        services, request = self.world.services, request_of(self.world, who)
        if fate == "give up":
            await services.play.give_up(game, request)
            return
        if fate == "co-op" and not game.private:
            game = await services.spectators.set_seats(game, request, Seats.EVERYONE)
        await self.play(who, game, how | {"moves": 76, "aid": None})

    @deed(who=members, fate=st.sampled_from(["ban", "unban", "erase", "leave", "new season"]))
    async def upheaval(self, who, fate):
        services, guild_id, user_id = self.world.services, self.world.guild.id, self.members[who].id
        if fate == "erase":
            await services.privacy.erase(user_id)
            self.left.discard(user_id)
            self.votes.pop(user_id, None)
            self.solved = [each for each in self.solved if each[0] != user_id]
        elif fate == "leave":
            await services.moderation.note_left(
                guild_id, user_id, request_of(self.world, self.world.admin).at
            )
            if await self.world.database.fetch("SELECT 1 FROM games WHERE player_id = ?", user_id):
                self.left.add(user_id)
                self.comings_and_goings = True
        elif fate == "new season":
            season = (await services.servers.settings(guild_id)).season
            await services.moderation.end_season(guild_id, season)
        else:
            await services.moderation.set_banned(guild_id, user_id, fate == "ban")
            (self.banned.add if fate == "ban" else self.banned.discard)(user_id)

    @deed(who=members, solves=st.booleans())
    async def puzzle(self, who, solves):
        member = self.members[who]
        table = await self.world.slash(member, "puzzle", level="easy", private=True)
        self.left.discard(member.id)
        await (solve if solves else miss)(table)
        if solves:
            self.solved.append((member.id, (await table.game()).id))

    @deed(days=st.sampled_from([1, 4, 31]))
    async def time_passes(self, days):
        await self.world.restart(after=days * DAY)

    async def compare_every_screen(self):
        for _ in range(2):  # One routine's work can make more for another.
            await self.world.skip(60)
        games, today = await self.games(), self.world.env.now().date()
        await self.compare_boards(games, today)
        await self.compare_stats(games)
        await self.compare_puzzles()
        await self.compare_dailies(games, today)
        await self.compare_crowd()
        now = self.world.env.now().timestamp() * 1000
        old = {
            each for g in games if self.may_be_left_alone(g.dealt) for each in (g.id, g.contest_id)
        }
        duels, races, tables = (
            [(subject, message) for subject, message in posts.items() if subject not in old]
            for posts in (self.duels, self.races, self.tables)
        )
        for duel_id, duel in duels:
            both = [game for game in games if game.contest_id == duel_id]
            is_over = all(g.status != "open" or g.sealed_until <= now for g in both)
            compare_duel(duel, both if len(both) == 2 and is_over else [])
        for race_id, race in races:
            assert shown(race) == contest_rows([g for g in games if g.contest_id == race_id])
        for won_id, table in tables:
            ended = [g for g in games if g.contest_id == won_id and g.status != "open"]
            first = [g for g in games if g.id == won_id]
            apart = [
                [g for g in [*ended, *(g for g in first if g.won)] if g.live == live]
                for live in (0, 1)
            ]
            rows = contest_rows(apart[0]) + contest_rows(apart[1])
            assert shown(table) == (rows if first and contest(ended) else [])

    def may_be_left_alone(self, day):
        """A post that is two weeks old stays as it was when a member leaves or comes back."""
        return self.comings_and_goings and self.world.now().date() - day > timedelta(13)

    async def compare_boards(self, games, today):
        world = self.world
        seasons = (await world.services.servers.settings(world.guild.id)).season
        request, leaderboards = request_of(world, world.admin), world.services.leaderboards
        for season, by, (period, unaided) in product(
            {1, seasons},
            ("time", "live", "moves", "wins", "cards"),
            [("all", 1), *product(("all", "week", "last-week", "month", "last-month"), [0])],
        ):
            address = Address(KLONDIKE[1].key, by, period)
            asked = KLONDIKE[1], address.measure, Period(period), season
            page = await leaderboards.leaderboard(
                request, *asked, live=by == "live", unaided=unaided
            )
            board = SimpleNamespace(text=leaderboard_screen(page, "admin").body[0])
            dealt = [game for game in games if game.season == season]
            assert shown(board) == board_rows(dealt, by, period, unaided, today), address

    async def compare_crowd(self):
        """Each member is credited with their votes that were played, unless banned or erased."""
        sql = "SELECT game_id FROM crowd_games"
        for (game_id,) in await self.world.database.fetch(sql):
            game = await self.world.services.play.load(game_id)
            ended = replace(game, status=Status.GIVEN_UP, ended_at=game.updated_at)
            carriers = (await self.world.services.tables.view(ended, 0)).extra.carriers
            due = {who: count for who, count in self.votes.items() if who not in self.banned}
            assert {vote.user_id: vote.carried for vote in carriers} == due

    async def compare_puzzles(self):
        season = (await self.world.services.servers.settings(self.world.guild.id)).season
        points = Counter()
        for member in self.members:
            for user_id, game_id in self.solved:
                game = await self.world.services.play.load(game_id)
                if user_id == member.id and user_id not in self.left and not game.struck:
                    points[member.name] += game.season == season
        board = await self.world.slash(self.world.admin, "puzzle", board=True)
        assert {name: score for name, _, score, _ in shown(board)} == +points

    async def compare_stats(self, games):
        now = self.world.env.now().timestamp() * 1000
        undecided = {g.contest_id for g in games if g.kind == "duel" and now < g.sealed_until}
        for member in self.members:
            own = [g for g in games if g.player_id == member.id and g.contest_id not in undecided]
            stats = await self.world.slash(member, "stats")
            if not (played := [game for game in own if game.moves]):
                assert "hasn't played" in stats.text
                continue
            won = [game for game in played if game.status == "won" and not game.struck]
            assert f"Played {len(played)} · won {len(won)} " in stats.text
            ranked = [game for game in won if game.kind == "solo" and not game.practice]
            sorts = product((True, False), (0, 1))
            times = [[g.seconds for g in ranked if (g.unaided, g.live) == sort] for sort in sorts]
            assert re.findall(r"best ([\d:]+)", stats.text.partition("Played")[2]) == [
                clock(min(t)) for t in times if t
            ]
            assert wins_in_a_row(own) in stats.stored.attachments[0]["description"]

    async def compare_dailies(self, games, today):
        world, monday = self.world, today - timedelta(today.weekday())
        league = await world.slash(world.admin, "league")
        assert shown(league) == league_rows(games, monday)
        assert shown(await league.press("Last week")) == league_rows(games, monday - timedelta(7))
        dailies = [game for game in games if game.kind == "daily"]
        board = await world.slash(world.admin, "daily", board=True)
        assert shown(board) == contest_rows([game for game in dailies if game.dealt == today])
        for post in world.channel.history():
            text = (post := Message(world, post, world.admin)).text
            if found := re.search(r"(Daily deal ·|Week of) (\d+ \w+ \d+)\n", text):
                if "streak" in text:
                    continue  # A board that a member asked for stays as it was.
                day = datetime.strptime(found[2], "%d %b %Y").replace(tzinfo=UTC).date()
                if self.may_be_left_alone(day):
                    continue
                on_the_day = contest_rows([game for game in dailies if game.dealt == day])
                assert shown(post) == (
                    league_rows(games, day) if "Week" in found[1] else on_the_day
                )


@pytest.mark.long
def test_every_screen_agrees_with_a_recount(monkeypatch, caplog):
    async def no_film(*args):
        raise Refusal("Filming would take most of the time.")

    monkeypatch.setattr("bot.contests.match.service.Matches.film", no_film)
    monkeypatch.setattr("cogs.table.messages.LIVE_TABLE_PAUSE", 0)
    monkeypatch.setattr("cogs.posted.keeper.SWEEP_SECONDS", 60)
    no_shrinking = [Phase.generate]  # It would take minutes.
    brief = settings(max_examples=8, stateful_step_count=3, phases=no_shrinking)
    run_state_machine_as_test(Server, settings=brief)
    assert_no_crash(caplog)
