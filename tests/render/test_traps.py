import pytest

from bot.contests.puzzle.library import starters
from engine.games import FREECELL, KLONDIKE, SPIDER
from engine.moves import COLUMNS, STOCK
from engine.puzzles.judge import face_up
from render import palette
from render.layout import SIGN_HEIGHT, layout_for
from render.marks import Mark, MarkKind
from render.table import Frame, draw_table
from tests.support.samples import table


@pytest.mark.parametrize("rules", [KLONDIKE[3], FREECELL, SPIDER[4]], ids=lambda rules: rules.key)
@pytest.mark.parametrize("size", [2, 4])
def test_a_cross_lies_on_the_buried_card_below_its_index_and_hides_no_card(rules, size):
    bare = Frame(rules, face_up(table(rules, "9S 8C 7S 6C")))
    images = (
        draw_table(bare),
        draw_table(bare._replace(marks=(Mark(MarkKind.REFUSED, COLUMNS[0], size),))),
    )
    x, y, card = layout_for(rules).spots[COLUMNS[0]]
    gap = y + (5 - size) * card.strip

    def pixels(image, colour, top, bottom):
        part = image.crop((x + 8, top, x + card.width - 8, bottom))
        return part.histogram()[palette.COLOURS.index(colour)]

    assert pixels(images[1], palette.ALARM, gap, gap + SIGN_HEIGHT) > 500
    before, after = (pixels(image, palette.INK, y, image.height) for image in images)
    assert after == before


def test_a_banner_never_hides_the_cross_on_a_card_of_the_stock():
    stocked = [puzzle for puzzle in starters() if puzzle.rules.stock]
    assert stocked
    for puzzle in stocked:
        plain = Frame(puzzle.rules, face_up(puzzle.deal.start(puzzle.rules)), banner=("No", "win"))
        if plain.seen.stock or plain.seen.waste:
            crossed = plain._replace(marks=(Mark(MarkKind.TRAPPED, STOCK, 1),))
            assert draw_table(crossed).tobytes() != draw_table(plain).tobytes()
