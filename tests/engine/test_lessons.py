"""A lesson comes from a game's declaration and a search."""

import re
from pathlib import Path

import pytest

from bot.contests.lesson.library import kept_lesson
from bot.text.language import language
from engine.games import CAST_OUT_NINES, VARIANTS
from engine.lesson import find_lesson, tip_for
from engine.play import apply_line
from engine.teacher import Topic
from tests.support.phone import ROW_WIDTH, line_width
from tests.support.samples import steps


def documented(name):
    page = (Path(__file__).parents[2] / "docs" / "extending.md").read_text("utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL)[:2]:
        exec(example, names)
    return names[name]


def tips_of(lesson):
    """Check that a lesson is a short, legal win, and return what it says."""
    rules, deal, presses = lesson.rules, lesson.deal, lesson.presses
    assert sorted(deal.deck) == sorted(rules.pack)
    assert apply_line(rules, deal.start(rules), deal.solution).won
    assert 8 <= len(presses) <= 25
    taught = presses[: -1 if len(presses[-1]) > 1 else None]  # Finish for me speaks for itself.
    tips = [tip_for(rules, deal.board, presses[:n], press) for n, press in enumerate(taught)]
    return list(filter(None, tips))


def words_of(lesson):
    return "\n".join(map(" ".join, tips_of(lesson)))


@pytest.mark.parametrize("key", VARIANTS)
def test_every_games_kept_cards_tell_each_topic_once(key):
    lesson = kept_lesson(VARIANTS[key])
    assert lesson, "Run `python -m benchmarks.lessons --write`."
    assert len(set(tips_of(lesson))) == len(lesson.told) == len(set(lesson.told)) >= 5


def test_cast_out_nines_shows_a_nine_the_wrap_and_the_worth_of_a_space():
    said = words_of(kept_lesson(CAST_OUT_NINES))
    assert "9♤ goes home, top right. Every Nine starts a home." in said
    assert "A♤ goes home on K♤. After the King comes the Ace." in said
    assert "can do without a space." in said
    assert "is needed soon: give it a space." in said


def test_bakers_game_gets_its_lesson_with_no_script():
    lesson = find_lesson(documented("BAKERS_GAME"), steps(5000))
    said = words_of(lesson)
    assert {Topic.FIRST_HOME, Topic.CELL, Topic.RUN, Topic.SPACE} <= set(lesson.told)
    assert re.search(r"(.) goes on \w+\1\. Build down in suit\.", said)
    assert "Draw" not in said


def test_golf_gets_its_lesson_with_no_script_and_always_the_same():
    golf = documented("GOLF")
    lesson = find_lesson(golf, steps(5000))
    said = words_of(lesson)
    assert "Play one rank up or down." in said
    assert "You get one pass through the stock." in said
    assert "Kings and Aces meet." not in said
    assert find_lesson(golf, steps(5000)) == lesson


@pytest.mark.parametrize("locale", ["en-GB", "de", "es-ES", "fr", "pt-BR"])
def test_each_line_of_a_tip_fits_a_phone(locale):
    say = language(locale)
    tips = [tip for rules in VARIANTS.values() for tip in tips_of(kept_lesson(rules))]
    lines = {line for move, rule in tips for line in (say(move), f"-# {say(rule)}")}
    assert not {line for line in lines if line_width(line) > ROW_WIDTH}
