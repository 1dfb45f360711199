"""A building game makes some moves for its player: from the stock, safely home, to the end."""

from engine.advice import StockPlay
from engine.building.move_ranking import Effect, is_progress, merit
from engine.building.play import every_stock_play, targets_in
from engine.building.rules import BuildingRules
from engine.cards import Card, suit_of
from engine.moves import DRAW, WASTE, Area, Line, Move
from engine.piles import moved_card
from engine.position import Position, Seen
from engine.stock import drawn_to, knows_stock

ONE_PASS_SKIP = 10
"""Where a drawn card never comes round again, Skip draws no more than its note can name."""
FINISH_LIMIT = 100
"""Finish for me is withheld once so many orders of taking the stock's cards have failed."""


def ranked_stock_plays(rules: BuildingRules, seen: Seen) -> list[StockPlay]:
    """List each play of a seen card that drawing would bring up, best first, then left to right."""
    if not rules.redeals or not knows_stock(seen):
        return []
    ranked = []
    for turned, line in every_stock_play(rules, seen):
        move, drawn = line[-1], drawn_to(seen, turned)
        if len(line) > 1:
            useful = move.target.area is Area.FOUNDATION or _opens_a_build(rules, drawn, move)
            play = StockPlay(drawn.waste[-1], line, useful)
            ranked.append(((useful, merit(rules, drawn, move)), play))
    return [play for _, play in sorted(ranked, key=lambda pair: pair[0], reverse=True)]


def _opens_a_build(rules: BuildingRules, position: Position, move: Move) -> bool:
    """Tell whether the card placed lets a card from the columns make progress by building on it."""
    after = rules.advance(position, move)
    return any(
        then.target == move.target and then.source != WASTE and is_progress(rules, after, then)
        for then in rules.card_moves(after)
    )


def skip(rules: BuildingRules, position: Position) -> Line:
    """Draw until a playable card shows, for one lap at most."""
    targets = targets_in(rules, position)
    began_at, turned_over = len(position.waste), False
    line: list[Move] = []
    while rules.can_draw(position) and not (turned_over and not position.stock):
        turned_over |= not position.stock
        position = rules.advance(position, DRAW)
        line.append(DRAW)
        playable = position.waste and targets(position.waste[-1])
        if playable or not rules.draw or (turned_over and len(position.waste) >= began_at):
            break
    return tuple(line[: None if rules.redeals else ONE_PASS_SKIP])


def safe_move(rules: BuildingRules, position: Position) -> Move | None:
    """Find a move home that cannot cost the game, and does not undo the player's own take-back."""
    for move in rules.card_moves(position):
        if move.target.area is not Area.FOUNDATION:
            continue
        # Taking a card from a waste drawn in threes changes which cards the next pass shows.
        if move.source == WASTE and rules.draw > 1:
            continue
        card = moved_card(rules, position, move)
        if card not in position.borrowed and is_safe_to_send_home(
            rules, position.foundations, card
        ):
            return move
    return None


def is_safe_to_send_home(rules: BuildingRules, foundations: tuple[int, ...], card: Card) -> bool:
    """Tell whether no win can need a card to stay on the table.

    Every card that could be built on it must be home. So must the cards that could be built on
    those, or one of them might have to come back. With two decks, both foundations of its suit
    must be ready for it.
    """
    level = rules.level(card)
    below = rules.holds[card]
    needed = {suit_of(lower): level - 1 for upper in below for lower in rules.holds[upper]}
    needed |= {suit_of(lower): level for lower in below}
    # A foundation's first card goes straight home, and needs no card to lie on.
    needed = {suit: height for suit, height in needed.items() if height > 1}
    needed[suit_of(card)] = level
    heights = zip(rules.foundation_suits, foundations, strict=True)
    return all(height >= needed.get(suit, 0) for suit, height in heights)


def finishing_line(rules: BuildingRules, position: Position) -> Line | None:
    """Return the rest of the game, if nothing is hidden and sending cards home wins it."""
    if position.won or any(position.face_down) or not knows_stock(position):
        return None
    return _finish(rules, position, set())


def _finish(rules: BuildingRules, position: Position, tried: set[Position]) -> Line | None:
    """Search depth first, since taking one card from a stock drawn in threes can bury another."""
    line: Line = ()
    while move := _finishing_move(rules, position):
        line += (move,)
        position = rules.advance(position, move)
    if position.won:
        return line
    if position in tried or len(tried) > FINISH_LIMIT or not rules.redeals:
        return None
    tried.add(position)
    for turned, play in every_stock_play(rules, position):
        if play[-1].target.area is Area.FOUNDATION:
            after = rules.advance(drawn_to(position, turned), play[-1])
            if (rest := _finish(rules, after, tried)) is not None:
                return line + play + rest
    return None


def _finishing_move(rules: BuildingRules, position: Position) -> Move | None:
    moves = rules.card_moves(position)
    if rules.foundations.whole_runs:
        tidying = (move for move in moves if Effect(rules, position, move).is_tidying)
        return max(tidying, key=lambda move: merit(rules, position, move), default=None)
    homeward = (move for move in moves if move.target.area is Area.FOUNDATION)
    return next((move for move in homeward if move.source != WASTE or not rules.redeals), None)
