"""These tests cover the race's lanes and the calendar of dailies."""

import pytest
from PIL import ImageChops

from engine.cards import parse_cards
from render.boards import Lane, race_png
from render.stats import Month, calendar

LANE = Lane(3, 9, "0:10", "", "ann", [parse_cards("3S"), b"", b"", b""], 18)
MARCH = Month("Dailies", "MTWTFSS", ("won", "played"), 6, 31, 31, [], [])


@pytest.mark.parametrize(
    "change",
    [
        {"name": "bob"},
        {"name": "猫猫猫"},
        {"face_down": 17},
        {"face_down": None},
        {"foundations": [parse_cards("2S"), parse_cards("AH"), b"", b""]},
        {"state": "gave up"},
    ],
)
def test_a_lane_shows_each_of_its_facts(change):
    assert race_png([LANE._replace(**change)], 52) != race_png([LANE], 52)


@pytest.mark.parametrize("name", ["محمد", "שרה", "山田", "🎉", ""])
def test_a_name_that_the_font_lacks_is_its_number_in_the_list(name):
    drawn, numbered = ([LANE, LANE._replace(name=second)] for second in (name, "Player 2"))
    assert race_png(drawn, 52) == race_png(numbered, 52)


@pytest.mark.parametrize(("day", "weekday"), [(1, 6), (2, 0), (31, 1)])
@pytest.mark.parametrize("mark", ["won", "tried"])
def test_a_day_is_marked_under_its_weekday(day, weekday, mark):
    plain, marked = (
        calendar(m).image.convert("RGB") for m in (MARCH, MARCH._replace(**{mark: [day]}))
    )
    left, _, right, bottom = ImageChops.difference(plain, marked).getbbox()
    assert (left + right) // 2 * 7 // plain.width == weekday
    assert bottom < plain.height
