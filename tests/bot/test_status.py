"""The status is three lines on a phone, whatever it says, so that the buttons below never move."""

from itertools import product

import pytest

from bot.contests.puzzle.model import PUZZLE, Attempt
from bot.model.choice import FromStock
from bot.model.clock import MINUTE
from bot.model.counting import Streak
from bot.model.game import view_of
from bot.model.offers import offers_at
from bot.model.scene import Event, Note, Scene
from bot.model.terms import Practice, Preference, Seats
from bot.model.view import Options, Suggestion, TableView
from bot.text.language import languages
from cogs.table.status import status_text
from engine.advice import Why
from engine.cards import parse_cards
from engine.forced import Impasse
from engine.games import FREECELL, VARIANTS
from engine.grade import Grade
from engine.moves import CELLS, COLUMNS, DISCARDS, DRAW, FOUNDATIONS, STOCK, WASTE, Area, Move
from engine.play import apply_line
from engine.puzzles.judge import Trap
from engine.words import MoveFacts, name_briefly
from tests.support.phone import ROW_WIDTH, line_width
from tests.support.samples import table, wander, winning_deal
from tests.support.views import game_at

WIDE_CARDS = parse_cards("TH TD TS TC QH QD KH KD AH AD 9H 9D")
TEN = WIDE_CARDS[0]
GUEST = 2


def view(rules, scene, position=None, options=None, **facts):
    game = game_at(rules, position or wander(rules, 0, 0), scene=scene, **facts)
    shown, options = view_of(game, 0), options or Options()
    offers = offers_at(shown, options, live_table=False)
    return TableView(shown, options, offers, names={GUEST: "Maximiliane " * 3})


def last_piles(rules):
    """List, of each kind, the one with the longest name."""
    kinds = (COLUMNS, CELLS, FOUNDATIONS, [WASTE])
    return [piles[-1] for kind in kinds if (piles := [p for p in kind if p in rules.piles])]


def widest_moves(rules):
    if rules.places:
        yield from (MoveFacts(Move(COLUMNS[0], pile), TEN) for pile in (WASTE, DISCARDS))
        yield MoveFacts(Move(COLUMNS[0], WASTE), TEN, partner=TEN)
        return
    for source, target in product(last_piles(rules), repeat=2):
        if target != WASTE and (source.area is not Area.FOUNDATION or target in COLUMNS):
            is_run = rules.tableau.lift and source.area is target.area is Area.COLUMN
            for has_twin in {False, rules.decks > 1}:
                yield MoveFacts(Move(source, target, 10 if is_run else 1), TEN, has_twin)


def notes(rules):
    for moved in widest_moves(rules):
        yield Note(Event.MOVED, moved, number=23)
        yield Note(Event.HINT, moved, why=Why.SAFE)
        yield Note(Event.COACH_WINNABLE, moved, number=222)
    yield from (Note(Event.HINT, why=why, pile=last_piles(rules)[0]) for why in Why)
    yield from (Note(Event.DREW, cards=bytes([TEN]), sent_home=WIDE_CARDS[:n]) for n in range(13))
    yield from (Note(Event.SKIPPED, cards=WIDE_CARDS[:n], number=10) for n in (1, 10))
    yield from (Note(Event.DREW, cards=WIDE_CARDS[:n]) for n in (0, 6, 12))
    for drawn, shifted in product((b"", WIDE_CARDS), repeat=2):
        yield Note(Event.DREW, cards=bytes([TEN]), turned_up=drawn, shifted=shifted)
    yield Note(Event.AUTOPLAY_ON, sent_home=WIDE_CARDS)
    yield Note(Event.MOVE_LIMIT, number=5000)
    with_facts = (Event.MOVED, Event.STRANDED, Event.ILLEGAL, Event.HINT, Event.MOVE_LIMIT)
    for event, number in product(Event, (0, 222)):
        if event not in with_facts:
            yield Note(event, cards=bytes([TEN]), number=number, variant=rules.key)


def refusals(rules):
    piles = [pile for pile in rules.piles if pile != STOCK]
    moves = [DRAW, *(Move(*way, size) for way in product(piles, piles) for size in (1, 3))]
    positions = [wander(rules, seed, 40 * seed) for seed in range(3)]
    if not rules.places:
        positions += [table(rules, "QS JH TS", stock="2C"), table(rules, "QS JS TS", waste="2C")]
    if rules is FREECELL:
        positions.append(table(rules, "QS JH TS", *["KH"] * 7, cells=["2C"] * 4))
    for position in positions:
        reasons = {rules.why_illegal(position, move): move for move in moves}
        tried = [Note(Event.ILLEGAL, tried=move) for reason, move in reasons.items() if reason]
        for note in (*tried, *(Note(Event.STRANDED, pile=pile) for pile in piles)):
            yield view(rules, Scene(note), position)


def tables(rules):
    for note in notes(rules):
        for again in ({}, {"undone": True}, {"redone": True}):
            yield view(rules, Scene(note._replace(**again)))
        for practice in (None, Practice.COACHED):
            yield view(
                rules,
                Scene(note),
                options=Options(impasse=Impasse.NO_MOVE),
                practice=practice,
                depth=1,
            )
    drew = Note(Event.DREW, cards=bytes([TEN]))
    yield view(rules, Scene(drew), mover_id=GUEST)
    yield view(rules, Scene(), options=Options(can_finish=True))
    yield from (view(rules, Scene(), options=Options(impasse=i), sealed_until=1) for i in Impasse)
    nearly_won = apply_line(rules, (deal := winning_deal(rules)).start(rules), deal.solution[:-1])
    yield view(rules, Scene(drew), nearly_won)._replace(time_to_beat=59 * MINUTE)
    yield view(rules, Scene(), kind=PUZZLE)
    for pile in (STOCK, COLUMNS[0]):
        lost = Attempt(Grade.EASY, Streak(0, 0), trap=Trap(TEN, pile, 1))
        yield view(rules, Scene(drew))._replace(extra=lost)
    yield from (view(rules, Scene(Note(Event.SEATS_CHANGED)), seats=seats) for seats in Seats)
    yield view(rules, Scene(), private=True, preferences=Preference(0))
    votes = [
        Suggestion(FromStock(TEN, pile), 12, (GUEST,)) for pile in (FOUNDATIONS[0], COLUMNS[6])
    ]
    yield from (view(rules, Scene(drew))._replace(suggestions=votes[:n]) for n in (1, 2))
    yield from refusals(rules)


def test_every_status_is_three_lines_on_a_phone_in_every_language():
    statuses = {status_text(each) for rules in VARIANTS.values() for each in tables(rules)}
    statuses.add(status_text(view(FREECELL, Scene())._replace(stale=True)))
    said = [say(status).split("\n") for say in languages() for status in statuses]
    assert {len(lines) for lines in said} == {3}
    assert {line for lines in said for line in lines if line_width(line) > ROW_WIDTH} == set()


@pytest.mark.parametrize(
    ("move", "has_twin", "words"),
    [
        (Move(COLUMNS[5], COLUMNS[0]), False, "10♥ to column 1"),
        (Move(COLUMNS[5], COLUMNS[0], 3), False, "10♥ +2 to column 1"),
        (Move(COLUMNS[5], COLUMNS[0], 2), True, "10♥ +1, column 6 → 1"),
        (Move(COLUMNS[5], FOUNDATIONS[5]), True, "10♥, column 6 → home"),
        (Move(WASTE, COLUMNS[0]), True, "10♥, waste → 1"),
        (Move(FOUNDATIONS[1], COLUMNS[0]), False, "10♥ back to column 1"),
    ],
)
def test_a_brief_move_still_says_which_card_and_where(move, has_twin, words):
    assert name_briefly(MoveFacts(move, TEN, has_twin)) == words
