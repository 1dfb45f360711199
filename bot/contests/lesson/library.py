"""The search's results ship with the bot, so that a lesson starts at once."""

import json
from pathlib import Path

from bot.workers.jobs import budget_of
from engine.cards import parse_cards
from engine.families import teacher_for
from engine.lesson import Lesson, find_lesson, lesson_on
from engine.variant import Variant

KEPT = Path(__file__).with_name("cards.json")
"""`python -m benchmarks.lessons --write` writes this file."""
SEARCH_SECONDS = 20


def kept_lesson(rules: Variant) -> Lesson | None:
    """Return None unless the kept cards still make a whole lesson."""
    cards = parse_cards(json.loads(KEPT.read_text("utf-8")).get(rules.key, ""))
    if sorted(cards) != sorted(teacher_for(rules).cards()):
        return None
    return lesson if (lesson := lesson_on(rules, cards)).is_whole else None


def search_for_lesson(rules: Variant) -> Lesson | None:
    return find_lesson(rules, budget_of(SEARCH_SECONDS))
