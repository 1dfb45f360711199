"""Lays out a race's message. Of the racers' cards it shows only those that are home."""

from collections.abc import Iterator

from bot.contests.race.model import MAX_RACERS, RaceView, Stage
from bot.model.clock import MINUTE
from bot.model.terms import Status
from bot.model.view import GameView
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted, lines, mention, moment, person, placed, small, title
from cogs.common.parts import BLUE, GREEN, Button, button, row
from cogs.common.results import NOBODY_SCORED, UNAIDED_FIRST, result_row
from cogs.common.screen import Picture, Screen, replay_picture
from engine.cards import label
from engine.goals import Goal
from engine.message import Say, _, joined, plural
from engine.moves import Area
from engine.piles import cards_in
from engine.words import counted, duration
from render.boards import Lane, race_png


def race_screen(view: RaceView, *, offers_live: bool = False, film: bytes | None = None) -> Screen:
    match view.race.stage:
        case Stage.LOBBY if view.racers:
            return _lobby(view, offers_live)
        case Stage.RUNNING:
            return _scoreboard(view)
        case Stage.OVER:
            return _results(view, film)
    closed = _("This lobby closed without a race. `/solitaire race` opens another.")
    return Screen(lines(_title(view), closed))


def start_notice(view: RaceView) -> Screen:
    """Notify those who joined, since their clocks are running. The host knows already."""
    others = view.racers[1:]
    words = "🏁 " + _("The race has started, {names}!", names=" ".join(map(mention, others)))
    table = button(_("Open my table"), Action.RACE_TABLE, view.race.id, BLUE)
    return Screen(words, [row(table)], notifies=others, alerts=True)


def _title(view: RaceView) -> str:
    return title("🏁 " + dotted(_("Race"), view.race.rules.title))


def _lobby(view: RaceView, offers_live: bool) -> Screen:
    race = view.race
    terms = plural(
        "One winnable deal, {n} minute. The lobby closes {when}.",
        "One winnable deal, {n} minutes. The lobby closes {when}.",
        race.time_limit // MINUTE,
        when=moment(race.deadline),
    )
    host, *others = (person(racer, view.names) for racer in view.racers)
    count = bold(_("{count} of {most} racers", count=len(view.racers), most=MAX_RACERS))
    buttons = row(
        button(_("Join"), Action.RACE_JOIN, race.id, GREEN),
        button(_("Leave"), Action.RACE_LEAVE, race.id),
        button(_("Start"), Action.RACE_START, race.id, BLUE),
    )
    words = _("Live table: allowed") if race.allows_live else _("Live table: not allowed")
    switch = Button(words, Control(Action.RACE_LIVE, race.id, revision=int(not race.allows_live)))
    racers = lines(count, _("{name} (host)", name=host), *others)
    body = racers, buttons, row(switch) if offers_live else None
    return Screen(lines(_title(view), terms), body)


def _scoreboard(view: RaceView) -> Screen:
    heading = lines(
        _title(view),
        _("Time is up {when}.", when=moment(view.race.deadline)),
        small(_("Racers may use the live table.")) if view.race.allows_live else None,
    )
    goal = view.race.rules.goal
    lanes = [_lane(game, view.names.get(game.player_id, "")) for game in view.games]

    def draw(say: Say) -> bytes:
        spoken = [lane._replace(state=say(lane.state)) for lane in lanes]
        return race_png(spoken, goal.cards, say)

    listed = (
        dotted(
            placed(place, game.player_id, view.names, medal=False),
            None if game.is_clean_win else goal.counted(lane.cards_home),
            lane.state,
            _("aided") if game.is_clean_win and game.is_aided else None,
        )
        for place, (game, lane) in enumerate(zip(view.games, lanes, strict=True), 1)
    )
    alt = joined("; ", (_("Scoreboard"), *(_in_words(lane, goal) for lane in lanes)))
    buttons = row(
        button(_("Open my table"), Action.RACE_TABLE, view.race.id, BLUE),
        button(_("Leave"), Action.RACE_LEAVE, view.race.id),
    )
    is_mixed = any(game.is_clean_win and game.is_aided for game in view.games)
    rule = small(UNAIDED_FIRST) if is_mixed else None
    body = lines(*listed, rule) or NOBODY_SCORED, buttons
    return Screen(heading, body, Picture(draw, "race.png", alt))


def _lane(game: GameView, name: str) -> Lane:
    seen, time, state = game.seen, duration(game.time), ""
    if game.status is Status.WON:
        state = _("won in {time}", time=time)
    elif game.status is Status.GIVEN_UP:
        state = _("gave up")
    piles = game.rules.piles_in(Area.FOUNDATION)
    tops = [cards_in(game.rules, seen, pile)[-1:] for pile in piles]
    face_down = sum(seen.face_down) if game.rules.deals_face_down else None
    return Lane(game.peak.cards, game.moves, time, state, name, tops, face_down)


def _in_words(lane: Lane, goal: Goal) -> str:
    hidden = _("{count} face down", count=lane.face_down) if lane.face_down else None
    tops = " ".join(map(label, b"".join(lane.foundations)))
    moves = counted(lane.moves, "move")
    return dotted(lane.name, goal.counted(lane.cards_home), tops, hidden, moves, lane.state)


def _results(view: RaceView, film: bytes | None) -> Screen:
    offers_film = film is None and any(game.is_placed for game in view.games)
    buttons = row(
        button(_("Rematch"), Action.REMATCH, view.race.id, BLUE),
        button(_("My table"), Action.RACE_TABLE, view.race.id),
        button(_("Replay"), Action.RACE_REPLAY, view.race.id) if offers_film else None,
    )
    body = lines(*_places(view)) or NOBODY_SCORED, buttons
    picture = replay_picture(film, _("the leading racers, side by side")) if film else None
    return Screen(lines(_title(view), _("Final results")), body, picture)


def _places(view: RaceView) -> Iterator[str]:
    for place, game in enumerate(view.games, 1):
        if game.is_placed:
            yield result_row(place, game, view.names)
        else:
            yield small(dotted(person(game.player_id, view.names), game.rules.goal.counted(0)))
