"""A duel's one public message. It shows no result until the duel is decided."""

from collections.abc import Iterator

from discord import ButtonStyle, ui

from bot.model.duels import Answer, DuelView, Phase
from cogs.common.controls import Action, Control
from cogs.common.markup import bold, dotted, lines, mention, moment, person, small, title
from cogs.common.parts import Button, Part, Picker, Text, rows
from cogs.common.results import result_row
from cogs.common.screen import Picture, Screen
from cogs.review.screens import replay_picture
from engine.message import _


def duel_screen(view: DuelView, film: bytes | None = None) -> Screen:
    if view.phase is Phase.VOID:
        return Screen(lines(_title(view), small(_why_void(view))))
    if view.phase is Phase.DECIDED:
        return Screen(
            lines(_title(view), _verdict(view)),
            _film(film) if film else None,
            list(_result(view, film)),
        )
    duel = view.duel
    terms = _("One sealed deal, each in your own time. It ends {when}.", when=moment(duel.deadline))
    play = _button(view, _("Play"), Action.DUEL_PLAY, ButtonStyle.primary)
    buttons = [play]
    if view.phase is Phase.UNANSWERED and (duel.rival_id or not (view.playing or view.finished)):
        words = _("Decline") if duel.rival_id else _("Withdraw")
        buttons.append(_button(view, words, Action.DUEL_DECLINE))
    body = [Text(lines(*_who_has_played(view), small(terms))), *rows(buttons)]
    return Screen(lines(_title(view), _invitation(view)), body=body)


def challenge_screen(view: DuelView) -> Screen:
    """The duel's message as it is first posted, which alone notifies the rival."""
    return duel_screen(view)._replace(notifies=view.duel.duellists[1:])


def film_screen(view: DuelView, film: bytes) -> Screen:
    return Screen(_title(view), _film(film))


def rival_picker() -> Screen:
    anyone = Button(_("Anyone"), Control(Action.DUEL, argument="open"))
    picker = Picker(ui.UserSelect, _("Pick a member…"), Control(Action.DUEL, argument="pick"))
    return Screen(_("Whom do you challenge?"), body=[picker, *rows([anyone])])


def declined_screen() -> Screen:
    never = Button(_("Turn duels off"), Control(Action.NO_DUELS))
    return Screen(_("You have declined. Do you want no more challenges?"), body=list(rows([never])))


def _title(view: DuelView) -> str:
    return title("⚔️ " + dotted(_("Duel"), view.duel.rules.title))


def _film(film: bytes) -> Picture:
    return replay_picture(film, _("both games, side by side"))


def _button(
    view: DuelView, words: str, action: Action, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    return Button(words, Control(action, view.duel.id), style)


def _invitation(view: DuelView) -> str | None:
    duel = view.duel
    if view.phase is not Phase.UNANSWERED:
        return None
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
    return bold("🏆 " + _("{name} wins", name=person(view.results[0].player_id, view.names)))


def _result(view: DuelView, film: bytes | None) -> Iterator[Part]:
    placed = (result_row(n, result, view.names) for n, result in enumerate(view.results, 1))
    first, second = (person(user_id, view.names) for user_id in view.duel.duellists)
    score = _(
        "Their score: {first} {score} {second}",
        first=first,
        second=second,
        score=bold("{}–{}".format(*view.score)),
    )
    yield Text(lines(*placed, score))
    buttons = [
        _button(view, _("Rematch"), Action.DUEL, ButtonStyle.primary),
        _button(view, _("My table"), Action.DUEL_PLAY),
    ]
    if view.results and not film:
        buttons.append(_button(view, _("Replay"), Action.DUEL_REPLAY))
    yield from rows(buttons)
