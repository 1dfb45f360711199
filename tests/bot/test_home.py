"""Home is the front door."""

from engine.games import FREECELL, KLONDIKE


async def test_home_deals_the_usual_game_or_another_and_resumes_one_in_a_press(world):
    played = await world.slash(world.ann, "new", draw=3, deal="banana")
    await played.press("Draw")
    await world.stock(KLONDIKE[3])
    await world.stock(FREECELL)
    home = await world.slash(world.ann, "home")
    assert home.private
    dealt = await home.press("Play Klondike · draw 3")
    assert ((await dealt.game()).rules, dealt.private) == (KLONDIKE[3], False)
    assert (await (await home.choose("freecell")).game()).rules is FREECELL

    home = await world.slash(world.ann, "home")
    assert "1 move" in (await home.press("Resume")).text
    untouched, others = await dealt.game(), [part for part in home.parts if part["type"] == 3][1]
    resumed = await world.forge(world.ann, home, others["custom_id"], str(untouched.id))
    assert (await resumed.game()).id == untouched.id
    assert "Only the player" in (await world.forge(world.bob, home, home.id_of("Resume"))).text


async def test_every_other_screen_is_one_press_from_home_or_its_standings(world):
    await world.stock(KLONDIKE[1])
    home = await world.slash(world.ann, "home")
    leads_to = {"Today's deal": "Daily deal", "Puzzle": "First try", "Playing now": "Live games"}
    leads_to |= {"Rules": "How to play Klondike", "Settings": "Your settings"}
    for button, words in leads_to.items():
        assert words in (await home.press(button)).text
    standings = await home.press("Standings")
    leads_to = {"Leaderboards": "Fastest time", "Daily": "Daily deal", "League": "Weekly league"}
    leads_to |= {"Puzzles": "Puzzle board", "Stats": "Solitaire stats"}
    for button, words in leads_to.items():
        board = await standings.press(button)
        assert board.private
        assert words in board.text


async def test_a_bare_resume_finds_the_game_that_was_played(world):
    played = await (await (await world.slash(world.ann, "new", deal="banana")).press("Draw")).game()
    await world.env.advance_time(5)
    await world.slash(world.ann, "new", deal="cherry")
    assert (await (await world.slash(world.ann, "resume")).game()).id == played.id


async def test_a_code_alone_deals_the_kind_of_game_played_last(world):
    await world.slash(world.ann, "new", draw=3, deal="cherry")
    assert "draw 3" in (await world.slash(world.ann, "new", deal="banana")).text
