"""A relaxed game gives a quick proof that no rearranging of the table leads to progress.

Trying each real rearrangement is slow: they run to thousands once cards may come back from the
foundations. So this plays a relaxed game, in which a *host*, a card that could ever lie at the end
of a column, stays available for good and takes any number of cards. If even that game makes no
progress, the real one cannot.
"""

from collections import defaultdict
from collections.abc import Iterator

from engine.building.rules import BuildingRules
from engine.cards import Card, Cards, rank_of, suit_of
from engine.position import Position


def is_deadlocked(rules: BuildingRules, position: Position, spare_cards: Cards) -> bool:
    """True is a proof, and False means unsure. `spare_cards` are those that drawing reaches."""
    game = _RelaxedGame(rules, position)
    if rules.cells or (position.stock and not rules.draw):
        return False
    while True:
        known = len(game.hosts), game.has_space
        if game.uncover_hosts():
            return False
        game.add_hosts_from_foundations()
        if known == (len(game.hosts), game.has_space):
            plays = any(game.fits(card) or game.is_wanted_home(card) for card in spare_cards)
            return not (plays or game.may_complete_a_run())


class _RelaxedGame:
    def __init__(self, rules: BuildingRules, position: Position) -> None:
        self._rules, self._position = rules, position
        self.has_space = not all(position.columns)
        self.hosts: dict[object, Card] = {
            (slot, len(column) - 1): column[-1]
            for slot, column in enumerate(position.columns)
            if column
        }
        """These cards could lie at the end of a column. The key is where each lies now."""

    def fits(self, card: Card, apart_from: object = None) -> bool:
        if self.has_space and self._rules.tableau.space_rank in (None, rank_of(card)):
            return True
        holds = self._rules.holds
        return any(card in holds[host] for at, host in self.hosts.items() if at != apart_from)

    def is_wanted_home(self, card: Card) -> bool:
        rules, suit = self._rules, suit_of(card)
        taken_back = sum(suit_of(borrowed) == suit for borrowed in self._position.borrowed)
        heights = zip(rules.foundation_suits, self._position.foundations, strict=True)
        wanted = any(
            rules.level(card) <= height + taken_back for of, height in heights if of == suit
        )
        return wanted and not rules.foundations.whole_runs

    def may_complete_a_run(self) -> bool:
        rules = self._rules
        return rules.foundations.whole_runs and any(map(self._may_build, {*rules.foundation_runs}))

    def _may_build(self, run: Cards) -> bool:
        """Tell whether each card lies on the next higher one, or could be moved there."""
        places: defaultdict[Card, list[tuple[int, int]]] = defaultdict(list)
        for slot, depth, card in self._face_up_cards():
            places[card].append((slot, depth))
        ends = places[run[-1]]
        for card in run[-2::-1]:
            has_host = any(end in self.hosts for end in ends)
            ends = [
                (slot, depth)
                for slot, depth in places[card]
                if (slot, depth - 1) in ends or (has_host and self._can_lift(slot, depth))
            ]
        return any(end in self.hosts for end in ends)

    def uncover_hosts(self) -> bool:
        """Uncover what lies beneath each card that can move, and tell if a move may be progress."""
        borrowed = self._position.borrowed
        for slot, depth, card in self._face_up_cards():
            if not self._can_lift(slot, depth):
                continue
            goes_home = (slot, depth) in self.hosts and self.is_wanted_home(card)
            if goes_home and (card not in borrowed or self._rules.decks > 1):
                return True  # With two decks, the borrowed card may be this one's twin.
            if not (goes_home or self.fits(card, apart_from=(slot, depth - 1))):
                continue
            if not depth:
                self.has_space = True
            elif depth == self._position.face_down[slot]:
                return True
            elif card in self._rules.holds[beneath := self._position.columns[slot][depth - 1]]:
                self.hosts[slot, depth - 1] = beneath
            else:
                return True
        return False

    def add_hosts_from_foundations(self) -> None:
        if self._rules.foundations.whole_runs:
            return
        runs = zip(self._rules.foundation_runs, self._position.foundations, strict=True)
        for slot, (run, height) in enumerate(runs):
            for card in reversed(run[:height]):
                if not self.fits(card):
                    break
                self.hosts["foundation", slot, card] = card

    def _can_lift(self, slot: int, depth: int) -> bool:
        column = self._position.columns[slot]
        return (slot, depth) in self.hosts or (
            column[depth + 1] in self._rules.carries[column[depth]]
            and self._can_lift(slot, depth + 1)
        )

    def _face_up_cards(self) -> Iterator[tuple[int, int, Card]]:
        for slot, column in enumerate(self._position.columns):
            for depth in range(self._position.face_down[slot], len(column)):
                yield slot, depth, column[depth]
