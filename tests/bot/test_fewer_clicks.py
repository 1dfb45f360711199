"""The seen stock, advice, autoplay, Redo and Skip each do the work of several presses."""

import re

import discord
import pytest

from engine.cards import label
from engine.games import DEUCES, FREECELL, KLONDIKE
from engine.moves import DRAW
from tests.support.rigged import KLONDIKE_DEAD, rigged

GREEN, BLUE = discord.ButtonStyle.success, discord.ButtonStyle.primary


@pytest.fixture
async def table(world):
    """It shows A♤ 7♥ 8♧ K♦ 5♧ 5♤ 9♧, with 2♤ Q♥ J♥ 8♥ first in the stock."""
    deal = rigged(KLONDIKE[1], tops="AS 7H 8C KD 5C 5S 9C", stock="2S QH JH 8H")
    return (await world.deal(world.ann, KLONDIKE[1], deal))[0]


async def test_a_seen_stock_card_plays_in_one_press_that_one_undo_takes_back(table):
    await table.play([DRAW] * 23)
    assert not [value for value in table.options if value.startswith("s")]
    await table.press("Draw")
    before = await table.game()
    assert table.options["s8H>t7"] == "8♥ → column 7"
    await table.choose("s8H>t7")
    assert "8♥ to column 7\n-# From the stock, after 5 draws." in table.text
    assert (await table.game()).moves == before.moves + 6
    await table.press("Undo")
    assert "Undid 8♥ to column 7" in table.text
    assert (await table.game()).position == before.position

    card = next(name for name in table.buttons if re.fullmatch(r"\w+[♤♥♦♧] ↻\d+", name))
    await table.press(card)
    name, draws = card.split(" ↻")
    assert f"\n{name} home" in table.text
    assert f"after {draws} draw" in table.text


async def test_an_unseen_stock_card_cannot_be_asked_for(world, table):
    answers = set()
    for token in ("s8H>t7", "s8D>t7"):  # One is in the stock, and that must not show.
        await world.forge(world.ann, table, table.menu["custom_id"], token)
        answers.add(table.text)
    assert len(answers) == 1
    assert (await table.game()).moves == 0


async def test_redo_plays_undone_clicks_again_until_another_move_is_made(world, table):
    await table.press("7♥", "Draw", "Skip")
    assert table.buttons["Redo"]["disabled"]
    last = await table.game()
    await table.press("Undo")
    assert "Undid the Skip" in table.text
    await table.press("Undo", "Undo")
    await world.restart()
    await table.press("Redo", "Redo", "Redo")
    again = await table.game()
    assert (again.position, again.moves) == (last.position, 2 * last.moves)
    await table.press("Undo", "Undo", "A♤")
    assert table.buttons["Redo"]["disabled"]
    await table.press("Undo", "Redo")
    assert "Redone: A♤ home" in table.text


@pytest.mark.parametrize("guides", [True, False])
async def test_after_a_hint_the_blue_button_plays_the_marked_move(world, guides):
    await world.slash(world.ann, "settings", guides=guides)
    table = await world.slash(world.ann, "new", draw=1, deal="h237")
    await table.tap("t5", "t6", "t6", "t4")
    for _ in range(12):
        await table.press("Hint")
        hinted = re.search("Hint: (.*)", table.text)[1]
        [button] = table.styled(BLUE)
        await table.press(button)
        assert button in ("Draw", "Skip") or f"\n{hinted}\n" in table.text


async def test_an_autoplay_button_that_was_posted_long_ago_still_works(world, table):
    await table.press("7♥", "Draw", "A♤")
    game = await table.game()
    await world.forge(world.ann, table, f"sol:autoplay:{game.id}:{game.revision}:")
    assert "Autoplay is on." in table.text
    assert (await table.game()).position.cards_home == 2
    assert "**Autoplay**: on" in (await world.slash(world.ann, "settings")).text


@pytest.mark.parametrize("game", ["klondike", "tripeaks", "pyramid", "cast-out-nines"])
async def test_a_new_members_press_plays_what_is_forced_and_one_undo_takes_it_back(world, game):
    table = await world.slash(world.member("new"), "new", game=game, deal="banana")
    for _ in range(30):
        before = await table.game()
        await table.choose(next(iter(table.options)))
        after = await table.game()
        assert list(table.options) != [str(DRAW)]
        if after.scene.note.turned_up:
            break
    assert f"-# Then drew {label(after.scene.note.turned_up[0])}" in table.text
    assert after.moves > before.moves + 1
    undone = await (await table.press("Undo")).game()
    assert (undone.position, undone.depth) == (before.position, before.depth)


async def test_freecell_offers_one_cell_and_one_space_and_old_tokens_still_play(world):
    table, _ = await world.deal(world.ann, FREECELL)
    assert sum(name.endswith("to a cell") for name in table.options.values()) == 8
    assert not [value for value in table.options if value.startswith("page-")]
    await world.forge(world.ann, table, table.menu["custom_id"], "t1>c3")
    assert "to cell C" in table.text
    assert "hidden" not in (await table.press("More", "Coach")).text


@pytest.mark.parametrize(("game", "autoplay"), [("deuces", False), ("cast-out-nines", True)])
async def test_in_a_one_pass_game_skip_says_what_went_by(world, game, autoplay):
    await world.slash(world.ann, "settings", autoplay=autoplay)
    table = await world.slash(world.ann, "new", game=game, deal="banana")
    named = 0
    for _ in range(8):
        stock = (await table.game()).position.stock
        await table.press("Skip")
        buried = stock[: len(stock) - len((await table.game()).position.stock)][:-1]
        told = table.text.partition("past:")[2].replace("\n-#", "")
        assert not buried or told.split() == list(map(label, buried))
        named += len(buried)
        if green := table.styled(GREEN):
            await table.press(green[0])
    assert named >= 3


async def test_the_first_green_button_never_leads_in_a_circle(world):
    table = await world.slash(world.ann, "new", game=DEUCES.game, deal="fr6k-vqnh-cgwg-a9v8")
    seen = set()
    while len(seen) < 60 and "No moves left" not in table.text:
        await table.press(*(table.styled(GREEN) or ["Draw"])[:1])
        layout = (await table.game()).position.layout
        assert layout not in seen
        seen.add(layout)


@pytest.mark.parametrize("text_mode", [False, True])
async def test_a_stuck_table_offers_review_and_go_back_and_says_their_cost(world, text_mode):
    await world.slash(world.ann, "settings", text_mode=text_mode)
    table, _ = await world.deal(world.ann, KLONDIKE[3], KLONDIKE_DEAD)
    await table.press("Skip")
    assert "**No moves left.**\n-# Review ends it ranked; Go back is practice." in table.text
    assert not table.styled(GREEN)
    assert table.rows[-1] == ["Go back", "Review", "New game"]
    assert table.buttons["Hint"]["disabled"]
    await world.forge(world.ann, table, table.id_of("Hint"))
    assert (await table.game()).aids.hints == 0
    await table.press("Review")
    assert (await table.game()).is_open
    assert table.rows == [["End and review"], ["Back"]]
    review = await table.press("End and review")
    assert "could not be won" in review.text
    assert bool(review.stored.attachments) != text_mode
    assert "Ranked" in table.text
    assert "Given up" in table.text


async def test_a_stuck_practice_table_also_says_that_review_ends_it(world):
    await world.stock(KLONDIKE[3], KLONDIKE_DEAD)
    ranked = await world.slash(world.ann, "new", draw=3)
    table = await ranked.press("More", "Restart", "Restart")
    await table.press("Skip")
    assert "**No moves left.**\n-# Review ends it; Go back looks" in table.text
    assert "this deal could never be won" in (await table.press("Go back", "Yes, go back")).text
    assert "Go back" not in table.buttons


async def test_an_old_settings_menu_changes_only_what_was_changed_in_it(world):
    old = await world.slash(world.ann, "settings")
    await world.slash(world.ann, "settings", four_colour=True, guides=False)
    await old.choose("guides", "autoplay")
    for line in ("**Guides**: off", "**Autoplay**: on", "**Four-colour deck**: on"):
        assert line in old.text


async def test_replays_follow_the_askers_settings_and_the_tables_move_numbers(world, table):
    await table.press("Draw", "Undo", "7♥", "A♤", "More", "Give up", "Yes, give up")
    plain = await (await world.slash(world.ann, "replay")).file()
    await world.slash(world.ann, "settings", four_colour=True)
    assert await (await world.slash(world.ann, "replay")).file() != plain
    await world.slash(world.ann, "settings", text_mode=True)
    words = await (await world.slash(world.ann, "replay")).file()
    assert words.decode() == "2. 7♥ to column 3\n3. A♤ home"


@pytest.mark.parametrize(
    ("game", "fact"),
    [
        ("cast-out-nines", "two decks"),
        ("spider", "**Draw** deals"),
        ("klondike", "turns three cards"),
        ("klondike", "The row along the bottom"),
        ("deuces", "10 cards at most"),
        ("freecell", "free cells plus one"),
    ],
)
async def test_the_rules_leave_nothing_out(world, game, fact):
    page = await world.slash(world.ann, "rules", game=game)
    assert fact in page.text or fact in (await page.press("Controls")).text
