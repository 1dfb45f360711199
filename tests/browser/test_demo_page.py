"""A newcomer uses the demo by typing commands whole, as the README prints them."""

from benchmarks.browser import running_demo


def test_typed_commands_run_and_a_threads_link_opens_it():
    with running_demo(390) as demo:
        demo.type("/solitaire new draw:3 deal:banana")
        assert "Klondike · draw 3" in (table := demo.message.inner_text())
        assert "chosen deal" in table
        assert demo.message.bounding_box()["height"] <= 600
        demo.type("/solitaire new draw:2")
        assert "draw must be one of: 1, 3" in demo.message.inner_text()

        demo.type("/solitaire-admin setup")
        demo.press("Threads: off")
        demo.type("/solitaire new game:FreeCell deal:617")
        demo.act(demo.message.locator(".mention"))
        demo.press("Hint")
        assert "Hint: " in demo.message.inner_text()
        demo.type("/go")
        assert "Your table is in" in demo.message.inner_text()
