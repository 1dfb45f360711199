"""A building game's lesson follows from its declaration."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from engine.building.how_to_play import run_rule, space_rule
from engine.building.move_ranking import Effect
from engine.building.rules import BuildingRules
from engine.cards import ACE, SUIT_SIZE, Card, Cards, Match, is_red, label, rank_of, suit_of
from engine.message import _, plural
from engine.moves import DRAW, WASTE, Area, Line, Move, takes_back
from engine.piles import cards_in, moved_card
from engine.position import Position
from engine.teacher import Teacher, Topic
from engine.words import explain_draws, rank_name

_CARDS_OUT = (SUIT_SIZE, 3, 3, 2)
"""The first homes lack so many cards, and the rest are full. One suit is played from its start."""
_DRAWS = 3
_SOON = 3
"""A card is needed soon if no more than this many must go home before it."""


@dataclass(frozen=True)
class BuildingTeacher(Teacher):
    rules: BuildingRules

    def syllabus(self) -> dict[Topic, str]:
        rules, tableau, homes = self.rules, self.rules.tableau, self.rules.foundations
        syllabus: dict[Topic, str] = {
            Topic.HOME: _("Each suit rises there in order."),
            Topic.BUILD: _("Build down {match}.", match=tableau.build.value),
            Topic.SPACE: space_rule(tableau),
        }
        if homes.whole_runs:
            syllabus[Topic.HOME] = _("King to Ace in one suit goes home.")
        elif not homes.predealt:
            syllabus[Topic.FIRST_HOME] = _(
                "Every {rank} starts a home.", rank=rank_name(homes.base)
            )
        if homes.base != ACE:
            syllabus[Topic.WRAP] = _("After the King comes the Ace.")
        if tableau.build is not Match.SAME_SUIT and not homes.whole_runs:
            syllabus[Topic.TAKE_BACK] = _("Another card needs to lie on it.")
        if tableau.lift_needs_room:
            syllabus[Topic.RUN] = _("Each free cell lets one more card move.")
        elif tableau.lift:
            syllabus[Topic.RUN] = run_rule(tableau)
        if tableau.face_down:
            syllabus[Topic.UNCOVER] = _("That card then turns up by itself.")
        if rules.cells:
            syllabus[Topic.CELL] = _("A cell holds any one card.")
        return syllabus | self._stock_syllabus()

    def _stock_syllabus(self) -> dict[Topic, str]:
        rules = self.rules
        if not rules.draw:
            return {Topic.DRAW: _("First, every column must hold a card.")} if rules.stock else {}
        syllabus: dict[Topic, str] = {
            Topic.DRAW: _("You get one pass through the stock."),
            Topic.WASTE: _("Only the waste's top card can move."),
        }
        if rules.redeals:
            syllabus[Topic.DRAW] = _("The stock goes round without limit.")
            syllabus[Topic.SEEN_STOCK] = _("The bottom row shows the seen stock.")
        if rules.is_cramped:
            syllabus[Topic.KEEP_SPACE] = _("Spaces are few, and each can save a card.")
            syllabus[Topic.SPACE] = _("In the waste, it would be buried.")
        return syllabus

    @cached_property
    def _heights(self) -> tuple[int, ...]:
        rules = self.rules
        out = (SUIT_SIZE, SUIT_SIZE) if rules.foundations.whole_runs else _CARDS_OUT
        heights = [max(SUIT_SIZE - count, int(rules.foundations.predealt)) for count in out]
        return (*heights, *[SUIT_SIZE] * (len(rules.foundation_runs) - len(heights)))

    def cards(self) -> Cards:
        homes = zip(self.rules.foundation_runs, self._heights, strict=True)
        cards = b"".join(run[height:] for run, height in homes)
        return bytes(sorted(cards, key=self.rules.level, reverse=True))

    def table(self, cards: Cards) -> Position:
        rules, width = self.rules, len(self.rules.tableau.deal)
        in_stock = (rules.draw + _DRAWS if rules.draw else width) if rules.stock else 0
        cards, stock = cards[: len(cards) - in_stock], cards[len(cards) - in_stock :]
        dealt = min(2 * width - 1, sum(rules.tableau.deal)) if rules.draw else len(cards)
        columns = tuple(cards[slot:dealt:width] for slot in reversed(range(width)))
        hidden = rules.tableau.face_down
        return rules.any_opening._replace(
            columns=columns,
            face_down=tuple(len(column[:-1]) * hidden for column in columns),
            foundations=self._heights,
            stock=stock,
            waste=cards[dealt:],
        )

    def remarks(self, position: Position, press: Line) -> Iterator[tuple[Topic, str]]:
        *draws, move = press
        if move == DRAW:
            yield from self._on_drawing(position)
        elif draws:
            yield Topic.SEEN_STOCK, explain_draws(len(draws))
        elif takes_back(move):
            card = label(moved_card(self.rules, position, move))
            yield Topic.TAKE_BACK, _("{card} comes back from home.", card=card)
        else:
            yield from self._on_leaving(position, move)
            yield from self._on_landing(position, move)

    def _on_drawing(self, position: Position) -> Iterator[tuple[Topic, str]]:
        if not (count := self.rules.draw):
            yield Topic.DRAW, _("Draw deals a card to each column.")
            return
        turns = plural(
            "Draw puts {n} card on the waste.", "Draw puts {n} cards on the waste.", count
        )
        yield Topic.DRAW, turns
        waste = position.waste
        if waste and b"" in position.columns and self._wait(position, waste[-1]) > 2 * _SOON:
            card = label(waste[-1])
            yield Topic.KEEP_SPACE, _("Draw: {card} can do without a space.", card=card)

    def _on_leaving(self, position: Position, move: Move) -> Iterator[tuple[Topic, str]]:
        card = label(moved_card(self.rules, position, move))
        if move.source == WASTE:
            yield Topic.WASTE, _("{card} plays from the waste.", card=card)
        if move.size > 1:
            yield Topic.RUN, _("{card} takes its run along.", card=card)
        if Effect(self.rules, position, move).turns_a_card:
            yield Topic.UNCOVER, _("Move {card} off the face-down card.", card=card)

    def _on_landing(self, position: Position, move: Move) -> Iterator[tuple[Topic, str]]:
        rules, area = self.rules, move.target.area
        moved, under = moved_card(rules, position, move), cards_in(rules, position, move.target)
        card, host = label(moved), label(under[-1]) if under else ""
        if area is Area.CELL:
            yield Topic.CELL, _("Park {card} in a cell, top left.", card=card)
        elif area is Area.FOUNDATION and not under:
            yield Topic.FIRST_HOME, _("{card} goes home, top right.", card=card)
        elif area is Area.FOUNDATION:
            words = _("{card} goes home on {host}.", card=card, host=host)
            yield Topic.WRAP if rank_of(moved) == ACE else Topic.HOME, words
        elif not under and rules.is_cramped:
            if move.source == WASTE and position.stock and self._wait(position, moved) <= _SOON:
                yield Topic.SPACE, _("{card} is needed soon: give it a space.", card=card)
        elif not under:
            yield Topic.SPACE, _("{card} moves into the space.", card=card)
        elif Effect(rules, position, move).completes_a_run:
            yield Topic.HOME, _("{card} completes a run.", card=card)
        elif rules.tableau.build is not Match.ALTERNATE:
            yield Topic.BUILD, _("{card} goes on {host}.", card=card, host=host)
        elif is_red(moved):
            yield Topic.BUILD, _("The red {card} goes on the black {host}.", card=card, host=host)
        else:
            yield Topic.BUILD, _("The black {card} goes on the red {host}.", card=card, host=host)

    def _wait(self, position: Position, card: Card) -> int:
        return self.rules.level(card) - position.foundations[suit_of(card)]
