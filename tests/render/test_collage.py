"""A picture that is put together from bands is the picture that pasting would give."""

import zlib
from functools import partial
from io import BytesIO

from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from engine.cards import Suit, suit_of
from render import cards
from render.collage import Collage
from render.felt import cloth
from render.palette import GOLD
from render.png import Effort, bordered, compress, png_of
from render.sketch import lettering
from render.sprite import block

BACKDROP = cloth(120, 200)
SPRITES = [cards.face(card, cards.Size(40, 52), False) for card in range(3)]
SPRITES += [block(30, 4, GOLD), lettering("10", 24, GOLD)]
PLACES = st.tuples(st.sampled_from(SPRITES), st.integers(-50, 130), st.integers(-60, 210))


def pasted(canvas, places):
    for sprite, x, y in places:
        sprite.paste(canvas, x, y)
    return canvas


@given(st.lists(st.lists(PLACES, max_size=5), min_size=1, max_size=4), st.sampled_from([0, 10**6]))
def test_pieces_anywhere_even_off_the_edge_come_out_as_pillow_pastes_them(pictures, aim):
    for places in pictures:
        expected, collage = pasted(BACKDROP.copy(), places), pasted(Collage(BACKDROP), places)
        read = Image.open(BytesIO(collage.png(aim)))
        assert read.size == expected.size
        assert read.tobytes() == collage.image().tobytes() == expected.tobytes()


def test_another_card_in_the_same_place_is_not_taken_for_the_one_before():
    pngs = {pasted(Collage(BACKDROP), [(sprite, 9, 9)]).png(10**6) for sprite in SPRITES}
    assert len(pngs) == len(SPRITES)


def test_bands_of_every_effort_make_one_stream_with_a_true_checksum():
    """Pillow reads a PNG whatever its checksum, but a stricter decoder would not."""
    bands = [compress(bordered(BACKDROP.copy()), effort) for effort in Effort]
    png = png_of(120, bands)
    stream = png[png.index(b"IDAT") + 4 : png.rindex(b"IEND") - 8]
    assert len(zlib.decompress(stream)) == 3 * 200 * 121


def test_the_decks_share_the_cards_that_look_the_same_in_both():
    size = cards.Size(40, 52)
    for sprite in (partial(cards.face, size=size), partial(cards.covered, size=size, strip=24)):
        shared = {
            suit_of(card)
            for card in range(52)
            if sprite(card, four_colour=True) is sprite(card, four_colour=False)
        }
        assert shared == {Suit.SPADES, Suit.HEARTS}
