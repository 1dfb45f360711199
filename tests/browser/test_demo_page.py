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


def test_the_controls_stay_in_view_on_a_phone_and_a_dms_button_works():
    with running_demo(390) as demo:
        demo.page.set_viewport_size({"width": 390, "height": 844})
        demo.type("/solitaire new draw:3 deal:banana")
        places = set()
        for _ in range(7):  # The eighth draw is a dead end, which has other rows.
            demo.press("Draw")
            places.add(round(demo.button("Draw").bounding_box()["y"]))
        assert len(places) == 1

        demo.type("/solitaire daily")
        demo.page.get_by_role("article").get_by_text("Daily deal, ends").wait_for()
        demo.act(demo.page.get_by_role("button", name="Remind me").last)
        demo.message.get_by_text("Daily reminder").wait_for()
        demo.choose("01:00")
        demo.type("/skip day")
        while "deal is waiting" not in demo.message.inner_text():
            demo.type("/skip hour")
            demo.type("/go dm")
        demo.press("Stop reminders")
        assert not demo.query("SELECT 1 FROM reminders")
