"""A deal code gives a deck, and a deck gives the opening position."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from random import Random

from engine.cards import SUIT_SIZE, Cards, Suit, card_of
from engine.grade import Grade
from engine.message import _
from engine.moves import Line
from engine.play import apply_line
from engine.position import Position
from engine.variant import Variant

MAX_DEAL_NUMBER = 2**33 - 1
_NUMBER = re.compile(
    r"(?P<mark>#|ms)? ?(?P<minus>[-−])?(?P<digits>[0-9]{1,32}|[0-9]{1,3}(?:[,. '][0-9]{3}){1,9})",
    re.IGNORECASE,
)
_CODE = re.compile(r"[A-Za-z0-9-]{1,32}")
_CODE_ALPHABET = "abcdefghjkmnpqrstvwxyz0123456789"


@dataclass(frozen=True)
class Deal:
    deck: Cards
    code: str | None = None
    """A constructed deal has no code."""
    solution: Line = ()
    """This line wins from the start. It is empty if none is known."""
    prelude: Line = ()
    """These moves were made before the player sat down."""
    par: int | None = None
    """This is the length of the shortest winning line known."""
    grade: Grade | None = None
    board: Position | None = None
    """Play starts here, if a position was given that no deck deals."""

    def start(self, rules: Variant) -> Position:
        """Return the position that the player is given."""
        return apply_line(rules, self.board or rules.opening(self.deck), self.prelude)


def deal_from_code(rules: Variant, code: str) -> Deal:
    code = code.strip()
    if rules.numbered_deals and (numbered := _NUMBER.fullmatch(code)):
        if numbered["minus"]:
            raise ValueError(_("{game}'s deal numbers can't be negative.", game=rules.name))
        if (number := int(re.sub(r"\D", "", numbered["digits"]))) > MAX_DEAL_NUMBER:
            raise ValueError(
                _("{game}'s deal numbers go up to {most}.", game=rules.name, most=MAX_DEAL_NUMBER)
            )
        return Deal(microsoft_deck(number), str(number))
    if not _CODE.fullmatch(code):
        raise ValueError(_("A deal code is 1 to 32 letters (A to Z), digits or hyphens."))
    code = code.lower()
    order = sorted(range(rules.size), key=lambda n: sha256(f"{code}:{n}".encode()).digest())
    return Deal(bytes(rules.pack[number] for number in order), code)


def is_marked_as_number(code: str) -> bool:
    """Players write `#617` and `ms617` only for FreeCell."""
    numbered = _NUMBER.fullmatch(code.strip())
    return bool(numbered and numbered["mark"] and not numbered["minus"])


def random_deal(rules: Variant, random: Random) -> Deal:
    """Deal from an 80-bit code. Pass a `SystemRandom` for one that must stay secret."""
    groups = ("".join(random.choices(_CODE_ALPHABET, k=4)) for _ in range(4))
    return deal_from_code(rules, "-".join(groups))


def microsoft_deck(number: int) -> Cards:
    """Shuffle as Microsoft FreeCell does, by its C library's `rand`."""
    suits = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)
    pack = [card_of(rank, suit) for rank in range(SUIT_SIZE) for suit in suits]
    deck, rolls = [], _microsoft_rolls(number)
    while pack:
        pick = next(rolls) % len(pack)
        pack[pick], pack[-1] = pack[-1], pack[pick]
        deck.append(pack.pop())
    return bytes(deck)


def _microsoft_rolls(number: int) -> Iterator[int]:
    """Microsoft's numbers end below 2^31. FreeCell Pro and PySol go on by altering each roll."""
    state = number
    while True:
        state = (state * 214013 + 2531011) % 2**32
        roll = state >> 16
        if number < 2**31:
            yield roll & 0x7FFF
        elif number < 2**32:
            yield roll | 0x8000
        else:
            yield roll + 1
