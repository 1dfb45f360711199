"""A duel has one public message, which shows no result until the duel is decided."""

from collections.abc import Iterator
from functools import partial

from discord import ui

from bot.contests.duel.model import Answer, DuelView, Phase, winner_of
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted, lines, mention, moment, person, small, title
from cogs.common.parts import BLUE, Picker, button, row
from cogs.common.results import NOBODY_SCORED, ranking_rule, result_row
from cogs.common.screen import Screen, replay_picture
from engine.message import _, joined


def duel_screen(view: DuelView, film: bytes | None = None) -> Screen:
    if view.phase is Phase.VOID:
        pair = joined(" – ", (person(user_id, view.names) for user_id in view.duel.duellists))
        return Screen(lines(_title(view), pair, small(_why_void(view))), alerts=True)
    return _result(view, film) if view.phase is Phase.DECIDED else _under_way(view)


def acceptance_notice(view: DuelView) -> Screen:
    inviter, rival = view.duel.duellists
    words = _(
        "{name}, {rival} has accepted your duel. It ends {when}.",
        name=mention(inviter),
        rival=person(rival, view.names),
        when=moment(view.duel.deadline),
    )
    play = button(_("Play"), Action.DUEL_PLAY, view.duel.id, BLUE)
    return Screen("⚔️ " + words, [row(play)], notifies=[inviter], alerts=True)


def rival_picker() -> Screen:
    anyone = button(_("Anyone"), Action.DUEL, argument="open")
    picker = Picker(ui.UserSelect, _("Pick a member…"), Control(Action.DUEL, argument="pick"))
    return Screen(_("Whom do you challenge?"), [picker, row(anyone)])


def declined_screen() -> Screen:
    never = button(_("Turn duels off"), Action.NO_DUELS)
    return Screen(_("You have declined. Do you want no more challenges?"), [row(never)])


def _title(view: DuelView) -> str:
    return title("⚔️ " + dotted(_("Duel"), view.duel.rules.title))


def _under_way(view: DuelView) -> Screen:
    duel, heading = view.duel, _title(view)
    terms = _("One sealed deal, each in your own time. It ends {when}.", when=moment(duel.deadline))
    rule = ranking_rule(duel.rules) if duel.by_plays else None
    state = lines(*_who_has_played(view), small(terms), small(rule))
    play = button(_("Play"), Action.DUEL_PLAY, duel.id, BLUE)
    if view.phase is not Phase.UNANSWERED:
        return Screen(heading, [state, row(play)], alerts=True)
    decline = button(_("Decline"), Action.DUEL_DECLINE, duel.id) if duel.rival_id else None
    withdraw = button(_("Withdraw"), Action.DUEL_DECLINE, duel.id, argument="own")
    body = state, row(play, decline, None if view.playing or view.finished else withdraw)
    return Screen(lines(heading, _invitation(view)), body, notifies=duel.duellists[1:], alerts=True)


def _invitation(view: DuelView) -> str:
    duel = view.duel
    name = person(duel.duellists[0], view.names)
    if duel.rival_id:
        return _("{name} challenges {rival}!", name=name, rival=mention(duel.rival_id))
    return _("{name} challenges anyone. The first to play takes it.", name=name)


def _who_has_played(view: DuelView) -> Iterator[str]:
    for user_id in view.duel.duellists:
        name = person(user_id, view.names)
        if user_id in view.finished:
            yield "✅ " + _("{name} has played", name=name)
        elif user_id in view.playing:
            yield "🃏 " + _("{name} is playing", name=name)
        else:
            yield "⏳ " + _("{name} has yet to play", name=name)


def _why_void(view: DuelView) -> str:
    if view.duel.answer is Answer.DECLINED:
        return _("This challenge was declined.")
    if view.duel.answer in (Answer.OPEN, Answer.AWAITED):
        return _("This challenge lapsed, and counts for nothing.")
    return _("This duel was called off.")


def _verdict(view: DuelView) -> str:
    if not view.results:
        return NOBODY_SCORED
    if (winner := winner_of(view.results)) is None:
        return bold("🤝 " + _("A draw: they finished level."))
    return bold("🏆 " + _("{name} wins", name=person(winner, view.names)))


def _result(view: DuelView, film: bytes | None) -> Screen:
    duel, places = view.duel, (1, 2) if winner_of(view.results) else (1, 1)
    listed = map(partial(result_row, names=view.names), places, view.results)
    first, second = (person(user_id, view.names) for user_id in duel.duellists)
    wins = bold("{}–{}".format(*view.score))
    score = _("Their score: {first} {score} {second}", first=first, score=wins, second=second)
    buttons = row(
        button(_("Rematch"), Action.DUEL, duel.id, BLUE),
        button(_("My table"), Action.DUEL_PLAY, duel.id),
        button(_("Replay"), Action.DUEL_REPLAY, duel.id) if view.results and not film else None,
    )
    heading = lines(_title(view), _verdict(view))
    picture = replay_picture(film, _("both games, side by side")) if film else None
    return Screen(heading, [lines(*listed, score), buttons], picture, alerts=True)
