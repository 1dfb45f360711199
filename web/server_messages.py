"""These frames go to a page, and come only from views. `page/protocol.d.ts` describes them."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import orjson

from bot.contests.crowd.model import CROWD, MOTIONS, Ballot, CrowdView, Motion
from bot.contests.puzzle.model import PUZZLE, trap_in
from bot.model.choice import Choice, facts_of_choice
from bot.model.offers import choices_at, taps_among
from bot.model.request import Pass
from bot.model.terms import Preference
from bot.model.view import GameView, Lines, Offer, Role, TableView
from bot.text.language import Language
from bot.text.wording import banner_of, status_of, summary_of
from engine.cards import UNSEEN
from engine.games import VARIANTS
from engine.message import Say, _, joined, plural
from engine.moves import COLUMNS, DISCARDS, DRAW, STOCK, UPCARD, WASTE, Area, Move
from engine.piles import cards_in
from engine.position import Seen
from engine.stock import knows_stock
from engine.variant import Variant
from engine.words import name_briefly
from render.talon import shown_cards
from web import words
from web.sheet import place_name

Json: TypeAlias = dict[str, object]

NAMES_SHOWN = 5


class Showing(NamedTuple):
    """This joins a table with what the page shows around it."""

    table: TableView
    best_time: int | None
    within: Sequence[Seen] = ()
    """These are the positions that the press just played has passed through."""


def hello(
    game: GameView, admitted: Pass, say: Language, preferences: Preference, version: str, now: int
) -> bytes:
    rules = game.rules
    variants = {key: each.title for key, each in VARIANTS.items()} | {PUZZLE.key: PUZZLE.name}
    return frame(
        "hello",
        version=version,
        language=say.code.replace("_", "-"),
        words={key: say(label) for key, label in words.labels_for(game).items()},
        cardNames=[say(name) for name in words.CARD_NAMES],
        pileNames={str(pile): say(rules.pile_name(pile)) for pile in rules.piles},
        places={str(pile): place_name(rules.marking(pile)) for pile in rules.piles},
        shape=_shape(rules),
        title=say(rules.title),
        guide=[_plain(say(line)) for line in words.guide_to(rules)],
        variant=PUZZLE.key if game.kind is PUZZLE else rules.key,
        variants={key: say(title) for key, title in variants.items()},
        canBePublic=admitted.holder.guild_id is not None,
        fourColour=Preference.FOUR_COLOUR in preferences,
        now=now,
    )


def ballot_of(view: TableView, user_id: int) -> Ballot | None:
    return next((ballot for ballot, _count, voters in _tallies(view) if user_id in voters), None)


def table(showing: Showing, role: Role, own_ballot: Ballot | None, say: Say) -> bytes:
    view, game, options = showing.table, showing.table.game, showing.table.options
    is_player, advice = role is Role.PLAYER, game.scene.advice
    choices, trap = choices_at(view), trap_in(game.scene)
    taps = taps_among(game, choices)
    is_watcher, name = role is Role.WATCHER, None if is_player else words.isolated(game.player_name)
    status = status_of(view, on_page=True, watching=is_watcher) if game.is_open else Lines("")
    return frame(
        "table",
        id=str(game.id),
        revision=game.revision,
        role=role,
        standing=say(joined(" · ", (name, words.standing_of(view)))),
        private=game.private or (game.message_id is not None and game.shown_in is None),
        **_cards(game.rules, game.seen),
        steps=_steps(game, showing.within),
        talon=_talon(game),
        moves=[way | {"tap": each in taps} for each in choices for way in _ways(game, each)],
        draw=_draw(game) if DRAW in choices else [],
        hint=advice and _move(game, advice),
        votes=[_vote(game, each, n, own_ballot, say) for each, n, _voters in _tallies(view)],
        trap=trap and {"from": str(trap.pile), "size": trap.size, "card": trap.card},
        takesVotes=game.takes_suggestions,
        byVote=game.kind is CROWD,
        status=[say(line) for line in status],
        state=game.status,
        ending=_ending(view, role, say),
        stuck=options.stuck or trap is not None,
        canFinish=Offer.FINISH in view.offers,
        canHint=Offer.HINT in view.offers,
        canUndo=Offer.UNDO in view.offers,
        canRedo=Offer.REDO in view.offers,
        count=game.moves,
        startedAt=game.started_at,
        endsAt=view.extra.deadline(game),
        time=game.time,
        best=showing.best_time,
        cheers=game.cheers,
        cheerers=[words.isolated(view.names.get(user_id, "")) for user_id in view.cheerers],
        fourColour=Preference.FOUR_COLOUR in game.preferences if is_player else None,
    )


def audience(names: Sequence[str]) -> bytes:
    return frame("audience", count=len(names), names=[*map(words.isolated, names[:NAMES_SHOWN])])


def done(
    refusal: str | None, say: Say, *, stale: bool = False, open_games: Sequence[GameView] = ()
) -> bytes:
    listed = [
        {"game": str(game.id), "revision": game.revision, "words": say(summary_of(game))}
        for game in open_games
    ]
    return frame("done", refusal=refusal and say(refusal), stale=stale, openGames=listed)


def frame(kind: str, /, **fields: object) -> bytes:
    return orjson.dumps({"type": kind, **fields})


def _shape(rules: Variant) -> Json:
    """Say what the page needs to know to lay a game out."""
    columns, homes = rules.piles_in(Area.COLUMN), rules.piles_in(Area.FOUNDATION)
    return {
        "reserve": [str(pile) for pile in rules.piles if pile not in (*columns, *homes)],
        "foundations": list(map(str, homes)),
        "columns": list(map(str, columns)),
        "spread": [list(place) for place in rules.places],
        "discards": list(map(str, rules.piles_in(Area.DISCARDS))),
        "seenRow": rules.size - len(columns) if rules.places and rules.passes > 1 else 0,
        "fan": rules.draw,
        "deep": max(map(len, rules.any_opening.columns)) > 1,
    }


def _cards(rules: Variant, seen: Seen) -> Json:
    face_down = dict(zip(map(str, COLUMNS), seen.face_down, strict=False))
    return {"piles": _piles(rules, seen), "faceDown": face_down, "covered": _covered(rules, seen)}


def _steps(game: GameView, within: Sequence[Seen]) -> list[Json]:
    """Each step after the first lists only the piles that it changes, to keep the frame small."""
    steps: list[Json] = []
    before: Json = {}
    for seen in within:
        piles = _piles(game.rules, seen)
        changed = {pile: cards for pile, cards in piles.items() if cards != before.get(pile)}
        steps.append(_cards(game.rules, seen) | {"piles": changed})
        before = piles
    return steps


def _piles(rules: Variant, seen: Seen) -> Json:
    piles: Json = {}
    for pile in rules.piles:
        cards = cards_in(rules, seen, pile)
        top_last = cards[::-1] if pile == STOCK else cards
        piles[str(pile)] = [None if card == UNSEEN else card for card in top_last]
    return piles


def _talon(game: GameView) -> list[tuple[int, bool]]:
    is_seen = knows_stock(game.seen) if game.rules.redeals else game.seen.stock_seen
    return shown_cards(game.rules, game.seen) if game.is_open and is_seen else []


def _covered(rules: Variant, seen: Seen) -> list[str]:
    """List the piles whose top card is out of play."""
    if seen.won or not rules.places:
        return []
    free = rules.open_piles(seen)
    piles = (*rules.piles_in(Area.COLUMN), *rules.piles_in(Area.DISCARDS))
    return [str(pile) for pile in piles if pile not in free]


def _ways(game: GameView, choice: Choice) -> list[Json]:
    """List the ways a hand can make a move. Either card of a pair may be laid on the other."""
    move = _move(game, choice)
    if isinstance(choice, Move) and choice.target in game.rules.lifts(choice):
        move["discard"] = str(DISCARDS)
        return [move, move | {"from": move["to"], "to": move["from"]}]
    return [] if choice == DRAW else [move]


def _move(game: GameView, choice: Choice) -> Json:
    target = str(choice.target) if choice.target in game.rules.piles else ""
    move: Json = {"token": str(choice), "to": target}
    if isinstance(choice, Move):
        return move | {"from": str(choice.source), "size": choice.size}
    pile = STOCK if choice.card in game.seen.stock else WASTE
    top_first = game.seen.stock if pile == STOCK else game.seen.waste[::-1]
    depth = top_first.find(choice.card) + 1
    return move | {"from": str(pile), "size": depth, "card": choice.card}


def _tallies(view: TableView) -> Sequence[tuple[Ballot, int, Sequence[int]]]:
    """List each ballot with its count and its known voters, the leader first."""
    if isinstance(view.extra, CrowdView):
        return [(each.ballot, len(each.voters), each.voters) for each in view.extra.tallies]
    return [(each.move, each.votes, each.voters) for each in view.suggestions]


def _vote(game: GameView, ballot: Ballot, count: int, own: Ballot | None, say: Say) -> Json:
    if isinstance(ballot, Motion):
        name, move = MOTIONS[ballot], None
    else:
        facts = facts_of_choice(game.rules, game.seen, ballot)
        name, move = name_briefly(facts) if facts else _("Draw"), _move(game, ballot)
    words = joined(" · ", (name, plural("{n} vote", "{n} votes", count)))
    vote: Json = {"token": str(ballot), "name": say(name), "count": count, "words": say(words)}
    return vote | {"move": move, "mine": ballot == own}


def _draw(game: GameView) -> list[tuple[str, str, int]]:
    stock, waste = game.seen.stock, game.seen.waste
    if game.seen.upcard:
        return [(str(UPCARD), str(WASTE), 1), *[(str(STOCK), str(UPCARD), 1)] * bool(stock)]
    if not stock:
        return [(str(WASTE), str(STOCK), len(waste))]
    if game.rules.draw:
        return [(str(STOCK), str(WASTE), min(game.rules.draw, len(stock)))]
    return [(str(STOCK), str(column), 1) for column in COLUMNS[: len(game.seen.columns)]]


def _ending(view: TableView, role: Role, say: Say) -> Json | None:
    if view.game.is_open or not (banner := banner_of(view)):
        return None
    result = banner.headline
    if role is Role.WATCHER and view.game.seen.won:
        name = words.isolated(view.game.player_name)
        result = _("{name} won!", name=name) if name else _("Finished")
    awards = joined("\n", words.honours_of(view) if role is Role.PLAYER else ())
    return {"result": say(result), "score": say(banner.detail), "awards": _plain(say(awards))}


def _plain(text: str) -> str:
    """Drop the stars that mark emphasis in chat."""
    return text.replace("*", "")
