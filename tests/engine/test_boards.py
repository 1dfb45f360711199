"""Games as their players post them: deal numbers and boards."""

import re
from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.boards import parse_board
from engine.cards import format_cards, parse_cards
from engine.deals import deal_from_code
from engine.freecell_board import format_board
from engine.games import FREECELL, KLONDIKE, PYRAMID, TRIPEAKS
from engine.message import Message, words_of
from engine.records import parse_record
from tests.support.samples import wander

START = deal_from_code(FREECELL, "617").start(FREECELL)
COLUMNS = [format_cards(column) for column in START.columns]
BOARD = "\n".join(COLUMNS)
ROWS = "\n".join(
    format_cards(deal_from_code(FREECELL, "617").deck[n:][:8]) for n in range(0, 52, 8)
)
ENDING = "Foundations: H-J C-K D-K S-J\nKS KH\nQH QS"
FREECELL_ROWS = """\
Foundations: S-0 H-0 D-0 C-0
Freecells: 2H 6H 2D 3D
7C  5C  4H  TH  QC  9C  7H  6D
QH  AH  JS  8S  QS  AD  QD  3H
9D  7D  AC  6S  KH  5H  7S  9S
8C  TC  8H  6C  9H  5D  4D  3S
JD  4C  TS  2S  AS  4S  JH  2C
JC  KS  KC  5S      3C      8D
KD          TD
"""
TRIPEAKS_TEXT = """\
      2d          Kh          Kc
    6d  Jc      Kd  7h      2s  Tc
  8c  Th  4h  9c  Ah  Ad  Qc  2h  2c
3s  7c  3c  Qh  7s  Td  Qs  5h  7d  4d
9s
Jh 9d 8d 5s 6c Qd Ks 4c 5c As Ac Js
6s 5d 9h 8h 4s 6h 8s 3h 3d Jd Ts
"""
PYRAMID_TEXT = """\
            3c
          4h  9h
        9c  Ts  As
      7d  Td  Kc  9s
    2c  6h  8h  Ac  7s
  3s  5s  Jc  Qs  3d  2d
Qh  6c  Ah  Js  4d  3h  8c
Ks Kd 5h 8d 5d Qd 6d Kh 7c Jd 6s 9d 4c 5c Jh 8s 7h Qc 4s 2h Th 2s Tc Ad
"""


@pytest.mark.parametrize(
    ("code", "first_column"),
    [
        *((code, "7D TD TH KD 4C 4S JD") for code in ("617", "#617", "ms617", " MS617", "# 617")),
        *((code, "AH 3D KD JC 6C JD KC") for code in ("11982", "11,982", "#11.982", "11 982")),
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
        (FREECELL, "-1", "negative"),
        (KLONDIKE[1], "mein spiel", "letters"),
    ):
        with pytest.raises(ValueError, match=cause) as refusal:
            deal_from_code(rules, code)
        assert isinstance(words_of(refusal.value), Message)


@pytest.mark.parametrize(
    "text",
    [
        BOARD,
        ROWS,
        ROWS.replace("T", "10"),
        ROWS.replace(" ", ","),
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
    read = parse_board("\n".join(lines)).position
    assert read[:3] == position[:3]
    assert read.cells == position.cells


@given(
    seed=st.integers(0, 10**6),
    length=st.integers(0, 80),
    style=st.sampled_from([("  ", "  "), ("  ", " "), ("--", " "), ("", ","), ("", "\t")]),
)
def test_rows_are_read_as_rows_or_asked_about_but_never_turned(seed, length, style):
    position, (gap, between) = wander(FREECELL, seed, length), style
    rows = zip_longest(*(format_cards(each).split() for each in position.columns), fillvalue=gap)
    text = "\n".join([*format_board(position).split("\n")[:2], *map(between.join, rows)])
    if gap == "--":
        assert parse_board(f"Rows\n{text}").position.columns == position.columns
    try:
        read = parse_board(text).position
    except ValueError as error:
        read = str(error)
    assert read.columns == position.columns if isinstance(read, tuple) else "row" in read


def test_a_first_line_settles_rows_or_columns():
    in_rows, in_columns = (
        parse_board(f"{word}\n{ENDING}").position for word in ("rows", "columns")
    )
    assert (in_rows.columns[0], in_columns.columns[0]) == tuple(
        map(parse_cards, ("KS QH", "KS KH"))
    )


@pytest.mark.parametrize(
    ("rules", "text"),
    [(TRIPEAKS, TRIPEAKS_TEXT), (PYRAMID, PYRAMID_TEXT)],
    ids=["peaks", "pyramid"],
)
def test_a_clearing_game_reads_the_same_however_it_is_typed(rules, text):
    lines, height = text.splitlines(), rules.places[-1].row + 1
    spread, rest = "\n".join(lines[:height]), " ".join(lines[height:])
    waste, stock = (rest[:2], rest[2:]) if rules is TRIPEAKS else ("", rest)
    for typed in (
        text,
        re.sub(" +", ", ", text.upper().replace("T", "10")),
        f"{rules.name}\n{' '.join(text.split())}",
        f"Is this one lost? I usually play FreeCell.\n```\n{text}```",
        f"{spread}\n{stock}\n{waste}",
        f"Stock: {stock}\n{spread}" + f"\nWaste: {waste}" * bool(waste),
        f"{spread}\n" + f"Waste\n{waste}\n" * bool(waste) + f"Stock:\n{stock[:18]}\n{stock[18:]}",
    ):
        assert parse_board(typed) == (rules, parse_cards(text), None), typed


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
        ("FreeCell\n" + " ".join(COLUMNS), "No column can hold 52 cards"),
        (" ".join(COLUMNS), "Add a first line: FreeCell, TriPeaks or Pyramid"),
        (TRIPEAKS_TEXT.replace("2c\n3s", "2c 3s\n"), "Add a first line: FreeCell, TriPeaks"),
        ("Tri-Peaks\n" + PYRAMID_TEXT, "TriPeaks from the top, in rows of 3, 6, 9, 10 cards"),
        ("Klondike\n" + PYRAMID_TEXT, "can be FreeCell, TriPeaks or Pyramid"),
        (PYRAMID_TEXT.replace("Ad", ""), "lacks AD"),
        (ENDING, "rows, or columns"),
        (re.sub(" +", " ", FREECELL_ROWS), "with -- in gaps"),
    ],
)
def test_a_bad_board_names_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_board(text)
