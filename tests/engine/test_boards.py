"""FreeCell as its players post it: deal numbers and boards."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.boards import parse_board
from engine.cards import format_cards
from engine.deals import deal_from_code
from engine.games import FREECELL, KLONDIKE
from engine.message import Message, words_of
from engine.records import parse_record
from tests.support.samples import wander

START = deal_from_code(FREECELL, "617").start(FREECELL)
COLUMNS = [format_cards(column) for column in START.columns]
BOARD = "\n".join(COLUMNS)


@pytest.mark.parametrize(
    ("code", "first_column"),
    [
        *((code, "7D TD TH KD 4C 4S JD") for code in ("617", "#617", "ms617", " MS617", "# 617")),
        ("2255988055", "TS JS 7H 5C 4C 4D JD"),
    ],
)
def test_a_number_deals_what_other_programs_deal(code, first_column):
    deal = deal_from_code(FREECELL, code)
    assert format_cards(deal.start(FREECELL).columns[0]) == first_column
    assert deal_from_code(FREECELL, deal.code) == deal


def test_numbers_go_up_to_freecell_pros_last_and_refusals_can_be_translated():
    numbers = (1, 2**31 + 1, 2**32 + 1, 2**33 - 1)
    assert len({deal_from_code(FREECELL, str(number)).deck for number in numbers}) == 4
    for rules, code, cause in (
        (FREECELL, str(2**33), "up to 8589934591"),
        (KLONDIKE[1], "mein spiel", "letters"),
    ):
        with pytest.raises(ValueError, match=cause) as refusal:
            deal_from_code(rules, code)
        assert isinstance(words_of(refusal.value), Message)


@pytest.mark.parametrize(
    "text",
    [
        BOARD,
        BOARD.lower().replace("t", "10").replace(" ", ", ").replace("\n", "\r\n\r\n"),
        BOARD.replace("S", "♠\N{VARIATION SELECTOR-16}").replace("H", "♥").replace(" ", "\t"),
        f"Deal 617, any ideas?\n```\n{BOARD}\n```",
        f"FC 617\nThis is as far as I got. Where can the 7H go?\n{BOARD}\nThanks!",
        "FreeCell 617\nFreecell: - - - -\n" + "".join(f"> {c}\n" for c in COLUMNS),
        "Foundations: H-0 C-0 D-0 S-0\nFreecells:\n" + "".join(f": {c}\n" for c in COLUMNS),
        "".join(f"{number}: {column}\n" for number, column in enumerate(COLUMNS, 1)),
    ],
)
def test_a_board_reads_the_same_however_it_is_typed(text):
    assert parse_record(text).replay().position == START


@given(seed=st.integers(0, 10**6), length=st.integers(0, 80))
def test_a_game_under_way_reads_back(seed, length):
    position = wander(FREECELL, seed, length)
    homes = zip("SHDC", position.foundations, strict=True)
    lines = [
        "Founds: " + " ".join(f"{suit}-{'0A23456789TJQK'[height]}" for suit, height in homes),
        "FC: " + " ".join(format_cards(cell) or "-" for cell in position.cells),
        *(f": {format_cards(column)}" for column in position.columns),
    ]
    read = parse_board("\n".join(lines))
    assert read[:3] == position[:3]
    assert read.cells == position.cells


ROWS = "\n".join(
    format_cards(deal_from_code(FREECELL, "617").deck[n:][:8]) for n in range(0, 52, 8)
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BOARD.replace("7D", "7S"), "repeats 7S, and lacks 7D"),
        (BOARD.replace("7D", ""), "lacks 7D"),
        (f"Foundations: H-A\n{BOARD}", "repeats AH"),
        (f"Foundations: H5\n{BOARD}", "H5 is not a foundation"),
        (BOARD.replace("7D", "1D"), "'1D' is not a card"),
        (BOARD.replace(" JD", "\nJD"), "9 columns"),
        (f"Freecells: {BOARD}", "7 cards in its 4 cells"),
        (ROWS, "one column to a line"),
        (" ".join(COLUMNS), "No column can hold 52 cards"),
    ],
)
def test_a_bad_board_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_board(text)
