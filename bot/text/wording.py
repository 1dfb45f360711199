"""A table's words are plain messages, which every front end shows in its own way."""

from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import compress

from bot.model.clock import SECOND
from bot.model.counting import Counts
from bot.model.kinds import Help
from bot.model.offers import movable_cards
from bot.model.scene import Event, Note
from bot.model.terms import Aids, Par, Practice, Preference, Seats, Status
from bot.model.view import Extra, GameView, Lines, Offer, TableView
from bot.text.language import Day
from engine.advice import Why, explain
from engine.cards import Cards, label
from engine.forced import Impasse
from engine.games import VARIANTS
from engine.grade import Grade
from engine.message import Joined, _, joined, plural
from engine.moves import DRAW
from engine.variant import Variant
from engine.words import counted, describe_move, duration, name_briefly

_CARDS_IN_A_CLAUSE, _CARDS_IN_A_SENTENCE, _CARDS_IN_A_LIST, _CARDS_IN_A_LINE = 2, 3, 4, 8
_MOVES_THAT_INVITE = 4
"""Spectators are told how to vote until so many moves have been made."""
_REASONS = {
    Practice.CHOSEN_DEAL: _("chosen deal"),
    Practice.CHOSEN_LEVEL: _("chosen level"),
    Practice.RETRY: _("second try"),
    Practice.COACHED: _("coached"),
    Practice.CO_OP: _("co-op"),
}
_WHO_MOVES = {
    Seats.NOBODY: _("Only the player moves now."),
    Seats.INVITED: _("Co-op: invited members can move."),
    Seats.EVERYONE: _("Co-op: everyone here can move."),
}
_DEALS = {
    Grade.EASY: _("an easy deal"),
    Grade.MEDIUM: _("a medium deal"),
    Grade.HARD: _("a hard deal"),
}
_BESTS = {(True, False): _("time"), (False, True): _("moves"), (True, True): _("time and moves")}
_PLAYS = {
    Event.TURNED_WASTE: Lines(_("Turned the waste over")),
    Event.DEALT_ROW: Lines(_("Dealt a card to each column")),
    Event.FINISHED: Lines(_("Finished")),
    Event.AUTOPLAY_ON: Lines(_("Autoplay is on."), _("You can turn it off under More.")),
}
_REFUSALS = {
    Event.OUT_OF_REACH: _("That card can't be played from the stock now."),
    Event.CANNOT_FINISH: _("This game can't finish by itself yet."),
    Event.NOTHING_TO_UNDO: _("Nothing to undo: this is the deal."),
    Event.NOTHING_TO_REDO: _("Nothing to redo."),
}
_ROOM_MADE = {
    Event.DROPPED_UNTOUCHED: _("An untouched game was dropped."),
    Event.DROPPED_DEAD_END: _("A game at a dead end was given up."),
    Event.BANKED_WIN: _("A sure win was finished for you."),
}
_ONLY_YOU = _("Only you see this table.")
_NEWS = {
    Event.NO_HINT: Lines(
        _("No hint: nothing obvious helps."), _("The menu lists every move, or try Undo.")
    ),
    Event.COACH_DEAD_DEAL: Lines(
        _("Coach: this deal could never be won."), _("It is nothing that you did.")
    ),
    Event.NOT_SUGGESTED: Lines(_("Nobody suggests that move now.")),
    Event.RANDOM_DEAL: Lines("", _("No proven deal was ready: this is random.")),
    Event.TOO_MANY_TABLES: Lines(_ONLY_YOU, _("You have several untouched tables here.")),
}
STALE = Lines(_("Nothing was played."), _("That table was out of date."))


def standing_of(game: GameView, extra: Extra | None = None) -> str:
    if extra and (its_own := extra.standing(game)):
        return its_own
    match game.counts_as:
        case Counts.RANKED:
            return _aided(game, _("Ranked") if game.guild_id else _("Ranked for your own bests"))
        case Counts.CONTEST:
            return _aided(game, game.kind.name)
        case Counts.STRUCK:
            return _("Struck from the boards")
    late = game.kind.seal.ended if game.kind.seal else ""
    return _("Practice ({reason})", reason=_REASONS[game.practice] if game.practice else late)


def _aided(game: GameView, standing: str) -> str:
    return _("{standing} (aided)", standing=standing) if game.is_aided else standing


def summary_of(game: GameView) -> str:
    """Write one plain line that tells a game from the player's others."""
    when = datetime.fromtimestamp(game.updated_at // SECOND, UTC)
    state = game.rules.goal.fraction(game.seen.cards_home)
    if game.status is Status.WON:
        state = _("won in {time}", time=duration(game.time))
    day = _("{day}, {time} UTC", day=Day(when.year, when.month, when.day), time=f"{when:%H:%M}")
    return joined(" · ", (game.rules.title, game.kind.name, state, count_of(game), day))


def count_of(game: GameView) -> str:
    return counted(game.spent, game.unit)


def aids_of(aids: Aids, *, coached: bool = False) -> str:
    if not (aids.any_count or coached):
        free = plural("{n} free undo", "{n} free undos", aids.undos)
        return joined(", ", (_("unaided"), free if aids.undos else None))
    counts = (
        plural("{n} hint", "{n} hints", aids.hints),
        plural("{n} undo", "{n} undos", aids.undos),
        plural("{n} suggestion", "{n} suggestions", aids.suggestions),
    )
    winds = plural("{n} second wind", "{n} second winds", aids.rewinds)
    rest = winds if aids.rewinds else None, _("coached") if coached else None
    return joined(", ", (*compress(counts, aids), *rest))


def par_of(par: Par) -> str:
    return joined(" · ", (_("Par {count}", count=par.moves), par.grade and _DEALS[par.grade]))


def award_lines(table: TableView) -> Iterator[str]:
    if (awards := table.awards) is None:
        return
    if bests := _BESTS.get((awards.best_time, awards.fewest_moves)):
        aided = _("New aided best: {measures}.", measures=bests)
        unaided = _("New personal best: {measures}.", measures=bests)
        yield "⭐ " + (aided if table.game.is_aided else unaided)
    if place := awards.place:
        live = _("This win left you **#{place}** here at the live table.", place=place)
        in_chat = _("This win left you **#{place}** here by time.", place=place)
        yield "🏆 " + (live if table.game.live else in_chat)


def after_draws(count: int) -> str:
    return plural("From the stock, after {n} draw.", "From the stock, after {n} draws.", count)


def given_up(game: GameView) -> str:
    facts = {"moves": count_of(game), "cards": cards_home(game)}
    return _("**Given up** after {moves}, with {cards}.", **facts)


def cards_home(game: GameView) -> str:
    return game.rules.goal.out_of(game.seen.cards_home)


def deal_command(rules: Variant, code: str | None = None) -> str:
    """Write the whole command that deals a variant. An option names its game by itself."""
    variant = "{}:{}".format(*rules.option) if rules.option else f"game:{rules.name}"
    return f"/solitaire new {variant} deal:{code}" if code else f"/solitaire new {variant}"


def banner_of(table: TableView) -> Lines | None:
    game = table.game
    if its_own := table.extra.banner(table):
        return its_own
    if game.status is Status.WON:
        score = duration(game.time), count_of(game)
        return Lines(_("You won!"), joined(" · ", score[::-1] if game.by_plays else score))
    if game.status is Status.GIVEN_UP:
        return Lines(_("Game over"), cards_home(game))
    if table.options.stuck:
        return Lines(dead_end_banner(table), _("Undo, or start a new game"))
    if table.options.can_finish:
        return Lines(_("All cards are showing"), _("Press Finish for me"))
    return None


def dead_end_banner(table: TableView) -> str:
    return _("No move helps") if table.options.impasse is Impasse.NO_HELP else _("No moves left")


def verdict_of(table: TableView) -> str | None:
    """While a take-back may still open a way on, an answer to Hint or the coach comes first."""
    impasse, scene = table.options.impasse, table.game.scene
    if impasse and (impasse.is_dead_end or scene.shows_a_move or not scene.note):
        return impasse.value
    return None


def status_of(table: TableView, *, on_page: bool = False, watching: bool = False) -> Lines:
    """Say what just happened at an open table, unless how the game stands matters more."""
    game, note = table.game, table.game.scene.note
    lines = Lines(note) if isinstance(note, str) else note_lines(game, note)
    if its_own := table.extra.status(table, lines, on_page=on_page):
        return its_own
    if verdict := verdict_of(table):
        return Lines(verdict, "" if watching else _way_on(table, lines, on_page))
    if table.options.can_finish and not watching:
        return Lines(_("All cards are showing."), _("Press Finish for me"))
    if on_page:
        return _on_page(game, lines, watching)
    prompt = game.rules.rule_in_brief() or _("Press a card below to play it.")
    if Preference.GUIDES not in game.preferences and not game.rules.places:
        prompt = _("Press a number to play its card.")
    elif not (lines.headline or movable_cards(table)):
        prompt = _("Press Draw to turn a card.")
    return Lines(lines.headline or prompt, lines.detail or remark_on(table))


def remark_on(table: TableView) -> str:
    """Say what is worth knowing when the last press leaves a line free."""
    game, rules = table.game, table.game.rules
    if game.seen.stock and not rules.can_draw(game.seen):
        return _("Fill every space, and then you can draw.")
    invites = game.can_be_shared and game.takes_suggestions and game.seats is Seats.NOBODY
    aside = rules.aside(game.seen)
    if invites and game.moves < (1 if aside else _MOVES_THAT_INVITE):
        return _("Watching? A press votes. Cheer under More.")
    return aside


def _way_on(table: TableView, lines: Lines, on_page: bool) -> str:
    if Offer.GO_BACK in table.offers and not on_page:
        if table.game.practice:
            return _("Review ends it; Go back looks for a win.")
        return _("Review ends it ranked; Go back is practice.")
    return lines.headline if table.game.scene.coach_sees_no_win else _("Undo, or start a new game")


def _on_page(game: GameView, lines: Lines, watching: bool) -> Lines:
    """The page has no Skip and no menu, and cannot show a channel's name."""
    note = game.scene.note
    if game.scene.advises_skip:
        lines = Lines(_("Hint: {move}", move=describe_move(game.rules, game.seen, DRAW)))
    elif isinstance(note, Note) and note.event in (Event.NO_HINT, Event.PRIVATE_HERE):
        lines = Lines(lines.headline)
    if watching:
        invitation = _("Drag a card to vote for its move.") if game.takes_suggestions else ""
        return Lines(lines.headline, invitation)
    return Lines(
        lines.headline or _("Tap a card, or drag it."), lines.detail or game.rules.aside(game.seen)
    )


def note_lines(game: GameView, note: Note) -> Lines:
    if played := _played(game.rules, note):
        if note.undone:
            return Lines(_undone(note, played.headline))
        headline = played.headline
        if note.redone and note.event in (Event.MOVED, Event.DREW):
            headline = _("Redone: {move}", move=headline)
        if note.event is Event.SKIPPED and played.detail:  # The headline announces those cards.
            return Lines(headline, played.detail)
        return Lines(headline, _went_by(game.rules, note) or played.detail)
    if reason := _why_nothing_moved(game, note):
        clauses = reason.parts if isinstance(reason, Joined) else (_("Nothing moved."), reason)
        return Lines(*clauses)
    return _advice_or_news(game, note)


def _went_by(rules: Variant, note: Note) -> str:
    """Name the cards of the forced steps that followed a press."""
    drawn, played = note.turned_up, note.shifted + note.sent_home
    if drawn and played:
        return _(
            "Then drew {drawn}, played {played}",
            drawn=_named(drawn, _CARDS_IN_A_CLAUSE),
            played=_named(played, 1),
        )
    if drawn:
        return _("Then drew {cards}", cards=_named(drawn, _CARDS_IN_A_LIST))
    if note.shifted:
        return _("Then played {cards}", cards=_named(played, _CARDS_IN_A_LIST))
    briefly = len(played) > _CARDS_IN_A_SENTENCE
    cards = _named(played, _CARDS_IN_A_LIST)
    return rules.goal.autoplayed(cards, briefly=briefly) if played else ""


def _named(cards: Cards, most: int | None = None) -> str:
    named = " ".join(map(label, cards[:most]))
    return f"{named} +{len(cards) - most}" if most and len(cards) > most else named


def _played(rules: Variant, note: Note) -> Lines | None:
    match note.event:
        case Event.MOVED if note.moved:
            return Lines(name_briefly(note.moved), after_draws(note.number) if note.number else "")
        case Event.DREW if went_by := note.cards[:-1]:
            idle = _("No move with {cards}", cards=_named(went_by, _CARDS_IN_A_LIST))
            return Lines(plural("Drew {n} card", "Drew {n} cards", len(note.cards)), idle)
        case Event.DREW if note.cards:
            return Lines(_("Drew {card}", card=_named(note.cards)))
        case Event.DREW:
            return Lines(_("Drew the stock's last card"))
        case Event.SKIPPED if went_by := note.cards[:-1]:
            skipped = plural("Skipped {n} draw, past:", "Skipped {n} draws, past:", note.number)
            first, rest = went_by[:-_CARDS_IN_A_LINE], went_by[-_CARDS_IN_A_LINE:]
            return Lines(joined(" ", (skipped, _named(first))), _named(rest))
        case Event.SKIPPED:
            return Lines(plural("Skipped {n} draw", "Skipped {n} draws", note.number))
    return _PLAYS.get(note.event)


def _undone(note: Note, move: str) -> str:
    match note.event:
        case Event.MOVED:
            return _("Undid {move}", move=move)
        case Event.SKIPPED:
            return _("Undid the Skip")
        case Event.AUTOPLAY_ON:
            cards = note.sent_home + note.shifted + note.turned_up
            return _("Took back {cards}", cards=_named(cards, _CARDS_IN_A_SENTENCE))
    return _("Undid the draw")


def _why_nothing_moved(game: GameView, note: Note) -> str | None:
    match note.event:
        case Event.STRANDED if note.pile:
            return game.rules.why_stranded(game.seen, note.pile)
        case Event.ILLEGAL if note.tried:
            return game.rules.why_illegal(game.seen, note.tried)
        case Event.MOVE_LIMIT:
            most = plural(
                "A game can have {n} move at most.",
                "A game can have {n} moves at most.",
                note.number,
            )
            return joined(" ", (most, _("More → Give up ends this one.")))
    return _REFUSALS.get(note.event)


def _advice_or_news(game: GameView, note: Note) -> Lines:
    match note.event:
        case Event.HINT if note.why:
            move = _("Skip") if note.why is Why.SKIP else _advised_move(game, note)
            return Lines(_("Hint: {move}", move=move), explain(note.why, note.pile))
        case Event.COACH_WINNABLE if game.kind.help is Help.SOLVER:
            return Lines(_("Hint: {move}", move=_advised_move(game, note)))
        case Event.COACH_WINNABLE:
            detail = _went_by(game.rules, note) or _("This game can still be won.")
            detail = _went_back(game, note) if note.number else detail
            return Lines(_("Coach: {move}", move=_advised_move(game, note)), detail)
        case Event.COACH_LOST:
            return Lines(_("Coach: this can't be won from here."), _last_alive(note))
        case Event.COACH_UNSURE:
            return Lines(_("Coach: I couldn't tell in time."), _last_alive(note))
        case Event.REWOUND:
            return Lines(_went_back(game, note), _("This game can still be won."))
        case Event.FIRST_GAME:
            return Lines("", game.rules.goal.in_a_line())
        case Event.PRIVATE_HERE:
            where = _("Public tables go in {channel}.", channel=f"<#{note.number}>")
            return Lines(_ONLY_YOU, where)
        case event if event in _ROOM_MADE:
            other = VARIANTS[note.variant].title if note.variant in VARIANTS else ""
            return Lines(_ROOM_MADE[event], _("One of your ten: {game}", game=other))
    return _NEWS.get(note.event) or Lines(_WHO_MOVES[game.seats])


def _went_back(game: GameView, note: Note) -> str:
    if game.unit == "play":
        return plural("Went back {n} play.", "Went back {n} plays.", note.number)
    return plural("Went back {n} move.", "Went back {n} moves.", note.number)


def _advised_move(game: GameView, note: Note) -> str:
    return name_briefly(note.moved) if note.moved else describe_move(game.rules, game.seen, DRAW)


def _last_alive(note: Note) -> str:
    if not note.number:
        return _("I found no earlier win either.")
    return plural("It was winnable {n} move ago.", "It was winnable {n} moves ago.", note.number)
