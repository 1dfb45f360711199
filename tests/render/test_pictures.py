from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image, ImageChops

from engine.deals import opening
from engine.games import FREECELL, KLONDIKE, SPIDER, VARIANTS
from engine.moves import COLUMNS, DRAW
from engine.play import apply_line
from engine.position import seen_by_player
from render import cards
from render.layout import WIDTH, layout_for
from render.replay import replay_gif
from render.table import Frame, draw_table, made, table_png
from tests.support.samples import WINS, wander


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_piles_fit_the_picture_without_overlapping(rules):
    layout = layout_for(rules)
    assert WIDTH / layout.height <= 11 / 7
    spots = sorted(layout.spots.values(), key=lambda spot: (spot.y, spot.x))
    assert all(0 <= x <= WIDTH - size.width for x, _, size in spots)
    assert all(a.y < b.y or a.x + a.size.width < b.x for a, b in pairwise(spots))


@pytest.mark.parametrize(
    ("rules", "face_down", "face_up"),
    [
        (KLONDIKE[3], 6, 13),
        (FREECELL, 0, 19),
        (SPIDER[4], 0, 30),
        (SPIDER[4], 5, 30),
        (VARIANTS["busy-aces"], 0, 13),
    ],
)
def test_the_longest_columns_show_every_index_large_enough_for_a_phone(rules, face_down, face_up):
    layout = layout_for(rules)
    spacing, (_, top, size) = layout.spacing(face_down, face_up), layout.spots[COLUMNS[0]]
    assert spacing.face_up * 300 / WIDTH >= 9
    assert (
        top + face_down * spacing.face_down + (face_up - 1) * spacing.face_up + size.strip
        <= layout.height
    )


@pytest.mark.parametrize("four_colour", [False, True])
def test_every_card_differs_in_the_part_that_shows(four_colour):
    size, pack = cards.Size(104, 135), range(52)
    strips = {
        cards.covered(card, size, 24, four_colour).image.crop((0, 0, 104, 24)).tobytes()
        for card in pack
    }
    sides = {
        cards.fanned(card, size, 54, four_colour).image.crop((0, 0, 54, 135)).tobytes()
        for card in pack
    }
    assert len(strips) == len(sides) == 52


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_a_png_reads_back_as_the_picture_that_was_drawn(rules):
    frame = Frame(rules, seen_by_player(wander(rules, 1, 40)), banner=("A banner", "too"))
    png = table_png(frame)
    Image.open(BytesIO(png)).verify()
    read, drawn = Image.open(BytesIO(png)).convert("RGB"), draw_table(frame).convert("RGB")
    assert (read.size, read.tobytes()) == (drawn.size, drawn.tobytes())


def test_a_replay_shows_the_real_positions_and_is_thinned_to_fit():
    rules, deck, line = WINS[0].rules, WINS[0].deck, WINS[0].moves[:30]
    start = opening(rules, deck)
    whole = replay_gif(rules, start, line, 10**7)
    thinned = replay_gif(rules, start, line, len(whole) * 2 // 3)
    assert len(thinned) <= len(whole) * 2 // 3
    expected = draw_table(
        Frame(rules, seen_by_player(apply_line(rules, start, line)), made(rules, line[-1]))
    )
    for data, complete in ((whole, True), (thinned, False)):
        gif = Image.open(BytesIO(data))
        assert (gif.n_frames == 31 - list(pairwise(line)).count((DRAW, DRAW))) == complete
        gif.seek(gif.n_frames - 1)
        difference = ImageChops.difference(gif.convert("RGB"), expected.convert("RGB"))
        assert difference.getbbox()[1] > 590  # Only the move counter is extra.
