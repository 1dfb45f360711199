"""Time each game's lesson, from its kept cards and from nothing. `--write` finds the cards anew."""

import argparse
import json
from time import process_time

from bot.contests.lesson.library import KEPT, kept_lesson
from engine.cards import format_cards
from engine.games import VARIANTS
from engine.lesson import find_lesson

POLISH = 2500


def measure() -> None:
    for rules in VARIANTS.values():
        began = process_time()
        lesson = kept_lesson(rules)
        laid_out = process_time()
        find_lesson(rules, lambda: True)
        assert lesson, "Run this with --write."
        print(
            f"{rules.key:15} {len(lesson.presses)} presses, {len(lesson.told)} topics, "
            f"kept {1000 * (laid_out - began):.0f} ms, search {process_time() - laid_out:.1f} s"
        )


def write() -> None:
    lessons = (find_lesson(rules, lambda: True, POLISH) for rules in VARIANTS.values())
    cards = {lesson.rules.key: format_cards(lesson.cards) for lesson in lessons if lesson}
    KEPT.write_text(json.dumps(cards, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    if parser.parse_args().write:
        write()
    measure()
