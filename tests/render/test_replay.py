from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image, ImageSequence

from engine.moves import DRAW
from engine.play import apply_line
from engine.position import seen_by_player
from render.marks import made
from render.replay import MAX_RACERS, race_gif, replay_gif
from render.table import Frame, draw_table
from tests.support.samples import WINS

RULES, LINE = WINS[0].rules, WINS[0].moves
START = RULES.opening(WINS[0].deck)
ROOMY = 10**7


def last_frame(data):
    gif = Image.open(BytesIO(data))
    gif.seek(gif.n_frames - 1)
    return gif.convert("RGB")


def race(*runs):
    return race_gif(RULES, START, runs, ROOMY)


def test_a_replay_shows_the_real_positions_and_is_thinned_to_fit():
    line = LINE[:30]
    whole = replay_gif(RULES, START, line, ROOMY)
    thinned = replay_gif(RULES, START, line, len(whole) * 2 // 3)
    assert len(thinned) <= len(whole) * 2 // 3
    end = seen_by_player(apply_line(RULES, START, line))
    expected = draw_table(Frame(RULES, end, made(RULES, line[-1]))).convert("RGB")
    folded = list(pairwise(line)).count((DRAW, DRAW))
    assert Image.open(BytesIO(whole)).n_frames == 31 - folded < 31
    for shown in map(last_frame, (whole, thinned)):
        below_the_bar = shown.crop((0, shown.height - expected.height, *shown.size))
        assert below_the_bar.tobytes() == expected.tobytes()


def test_a_whole_game_replays_in_about_15_seconds():
    frames = ImageSequence.Iterator(Image.open(BytesIO(replay_gif(RULES, START, LINE, ROOMY))))
    assert 14_000 <= sum(frame.info["duration"] for frame in frames) <= 16_000


def test_a_race_shows_each_racer_at_the_end_of_their_own_line():
    def halves(*lines):
        shown = last_frame(race(*(("Ann", line) for line in lines)))
        return [
            shown.crop((x, 36, x + 400, shown.height)).tobytes() for x in (0, shown.width - 400)
        ]

    ahead, behind = halves(LINE[:6], LINE[:2])
    assert ahead != behind
    assert halves(LINE[:2], LINE[:6]) == [behind, ahead]


@pytest.mark.parametrize(
    ("name", "drawn_as"),
    [("山田太郎", "Player 1"), ("🎉", "Player 1"), ("Zoë 🎉\n", "Zoë"), ("𝓐𝓷𝓷", "Ann")],
)
def test_a_name_that_the_font_lacks_is_simplified_or_numbered(name, drawn_as):
    assert race((name, ())) == race((drawn_as, ())) != race(("Bo", ()))


def test_racers_whose_names_are_drawn_alike_are_told_apart_by_number():
    shown = last_frame(race(("Ann 🎉", ()), ("Ann 山", ())))
    left, right = (shown.crop((x, 0, x + 400, 36)) for x in (0, shown.width - 400))
    assert left.tobytes() != right.tobytes()


def test_a_race_shows_the_leaders_only_and_needs_a_racer():
    runs = [(f"R{n}", LINE[:1]) for n in range(9)]
    assert race(*runs) == race(*runs[:MAX_RACERS])
    with pytest.raises(ValueError, match="at least one run"):
        race()
