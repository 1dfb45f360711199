from functools import partial
from io import BytesIO
from itertools import pairwise, product

import pytest
from PIL import Image, ImageChops, ImageFilter

from engine.cards import Suit, format_cards, suit_of
from engine.games import (
    CAST_OUT_NINES,
    DEUCES,
    FREECELL,
    KLONDIKE,
    PYRAMID,
    SPIDER,
    TRIPEAKS,
    VARIANTS,
)
from engine.moves import COLUMNS, STOCK, WASTE
from engine.position import seen_by_player
from render import cards, palette
from render.encoding import encode_png
from render.felt import banner
from render.layout import WIDTH, layout_for
from render.marks import Mark, MarkKind, proposed_line
from render.sketch import has_glyph
from render.table import Frame, draw_table, table_png
from render.talon import shown_cards
from tests.support.samples import BUILDING, table, wander

GERMAN = "Keine Züge mehr möglich", "Mache einen Zug rückgängig, oder beginne ein ganz neues Spiel"
FRENCH = "Félicitations, vous avez gagné !", "Appuyez sur « Terminer pour moi » pour en finir"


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
        (SPIDER[4], 0, 25),
        (SPIDER[4], 5, 24),
        (VARIANTS["busy-aces"], 0, 13),
    ],
)
def test_the_longest_columns_show_every_index_large_enough_for_a_phone(rules, face_down, face_up):
    layout = layout_for(rules)
    spacing, (_, top, size) = layout.spacing(face_down, face_up), layout.spots[COLUMNS[0]]
    assert spacing.face_up * 300 / WIDTH >= 9
    assert (
        top + face_down * spacing.face_down + (face_up - 1) * spacing.face_up + size.strip
        <= layout.floor
    )


@pytest.mark.parametrize(
    ("rules", "tallest"),
    [(KLONDIKE[3], 248), (CAST_OUT_NINES, 299), (SPIDER[4], 299), (TRIPEAKS, 257), (PYRAMID, 257)],
)
def test_a_picture_leaves_room_for_its_controls_on_a_phone(rules, tallest):
    assert layout_for(rules).height * 300 / WIDTH <= tallest


def test_the_games_with_most_piles_still_have_large_cards():
    assert layout_for(SPIDER[4]).spacing(5, 10).face_up * 300 / WIDTH >= 18
    assert all(spot.size.width >= 104 for spot in layout_for(CAST_OUT_NINES).spots.values())


@pytest.mark.parametrize("four_colour", [False, True])
def test_every_card_differs_in_the_part_that_shows(four_colour):
    size, pack = cards.Size(104, 135), [cards.face_of(card, four_colour) for card in range(52)]
    strips = {cards.covered(face, size, 24).image.crop((0, 0, 104, 24)).tobytes() for face in pack}
    sides = {cards.fanned(face, size, 54).image.crop((0, 0, 54, 135)).tobytes() for face in pack}
    assert len(strips) == len(sides) == 52


def test_the_decks_share_the_cards_that_look_the_same_in_both():
    size = cards.Size(40, 52)
    for sprite in (partial(cards.whole, size=size), partial(cards.covered, size=size, strip=24)):
        shared = {
            suit_of(card)
            for card in range(52)
            if sprite(cards.face_of(card, True)) is sprite(cards.face_of(card, False))
        }
        assert shared == {Suit.SPADES, Suit.HEARTS}


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_a_png_reads_back_as_the_picture_that_was_drawn(rules):
    frame = Frame(rules, seen_by_player(wander(rules, 1, 40)), banner=("A banner", "too"))
    drawn = draw_table(frame)
    for png in (table_png(frame), encode_png(drawn)):
        Image.open(BytesIO(png)).verify()
        read = Image.open(BytesIO(png)).convert("RGB")
        assert (read.size, read.tobytes()) == (drawn.size, drawn.convert("RGB").tobytes())


def pixels_of(colour, image):
    return image.histogram()[palette.COLOURS.index(colour)]


def test_a_one_deck_frame_stays_under_35_kb_at_its_busiest():
    marks = tuple(Mark(kind, COLUMNS[n]) for n, kind in enumerate(list(MarkKind)[:4]))
    for rules, seed in product((FREECELL, KLONDIKE[3]), range(4)):
        seen = seen_by_player(wander(rules, seed, 30 * seed))
        assert len(table_png(Frame(rules, seen, marks, GERMAN, four_colour=True))) < 35_000
        won = seen._replace(foundations=type(seen.foundations)([13] * 4))
        assert len(table_png(Frame(rules, won, banner=FRENCH, four_colour=True))) < 35_000


@pytest.mark.parametrize("rules", VARIANTS.values(), ids=VARIANTS)
def test_no_sign_or_banner_covers_a_card_or_the_count(rules):
    """Ink is what cards and counts are read by, so all of it must still be there."""
    seen, layout = seen_by_player(wander(rules, 3, 25)), layout_for(rules)
    bare = draw_table(Frame(rules, seen))
    inks = [palette.COLOURS.index(colour) for colour in (palette.INK, palette.RED, palette.NAVY)]
    ink = Image.frombytes("L", bare.size, bare.tobytes()).point(lambda index: 255 * (index in inks))
    ink = ink.filter(ImageFilter.MinFilter(3))
    piles = [*rules.open_piles(seen), STOCK, WASTE] if rules.places else layout.spots
    marked = [
        Frame(rules, seen, tuple(Mark(kind, pile) for pile in piles))
        for kind in (MarkKind.FROM, MarkKind.TO, MarkKind.REFUSED)
    ]
    for frame in marked:
        hidden = ImageChops.difference(bare.convert("L"), draw_table(frame).convert("L"))
        assert pixels_lit(ImageChops.darker(hidden, ink)) < pixels_lit(ink) / 100


def pixels_lit(image):
    return sum(image.histogram()[1:])


@pytest.mark.parametrize("rules", BUILDING.values(), ids=BUILDING)
def test_the_longest_column_ends_above_a_banner(rules):
    seen = seen_by_player(table(rules, "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH " * rules.decks))
    image = draw_table(Frame(rules, seen, banner=GERMAN)).convert("RGB")
    x, _, size = layout_for(rules).spots[COLUMNS[0]]
    down = [image.getpixel((x + size.width // 2, y)) for y in range(image.height)]
    plaque = down.index(palette.GOLD, layout_for(rules).spots[COLUMNS[0]].y + 150)
    assert set(down[plaque - 20 : plaque - 1]) == {palette.FELT}


@pytest.mark.parametrize("grand", [False, True])
@pytest.mark.parametrize("words", [GERMAN, FRENCH, ("W" * 90, "W" * 200)])
def test_a_long_banner_keeps_its_words_inside_its_border(words, grand):
    image = banner(*words, grand).image
    assert image.width < WIDTH
    for left in (6, image.width - 20):
        margin = image.crop((left, 20, left + 14, image.height - 20))
        assert pixels_of(palette.SHADE, margin) == margin.width * margin.height


def test_the_font_has_the_letters_of_western_languages():
    assert all(map(has_glyph, "äöüßÄÖÜéèêàçœÉÀñ¿¡ãõ«»’·"))
    assert not any(map(has_glyph, "山🎉"))


@pytest.mark.parametrize(
    ("rules", "known", "row", "in_reach"),
    [
        (KLONDIKE[3], True, "2S 3S 4S 5S 6S 7S 8S", "3S 4S 6S 7S 8S"),
        (KLONDIKE[1], True, "2S 3S 4S 5S 6S 7S 8S", "2S 3S 4S 5S 6S 7S 8S"),
        (KLONDIKE[3], False, "2S 3S", "3S"),
        (DEUCES, False, "2S 3S", "3S"),
    ],
)
def test_the_talon_shows_the_seen_cards_in_order(rules, known, row, in_reach):
    position = table(rules, waste="2S 3S", stock="4S 5S 6S 7S 8S", seen=known)
    shown = shown_cards(rules, seen_by_player(position))
    assert format_cards(bytes(card for card, _ in shown)) == row
    assert format_cards(bytes(card for card, reachable in shown if reachable)) == in_reach


def test_a_play_from_the_stock_lights_its_card_in_the_talon():
    rules = KLONDIKE[3]
    seen = seen_by_player(table(rules, "8H", stock="2S 3S 4S 5S 6S 7S 9S"))
    marks = proposed_line(rules, seen, rules.stock_plays(seen)[0].line)
    image = draw_table(Frame(rules, seen, marks))
    places = [(16 + 43 * n, image.height - 80, 57 + 43 * n, image.height) for n in range(7)]
    lit = [pixels_of(palette.CYAN, image.crop(place)) > 500 for place in places]
    assert lit == [False] * 5 + [True, False]
