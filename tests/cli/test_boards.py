"""`solve` and `replay` on a FreeCell board."""

import json

from bot.cli import records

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
