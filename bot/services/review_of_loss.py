"""The review of a loss says where the game was lost, and whether the player could have known."""

from collections.abc import Iterator

from bot.services.review_reports import PastGame, Report, numbered
from engine.advice import Advice, Why
from engine.cards import label
from engine.message import _, joined, plural
from engine.search.stepwise import Verdict
from engine.solver.blame import Blame, Gain, Mistake, Odds, Reach, Stranded
from engine.solver.review import Review
from engine.variant import Variant


def loss_report(past: PastGame, review: Review, blame: Blame) -> Report:
    alive, mistake = review.alive_until, blame.mistake
    lines = list(_verdict(past, review, blame))
    if mistake:
        lines.append(_what_showed(past, mistake))
        frame = past.frame(mistake.after, mistake.better, past.played[mistake.after])
        if mistake.after != alive or mistake.better != review.rescue[: len(mistake.better)]:
            return Report(joined("\n", lines), frame, mistake.after)
    elif alive is None:
        return Report(joined("\n", lines), past.frame(0))
    else:
        frame = past.frame(alive, review.rescue)
    if not mistake and review.is_settled:
        lines.append(_("With hindsight, a win from the picture begins:"))
    else:
        lines.append(_("A winning line from the picture begins:"))
    lines += numbered(past.steps(alive or 0, review.rescue))
    return Report(joined("\n", lines), frame, alive)


def _verdict(past: PastGame, review: Review, blame: Blame) -> Iterator[str]:
    alive, mistake = review.alive_until, blame.mistake
    if review.final is Verdict.WINNABLE:
        yield _("This deal could be won, even where you stopped.")
    elif alive is None and review.is_settled:
        yield _("This deal could not be won, whatever you played.")
    elif alive is None:
        yield _("I could not tell in time whether this deal can be won.")
        yield _aside(past, mistake)
    elif not review.is_settled:
        yield _("This deal could be won, but I could not tell which move lost it.")
        if not mistake:
            yield _("{move}, is the first after which I found no win.", move=past.name(alive))
        yield _aside(past, mistake)
    else:
        yield _("{move}, lost the game.", move=past.name(alive))
        if not mistake or mistake.after != alive:
            yield _excuse(blame.excuse)
        if not mistake:
            yield _("I saw no mistake before it.")
        elif mistake.after != alive:
            yield _("{move}, was your last real mistake.", move=past.name(mistake.after))


def _excuse(excuse: Odds | Advice | None) -> str:
    match excuse:
        case Advice():
            return _("You could not have known: Hint would have played it too.")
        case Odds(guesses, better, played):
            return _(
                "You could not have known: of {count} ways that the hidden cards could lie, "
                "it can win {less}, and the saving move {more}.",
                count=guesses,
                less=played,
                more=better,
            )
    return _("I saw nothing against it in the cards in view.")


def _aside(past: PastGame, mistake: Mistake | None) -> str:
    if mistake:
        return _("{move}, was a mistake.", move=past.name(mistake.after))
    return _("The cards in view showed me no mistake of yours.")


def _what_showed(past: PastGame, mistake: Mistake) -> str:
    [better], rules = past.steps(mistake.after, mistake.better, 1), past.game.rules
    match mistake.proof:
        case Reach(more, less):
            return _(
                "From the cards in view, **{better}** led on to {more}, and your move to {less}.",
                better=better,
                more=_gained(rules, more),
                less=_gained(rules, less),
            )
        case Odds(guesses, more, less):
            return _(
                "The odds were in view: of {count} ways that the hidden cards could lie, "
                "**{better}** can win {more}, and your move {less}.",
                count=guesses,
                better=better,
                more=more,
                less=less,
            )
        case Stranded(card):
            return _("It left {card} with no partner that it can ever reach.", card=label(card))
        case Why():
            return _("It spent a space on a card that could wait. **Draw** would have kept it.")
    return _("No card was hidden, and **{better}** would have kept it alive.", better=better)


def _gained(rules: Variant, gain: Gain) -> str:
    home = rules.goal.counted(gain.home) if gain.home else None
    turned = plural("{n} card turned up", "{n} cards turned up", gain.turned)
    if home and gain.turned:
        return _("{one} and {other}", one=home, other=turned)
    return home or (turned if gain.turned else _("nothing"))
