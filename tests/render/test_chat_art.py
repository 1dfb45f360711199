"""These tests cover the suits' emojis, their signs on empty places, and the day's banner."""

from io import BytesIO
from itertools import combinations

from PIL import Image, ImageChops

from engine.cards import Suit
from engine.variant import Marking
from render.cards import Size, place
from render.day_banner import day_banner
from render.figures import suit_emoji


def test_each_suit_is_told_from_the_others_by_its_shape_alone_at_a_buttons_size():
    emojis = [Image.open(BytesIO(suit_emoji(suit))) for suit in Suit]
    assert {(each.size, each.getpixel((0, 0))[3]) for each in emojis} == {((128, 128), 0)}
    small = (each.getchannel("B").resize((18, 18)) for each in emojis)
    shapes = [each.point(lambda blue: 255 * (blue < 150)) for each in small]
    for one, other in combinations(shapes, 2):
        assert ImageChops.difference(one, other).histogram()[255] >= 20


def test_four_colours_change_only_diamonds_and_clubs():
    changed = {suit for suit in Suit if suit_emoji(suit) != suit_emoji(suit, four_colour=True)}
    assert changed == {Suit.DIAMONDS, Suit.CLUBS}


def test_long_words_keep_clear_of_the_banners_cards():
    short, long = (Image.open(BytesIO(day_banner(*["W" * count] * 3))) for count in (1, 60))
    left, _, right, _ = ImageChops.difference(short, long).getbbox()
    assert 20 < left < right <= 530


def test_an_empty_place_tells_a_red_suit_from_a_black_one_by_colour_too():
    def is_red(suit):
        red, green, _ = (
            place(Size(70, 48), Marking(suit=suit)).image.convert("RGB").getpixel((35, 24))
        )
        return red > green

    assert set(filter(is_red, Suit)) == {Suit.HEARTS, Suit.DIAMONDS}
