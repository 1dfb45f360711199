"""A duel has one public message, which shows no result until the duel is decided."""

from collections.abc import Iterator

from discord import ui

from bot.contests.duel.model import Answer, DuelView, Phase, winner_of
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted, lines, mention, moment, person, small, title
from cogs.common.parts import BLUE, Part, Picker, Row, Text, button, rows
from cogs.common.results import ranking_rule, result_row
from cogs.common.screen import Screen, replay_picture
from engine.message import _, joined


def duel_screen(view: DuelView, film: bytes | None = None) -> Screen:
    if view.phase is Phase.VOID:
        pair = joined(" – ", (person(user_id, view.names) for user_id in view.duel.duellists))
        screen = Screen(lines(_title(view), pair, small(_why_void(view))))
    elif view.phase is Phase.DECIDED:
        picture = replay_picture(film, _("both games, side by side")) if film else None
        screen = Screen(lines(_title(view), _verdict(view)), picture, list(_result(view, film)))
    else:
        screen = _under_way(view)
    return screen._replace(alerts=True)


def acceptance_notice(view: DuelView) -> Screen:
    inviter, rival = view.duel.duellists
    words = _(
        "{name}, {rival} has accepted your duel. It ends {when}.",
        name=mention(inviter),
        rival=person(rival, view.names),
        when=moment(view.duel.deadline),
    )
    play = button(_("Play"), Action.DUEL_PLAY, view.duel.id, BLUE)
    return Screen("⚔️ " + words, body=[Row([play])], notifies=[inviter], alerts=True)


def rival_picker() -> Screen:
    anyone = button(_("Anyone"), Action.DUEL, argument="open")
    picker = Picker(ui.UserSelect, _("Pick a member…"), Control(Action.DUEL, argument="pick"))
    return Screen(_("Whom do you challenge?"), body=[picker, *rows([anyone])])


def declined_screen() -> Screen:
    never = button(_("Turn duels off"), Action.NO_DUELS)
    return Screen(_("You have declined. Do you want no more challenges?"), body=rows([never]))


def _title(view: DuelView) -> str:
    return title("⚔️ " + dotted(_("Duel"), view.duel.rules.title))


def _under_way(view: DuelView) -> Screen:
    duel, is_unanswered = view.duel, view.phase is Phase.UNANSWERED
    terms = _("One sealed deal, each in your own time. It ends {when}.", when=moment(duel.deadline))
    buttons = [button(_("Play"), Action.DUEL_PLAY, view.duel.id, BLUE)]
    rule = small(ranking_rule(duel.rules)) if duel.by_plays else None
    if is_unanswered and duel.rival_id:
        buttons.append(button(_("Decline"), Action.DUEL_DECLINE, view.duel.id))
    if is_unanswered and not (view.playing or view.finished):
        buttons.append(button(_("Withdraw"), Action.DUEL_DECLINE, duel.id, argument="own"))
    return Screen(
        lines(_title(view), _invitation(view) if is_unanswered else None),
        body=[Text(lines(*_who_has_played(view), small(terms), rule)), *rows(buttons)],
        notifies=duel.duellists[1:] if is_unanswered else (),
    )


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
        return _("Nobody has scored a card.")
    if (winner := winner_of(view.results)) is None:
        return bold("🤝 " + _("A draw: they finished level."))
    return bold("🏆 " + _("{name} wins", name=person(winner, view.names)))


def _result(view: DuelView, film: bytes | None) -> Iterator[Part]:
    places = (1, 2) if winner_of(view.results) else (1, 1)
    placed = (
        result_row(n, each, view.names) for n, each in zip(places, view.results, strict=False)
    )
    first, second = (person(user_id, view.names) for user_id in view.duel.duellists)
    score = _(
        "Their score: {first} {score} {second}",
        first=first,
        second=second,
        score=bold("{}–{}".format(*view.score)),
    )
    yield Text(lines(*placed, score))
    buttons = [
        button(_("Rematch"), Action.DUEL, view.duel.id, BLUE),
        button(_("My table"), Action.DUEL_PLAY, view.duel.id),
    ]
    if view.results and not film:
        buttons.append(button(_("Replay"), Action.DUEL_REPLAY, view.duel.id))
    yield from rows(buttons)
