"""Commands can be typed whole into the demo."""

import pytest

from bot.cli.demo.typed_commands import BadCommand, parse_command


async def test_commands_read_as_the_bot_prints_them_and_mistakes_are_named(world):
    def parse(text):
        return parse_command(text, world.bot.tree, {"bob": world.bob})

    assert parse("/solitaire new draw:3") == ("solitaire new", {"draw": 3})
    typed = " /Solitaire  new game: cast out nines Private:true deal:a-b "
    assert parse(typed)[1] == {"game": "cast-out-nines", "private": True, "deal": "a-b"}
    assert parse("/solitaire stats player:@Bob")[1] == {"player": world.bob}
    for text, cause in {
        "/solitaire neww": "no command /solitaire neww",
        "/solitaire new colour:red": "no option colour",
        "/solitaire race minutes:ten": "whole number",
        "/solitaire stats player:zed": "one of: bob",
    }.items():
        with pytest.raises(BadCommand, match=cause):
            parse(text)
