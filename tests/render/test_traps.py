from bot.services.puzzle_library import starters
from engine.moves import STOCK
from engine.solver.puzzles.judge import face_up
from render.marks import Mark, MarkKind
from render.table import Frame, draw_table


def test_a_banner_never_hides_the_cross_on_a_card_of_the_stock():
    stocked = [puzzle for puzzle in starters() if puzzle.rules.stock]
    assert stocked
    for puzzle in stocked:
        plain = Frame(puzzle.rules, face_up(puzzle.deal.start(puzzle.rules)), banner=("No", "win"))
        if plain.seen.stock or plain.seen.waste:
            crossed = plain._replace(marks=(Mark(MarkKind.TRAPPED, STOCK, 1),))
            assert draw_table(crossed).tobytes() != draw_table(plain).tobytes()
