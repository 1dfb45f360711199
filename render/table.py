"""This module draws a game's table, whether its tableau is columns or a spread."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from engine.cards import Card
from engine.moves import COLUMNS, STOCK, UPCARD, WASTE, Area, Pile
from engine.piles import cards_in
from engine.position import Seen
from engine.variant import Marking, Variant
from render import cards, palette
from render.encoding import MAX_BYTES, encode_png
from render.felt import banner, bare_table, felt, small_banner
from render.layout import MARGIN, READABLE, SIGN_HEIGHT, WIDTH, Spacing, Spot, layout_for
from render.marks import IN_TALON, Mark, MarkKind, draw_mark
from render.sketch import tag
from render.talon import draw_talon

BYTES_BY_DECKS = {1: MAX_BYTES, 2: 50_000}


class Frame(NamedTuple):
    """A frame holds all that the picture of a table depends on."""

    rules: Variant
    seen: Seen
    marks: tuple[Mark, ...] = ()
    banner: tuple[str, str] | None = None
    four_colour: bool = False


def table_png(frame: Frame) -> bytes:
    return encode_png(draw_table(frame), BYTES_BY_DECKS[frame.rules.decks])


def draw_table(frame: Frame) -> Image.Image:
    table = _Table(frame)
    if frame.seen.won:
        table.draw_win()
    else:
        table.draw_game()
    return table.image


class _Table:
    def __init__(self, frame: Frame) -> None:
        self.rules, self.seen, self.marks, self.banner, self.four_colour = frame
        self.layout = layout_for(self.rules)
        self.image = felt(self.layout.height) if self.seen.won else bare_table(self.rules).copy()

    def draw_game(self) -> None:
        picked = next((mark for mark in self.marks if mark.kind in IN_TALON), None)
        self._draw_foot(picked)
        free = self.rules.open_piles(self.seen) if self.rules.places else ()
        for pile in self.layout.spots:
            if pile == STOCK:
                self._draw_stock()
            elif self.rules.places and pile.area in (Area.COLUMN, Area.DISCARDS):
                self._draw_spread_card(pile, is_free=pile in free)
            elif pile.area is Area.COLUMN and self.seen.columns[pile.slot]:
                self._draw_column(pile)
            else:
                self._draw_top_cards(pile)
        self._draw_counters()
        for mark in self.marks:
            if mark.kind not in IN_TALON:
                self._draw_mark(mark)

    def draw_win(self) -> None:
        """Four cards spring from the top and bounce away, leaving trails."""
        spots, homes = self.layout.spots, self.rules.piles_in(Area.FOUNDATION)
        size = spots[COLUMNS[0] if homes else WASTE].size
        if homes:
            tops = [(cards_in(self.rules, self.seen, pile)[-1], spots[pile]) for pile in homes]
        else:
            row = (Spot(WIDTH - n * (size.width + MARGIN), MARGIN, size) for n in (4, 3, 2, 1))
            tops = list(zip((self.seen.discards or self.seen.waste)[-4:], row, strict=False))
        for pace, (card, (x, top, _)) in zip((26, 17, 21, 13), tops[-4:], strict=False):
            y, fall, floor = float(top), 0.0, self.image.height - size.height
            while x > -size.width:
                cards.whole(self._face(card), size).paste(self.image, x, y)
                x, y, fall = x - pace, min(y + fall, floor), fall + 7
                if y == floor:
                    fall *= -0.75
        for card, spot in tops:
            cards.whole(self._face(card), spot.size).paste(self.image, spot.x, spot.y)
        if self.banner:
            banner(*self.banner, grand=True).centre(self.image, WIDTH / 2, self.image.height * 0.55)

    def _face(self, card: Card) -> cards.Face:
        return cards.face_of(card, self.four_colour)

    def _draw_foot(self, picked: Mark | None) -> None:
        """The columns make way for a banner. If they cannot and still be read, the talon does.

        A talon with a marked card never does: then the banner is left out.
        """
        layout, fits = self.layout, True
        if self.banner:
            plaque = small_banner(*self.banner)
            room = plaque.image.height + MARGIN
            raised = replace(layout, foot=layout.foot + room)
            columns = zip(self.seen.face_down, map(len, self.seen.columns), strict=True)
            fits = not self.rules.places and all(
                raised.spacing(down, held - down).face_up >= READABLE for down, held in columns
            )
            if fits or not picked:
                self.layout = raised if fits else replace(layout, foot=room)
                top = layout.height - self.layout.foot
                plaque.paste(self.image, (WIDTH - plaque.image.width) / 2, top)
        if fits or picked:
            draw_talon(self.image, self.rules, self.seen, picked, self.four_colour)

    def _draw_stock(self) -> None:
        x, y, size = self.layout.spots[STOCK]
        if left := len(self.seen.stock):
            cards.back(size).paste(self.image, x, y)
            count = tag(str(left), 26 if size.height > 60 else 22, palette.NAVY, palette.PAPER)
            count.centre(self.image, x + size.width / 2, y + size.height / 2)
        else:
            redeals = not self.seen.upcard and self.rules.can_draw(self.seen)
            cards.place(size, Marking(), redeals).paste(self.image, x, y)

    def _draw_top_cards(self, pile: Pile) -> None:
        (x, y, size), step = self.layout.spots[pile], self.layout.fan_step
        shown = cards_in(self.rules, self.seen, pile)[-self.rules.draw if pile == WASTE else -1 :]
        for card in shown[:-1]:
            cards.fanned(self._face(card), size, step).paste(self.image, x, y)
            x += step
        if shown:
            cards.whole(self._face(shown[-1]), size).paste(self.image, x, y)
        else:
            cards.place(size, self.rules.marking(pile)).paste(self.image, x, y)

    def _draw_spread_card(self, pile: Pile, *, is_free: bool) -> None:
        """Cards out of play are in shade, so that the free ones stand out."""
        x, y, size = self.layout.spots[pile]
        if pile.area is Area.COLUMN and self.seen.face_down[pile.slot]:
            cards.back(size).paste(self.image, x, y)
        elif held := cards_in(self.rules, self.seen, pile):
            sprite_of = cards.whole if is_free else cards.shaded
            sprite_of(self._face(held[-1]), size).paste(self.image, x, y)

    def _draw_column(self, pile: Pile) -> None:
        x, y, size = self.layout.spots[pile]
        column, down = self.seen.columns[pile.slot], self.seen.face_down[pile.slot]
        (sliver, strip), tops = self._fan(pile)
        for depth in range(down):
            cards.back(size, sliver).paste(self.image, x, y + depth * sliver)
        for card, (top, below) in zip(column[down:], pairwise(tops), strict=False):
            gap = below - top - strip
            cards.covered(self._face(card), size, strip, gap).paste(self.image, x, top)
        last = cards.whole if tops[-1] + size.height <= self.layout.floor else cards.stub
        last(self._face(column[-1]), size).paste(self.image, x, tops[-1])

    def _fan(self, pile: Pile) -> tuple[Spacing, list[int]]:
        """Return a column's spacing and its face-up cards' tops. A cross gets room of its own."""
        down = self.seen.face_down[pile.slot]
        up = len(self.seen.columns[pile.slot]) - down
        crosses = (mark.size for mark in self.marks if mark[:2] == (MarkKind.REFUSED, pile))
        crossed = up - min(up, next(crosses, 1))
        gap = SIGN_HEIGHT if crossed < up - 1 else 0
        spacing = self.layout.spacing(down, up, gap)
        first = self.layout.spots[pile].y + down * spacing.face_down
        return spacing, [first + n * spacing.face_up + gap * (n > crossed) for n in range(up)]

    def _draw_counters(self) -> None:
        """Draw the pass under the stock, and the run under way beside the waste."""
        if (passes := self.rules.passes) > 1:
            x, y, size = self.layout.spots[STOCK]
            count = tag(f"{self.seen.passes_done + 1}/{passes}", 24, palette.PAPER, palette.SHADE)
            count.centre(self.image, x + size.width / 2, y + size.height + 3 * MARGIN)
        if (run := self.seen.streak.current) > 1:
            x, y, size = self.layout.spots[WASTE]
            count = tag(f"×{run}", 40, palette.GOLD, palette.SHADE)
            top = y + (size.height - count.image.height) / 2
            count.paste(self.image, x + size.width + 2 * MARGIN, top)

    def _draw_mark(self, mark: Mark) -> None:
        pile = UPCARD if mark.pile == STOCK and self.seen.upcard else mark.pile
        x, y, size = self.layout.spots[pile]
        held, tops = len(cards_in(self.rules, self.seen, pile)), [y]
        if pile == WASTE:
            x += self.layout.fan_step * max(0, min(held, self.rules.draw) - 1)
        elif pile.area is Area.COLUMN and held and not self.rules.places:
            tops = self._fan(pile)[1][-mark.size :]
            y = tops[0] + 2 * (mark.size < held)  # This keeps it off the index of the card above.
        is_whole = tops[-1] + size.height <= self.layout.floor
        bottom = tops[-1] + (size.height if is_whole else size.strip)
        is_buried = mark.kind is MarkKind.REFUSED and len(tops) > 1
        sign_top = tops[1] - SIGN_HEIGHT - 1 if is_buried else bottom
        draw_mark(self.image, mark.kind, (x, y, x + size.width, bottom), sign_top)
