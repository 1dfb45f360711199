"""`solve` and `replay` read boards and records as players type them."""

import json

import pytest

from bot.cli import main, records
from tests.engine.test_boards import FREECELL_ROWS, PYRAMID_TEXT, TRIPEAKS_TEXT

BOARD = "Foundations: H-Q C-K D-K S-J\nFreecells: QS\n: KS KH\n"


def test_a_board_is_solved_and_replayed_and_a_missing_card_is_named(tmp_path, capsys):
    file = tmp_path / "board.txt"
    file.write_text(BOARD, "utf-16")
    assert (records.solve(file, 1), records.replay(file, tmp_path / "board.png")) == (0, 0)
    file.write_text(BOARD.replace("QS", "-"))
    assert records.solve(file, 1) == 1
    solved, replayed, refused = map(json.loads, capsys.readouterr().out.splitlines())
    assert (solved["verdict"], len(solved["moves"].split())) == ("winnable", 3)
    assert (replayed["result"], "c1>f1" in replayed["legal"]) == ("playing", True)
    assert refused["error"] == "line 1: The board lacks QS."


def test_the_command_names_the_game_that_it_read_and_gives_that_games_verdict(tmp_path, capsys):
    for text, expected in (
        (FREECELL_ROWS, ("freecell", "unwinnable")),
        (TRIPEAKS_TEXT, ("tripeaks", "unwinnable")),
        (PYRAMID_TEXT, ("pyramid", "winnable")),
    ):
        (tmp_path / "board.txt").write_text(text)
        assert main(["solve", "board.txt"]) == 0
        answer = json.loads(capsys.readouterr().out)
        assert (answer["game"], answer["verdict"]) == expected


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (FREECELL_ROWS.replace("AH", "1H"), "line 4: '1H' is not a card"),
        ('{"game": "freecell", "board": "KS\\nKS 1H"}', 'line 1: line 2 of "board": '),
        ('{"game": "klondike", "draw": null}', 'line 1: "draw" is null; make it 1 or 3'),
        (f'{{"game": "freecell", "number": {"9" * 6000}}}', 'line 1: "number" must be from 0 to'),
        (f'{{"game": "freecell", "number": "{"9" * 6000}"}}', 'line 1: "number" must be from 0 to'),
    ],
    ids=["card", "card in a record", "null", "long number", "long string"],
)
def test_a_mistake_is_put_plainly_with_its_line(text, error, tmp_path, capsys):
    (file := tmp_path / "game.txt").write_text(text)
    assert records.replay(file, None) == 1
    assert json.loads(capsys.readouterr().out)["error"].startswith(error)
