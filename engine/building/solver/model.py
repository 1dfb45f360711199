"""A model of a building game turns positions into states, and a path of states back into moves."""

from abc import abstractmethod
from collections.abc import Hashable, Iterator
from functools import reduce
from typing import Generic, NamedTuple, TypeVar

from engine.building.progress import arrangement, moves_that_matter, work_left
from engine.building.rules import BuildingRules
from engine.cards import PACK, SUIT_SIZE, Card, card_of, rank_of, suit_of
from engine.legal import legal_moves
from engine.moves import DRAW, Line, Move
from engine.play import outcomes
from engine.position import Position
from engine.search.space import Space, State, Steps
from engine.search.stepwise import Search

Heights = TypeVar("Heights")
SINGLE = [bytes([card]) for card in PACK]


class Model(Space[State]):
    def __init__(self, rules: BuildingRules, position: Position) -> None:
        self.rules, self.position = rules, position
        self.start = self.state_of(position)

    @abstractmethod
    def state_of(self, position: Position) -> State: ...

    def line(self, path: list[State]) -> Iterator[Move]:
        position = self.position
        for state in path:
            while moves := self.moves_toward(state, position):
                yield from moves
                position = reduce(self.rules.advance, moves, position)

    def moves_toward(self, state: State, position: Position) -> Line:
        """Find the next real moves to a neighbouring state, or none once it is reached."""
        if self.state_of(position) == state:
            return ()
        options = outcomes(self.rules, position, legal_moves(self.rules, position))
        return next((move,) for move, after in options if self.state_of(after) == state)


class AnyGame(Model[Position]):
    """This slow model serves any declared game. It leaves out only moves that cannot matter."""

    state_limit = 140_000

    def search(self) -> Search:
        """A group is ten cards of the stock or, once that is gone, three cards home."""
        return self.take_turns(lambda at: -len(at.stock) // 10 or at.cards_home // 3, 1)

    def state_of(self, position: Position) -> Position:
        return position

    def key(self, state: Position) -> Hashable:
        return arrangement(self.rules, state)

    def is_won(self, state: Position) -> bool:
        return state.won

    def next_stage(self, state: Position, cost: int) -> Steps[Position]:
        rules, safe = self.rules, self.rules.safe_move(state)
        moves = [safe] if safe else moves_that_matter(rules, state) + [DRAW] * rules.can_draw(state)
        cost += 1 - self._cost(state)
        return [(cost + self._cost(after), after) for _, after in outcomes(rules, state, moves)]

    def _cost(self, position: Position) -> int:
        return 2 * work_left(self.rules, position) + 40 * len(position.borrowed)


class Home(NamedTuple, Generic[Heights]):
    takes: dict[Card, Heights]
    """Each card that is wanted leads to these heights."""
    safe: frozenset[Card]
    """No line can need these wanted cards on the table."""
    take_backs: dict[Card, Heights]
    """Each card that is worth taking back leaves these heights."""


def alternating_home(heights: tuple[int, ...]) -> Home[tuple[int, ...]]:
    """Describe four foundations that start from the Ace, where colours alternate in the columns."""

    def is_safe(card: Card) -> bool:
        rank, suit = rank_of(card), suit_of(card)
        opposite = min(heights[suit ^ 1], heights[suit ^ 2])
        return opposite >= rank - 1 and heights[suit ^ 3] >= rank - 2

    takes, take_backs = {}, {}
    for suit, height in enumerate(heights):
        if height < SUIT_SIZE:
            takes[card_of(height, suit)] = (*heights[:suit], height + 1, *heights[suit + 1 :])
        if height and not is_safe(top := card_of(height - 1, suit)):
            take_backs[top] = (*heights[:suit], height - 1, *heights[suit + 1 :])
    return Home(takes, frozenset(filter(is_safe, takes)), take_backs)
