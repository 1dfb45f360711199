"""The games are declarations, and everything else about a game follows from them."""

from dataclasses import replace

from engine.building.rules import Foundations, Tableau
from engine.cards import KING, NINE, TWO, Match
from engine.clearing.family import Clearing
from engine.clearing.rules import Neighbours, Pairs, spread
from engine.message import _
from engine.rules import Rules
from engine.variant import ToColumns, ToWaste, Variant

KLONDIKE = {
    draw: Rules(
        "klondike",
        "Klondike",
        Tableau(
            deal=(1, 2, 3, 4, 5, 6, 7),
            build=Match.ALTERNATE,
            lift=Match.ALTERNATE,
            space_rank=KING,
            face_down=True,
        ),
        stock=ToWaste(draw, redeal=True),
        option=("draw", draw),
    )
    for draw in (1, 3)
}
FREECELL = Rules(
    "freecell",
    "FreeCell",
    Tableau((7,) * 4 + (6,) * 4, Match.ALTERNATE, lift=Match.ALTERNATE, lift_needs_room=True),
    cells=4,
    numbered_deals=True,
)
SPIDER = {
    suits: Rules(
        "spider",
        "Spider",
        Tableau((6,) * 4 + (5,) * 6, Match.ANY_SUIT, lift=Match.SAME_SUIT, face_down=True),
        stock=ToColumns(),
        foundations=Foundations(whole_runs=True),
        decks=2,
        suits=suits,
        option=("suits", suits),
    )
    for suits in (1, 2, 4)
}
BUSY_ACES = Rules("busy-aces", "Busy Aces", Tableau((1,) * 12, Match.SAME_SUIT), ToWaste(), decks=2)
DEUCES = replace(
    BUSY_ACES,
    game="deuces",
    name="Deuces",
    tableau=Tableau((1,) * 10, Match.SAME_SUIT),
    foundations=Foundations(base=TWO, predealt=True),
)
CAST_OUT_NINES = replace(
    BUSY_ACES,
    game="cast-out-nines",
    name="Cast Out Nines",
    tableau=Tableau((1,) * 7, Match.SAME_SUIT),
    foundations=Foundations(base=NINE),
)
TRIPEAKS = Clearing(
    "tripeaks",
    "TriPeaks",
    spread((3, 9, 15), (2, 4, 8, 10, 14, 16), range(1, 18, 2), range(0, 19, 2)),
    Neighbours(),
    face_down=True,
)
PYRAMID = Clearing(
    "pyramid", "Pyramid", spread(*(range(6 - row, 7 + row, 2) for row in range(7))), Pairs(passes=3)
)

# A game's first variant is its default, and the first game is the bot's.
VARIANTS: dict[str, Variant] = {
    rules.key: rules
    for rules in (
        *(*KLONDIKE.values(), CAST_OUT_NINES, FREECELL, *SPIDER.values()),
        *(TRIPEAKS, PYRAMID, DEUCES, BUSY_ACES),
    )
}
GAME_NAMES = {rules.game: rules.name for rules in VARIANTS.values()}


class UnknownVariant(ValueError):
    """No game answers to the name and options given. The message says what would."""


def find_rules(game: str | None = None, **options: int | None) -> Variant:
    """Find the variant that a player asked for or, with no game, the first that the options fit."""
    given = {option: value for option, value in options.items() if value is not None}
    variants = [rules for rules in VARIANTS.values() if game in (None, rules.game)]
    if not variants:
        raise UnknownVariant(
            _("There is no such game. The games are {games}.", games=", ".join(GAME_NAMES))
        )
    if game is None:
        fitting = (rules for rules in variants if rules.option and rules.option[0] in given)
        return find_rules(next(fitting, variants[0]).game, **given)
    for option, value in given.items():
        variants = _narrow(variants, option, value)
    return variants[0]


def _narrow(variants: list[Variant], option: str, value: int) -> list[Variant]:
    name = variants[0].name
    # An option that only restates a fixed rule, such as `draw:1` in Deuces, does no harm.
    if fitting := [rules for rules in variants if value and getattr(rules, option) == value]:
        return fitting
    if values := option_values(variants[0].game, option):
        raise UnknownVariant(
            _("In {game}, `{option}` is {values}.", game=name, option=option, values=values)
        )
    owners = {r.name for r in VARIANTS.values() if r.option and r.option[0] == option}
    raise UnknownVariant(
        _(
            "{game} has no choice of `{option}`: that option is for {owners}. Leave it out.",
            game=name,
            option=option,
            owners=", ".join(sorted(owners)),
        )
    )


def option_values(game: str, option: str) -> str:
    """Say what an option can be, such as `1 or 3`, or nothing if the game has no such choice."""
    options = (rules.option for rules in VARIANTS.values() if rules.game == game and rules.option)
    words = ""
    for value in (str(value) for name, value in options if name == option):
        words = _("{one} or {other}", one=words, other=value) if words else value
    return words
