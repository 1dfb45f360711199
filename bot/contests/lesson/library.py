"""The search's results ship with the bot, so that a lesson starts at once."""

import json
from functools import partial
from pathlib import Path

from bot.errors import Refusal
from bot.workers.jobs import budget_of
from bot.workers.pool import Workers
from engine.cards import parse_cards
from engine.deals import Deal
from engine.families import teacher_for
from engine.lesson import Lesson, find_lesson, lesson_on
from engine.message import _
from engine.variant import Variant

KEPT = Path(__file__).with_name("cards.json")
"""`python -m benchmarks.lessons --write` writes this file."""
SEARCH_SECONDS = 20


class LessonLibrary:
    def __init__(self, searches: Workers) -> None:
        self._searches = searches
        self._deals: dict[Variant, Deal] = {}

    async def deal_for(self, rules: Variant) -> Deal:
        """A game that has no kept cards is searched, once for each process."""
        if rules not in self._deals:
            search = partial(_search, rules)
            deal = lesson.deal if (lesson := kept_lesson(rules)) else None
            if not (deal := deal or await self._searches.run(search, SEARCH_SECONDS)):
                raise Refusal(_("No lesson turned up in time. Try again in a moment."))
            self._deals[rules] = deal
        return self._deals[rules]


def kept_lesson(rules: Variant) -> Lesson | None:
    """Return None unless the kept cards still make a whole lesson."""
    cards = parse_cards(json.loads(KEPT.read_text("utf-8")).get(rules.key, ""))
    if sorted(cards) != sorted(teacher_for(rules).cards()):
        return None
    return lesson if (lesson := lesson_on(rules, cards)).is_whole else None


def _search(rules: Variant) -> Deal | None:
    return lesson.deal if (lesson := find_lesson(rules, budget_of(SEARCH_SECONDS))) else None
