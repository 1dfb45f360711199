"""Members open every screen, and press whatever they have ever seen."""

from collections import Counter
from functools import cache

from cogs.common.controls import Control
from engine.games import FREECELL, KLONDIKE, SPIDER
from tests.support.rigged import KLONDIKE_DEAD, KLONDIKE_EASY
from tests.support.searches import known_deal
from tests.support.world import Message

TRIES = 3


class Monkey:
    def __init__(self, world, random, monkeypatch):
        self.world, self._random = world, random
        self.members = [world.ann, world.bob, world.cat, world.admin]
        self.pressed = set()
        self.words = set()
        self._seen = {}
        self._tries = Counter()
        monkeypatch.setattr("bot.services.coach.COACH_SECONDS", 0.2)
        monkeypatch.setattr("bot.services.reviews.REVIEW_SECONDS", 0.2)
        # Waiting for a search or for a round's end would take most of the time.
        monkeypatch.setattr("bot.services.deal_pool.prove_deal", known_deal)
        monkeypatch.setattr("cogs.crowd.cog.LOOK_AHEAD_SECONDS", 0)
        answer = world.answer

        def noting(result, who):
            for followup in result.followups:
                self._note(Message(world, followup, who))
            if message := answer(result, who):
                self._note(message)
            return message

        monkeypatch.setattr(world, "answer", noting)

    def _note(self, message):
        self.words.update(_words_in([message.stored.components, message.stored.content]))
        for part in message.parts:
            if custom_id := part.get("custom_id"):
                first = self._seen.get(custom_id)
                if not (first and first[0].exists):
                    self._seen[custom_id] = message, part

    async def open_every_screen(self):
        world, line = self.world, KLONDIKE_EASY.solution
        ann, bob, cat, admin = self.members

        async def act(message, *tokens):
            """Press by id, since a label depends on the language."""
            for token in tokens:
                ids = [part["custom_id"] for part in message.parts if "custom_id" in part]
                controls = {each: Control.parse(each) for each in ids}
                wanted = [
                    i for i, c in controls.items() if f"{c.action}:{c.argument}".startswith(token)
                ]
                assert wanted, (token, ids, message.text)
                self.pressed.add(controls[wanted[0]].action)
                answer = await world.forge(message.who, message, wanted[0])
            return answer

        async def play(table, moves):
            for move in moves:
                await world.forge(table.who, table, table.menu["custom_id"], str(move))

        won, _ = await world.deal(ann, KLONDIKE[1], KLONDIKE_EASY)
        await play(won, line[:2])
        await act(won.by(bob), "move:d", "hint:")
        await play(won, line[2:-1])
        await act(won, "finish:")
        dead, _ = await world.deal(bob, KLONDIKE[3], KLONDIKE_DEAD)
        await act(dead, "skip:", "undo:", "redo:")
        await world.slash(bob, "settings", guides=False)
        await world.slash(bob, "new", deal="banana")
        lost, _ = await world.deal(cat, KLONDIKE[1], KLONDIKE_EASY)
        await play(lost, line[:2])
        await act(lost, "panel:more", "panel:give-up", "quit:", "review:")
        for rules in (FREECELL, SPIDER[4]):
            table, solution = await world.deal(cat, rules)
            await play(table, solution[:2])
            await act(table, "hint:", "panel:more", "panel:co-op", "seats:everyone", "panel:more")
        for _ in range(10):
            await act(await world.slash(admin, "new", deal="banana", private=True), "move:d")
        await world.slash(admin, "new")
        await world.slash(admin, "home")

        await world.stock(KLONDIKE[1], KLONDIKE_EASY)
        daily = await world.slash(ann, "daily")
        await play(daily, line[:2])
        await world.stock(KLONDIKE[1], KLONDIKE_EASY)
        await act(daily, "panel:more", "panel:give-up", "quit:", "share:")
        for action in ("wind", "dayreview"):  # These wait for a dead end, and for midnight.
            await self._press_unshown(daily, action)
        race = await world.slash(bob, "race", minutes=1)
        await act(race.by(cat), "join:")
        await act(race, "start:")
        await play(await act(race, "seat:"), line[:2])
        await world.env.advance_time(66)
        self._note(race)
        await world.slash(cat, "race")
        await world.stock(KLONDIKE[1], KLONDIKE_EASY)
        await act(await world.slash(ann, "duel", player=bob), "duelplay:")
        await world.stock(KLONDIKE[1], KLONDIKE_EASY)
        duel = await world.slash(cat, "duel", player=bob)
        await self._press_unshown(duel, "duelfilm")
        await act(duel.by(bob), "decline:")
        await world.stock(KLONDIKE[3])
        await act(await world.slash(bob, "crowd", draw=3), "ballot:d")

        for command in (
            "home",
            "resume",
            "watch",
            "replay",
            "leaderboard",
            "stats",
            "rules",
            "settings",
            "privacy",
            "league",
        ):
            await world.slash(ann, command)
        await world.slash(bob, "daily", board=True)
        for post in world.channel.history():  # For the day's post.
            self._note(Message(world, post, admin))
        await self._paste(ann, "AS AS")
        await self._press_unshown(await act(await world.slash(cat, "puzzle"), "try:"), "quit")
        await self._press_unshown(race, "film")  # Only shown if the replay could not be attached.
        for command in ("setup", "daily", "season"):
            await world.slash(admin, f"solitaire-admin {command}")
        for command in ("inspect", "ban", "unban"):
            await world.slash(admin, f"solitaire-admin {command}", player=ann)
        await world.slash(admin, "solitaire-admin strike", player=ann, result="Klondike")

    async def _paste(self, who, text):
        form = await who.slash(self.world.channel, "solitaire paste")
        self.words.update(_words_in([form.modal["title"], form.modal["components"]]))
        self.world.answer(await who.submit_modal(form, {"board": text}), who)

    async def _press_unshown(self, message, action):
        control = Control.parse(next(p["custom_id"] for p in message.parts if "custom_id" in p))
        self.pressed.add(action)
        await self.world.forge(message.who, message, f"sol:{action}:{control.subject}:0:")

    async def press_everything(self):
        """Each kind of control is pressed by whoever it is for, then by anyone, however stale."""
        while waiting := list(filter(self._is_waiting, self._seen)):
            # Whoever erases their data takes their screens' meaning with them, so that goes last.
            patient = [each for each in waiting if ":erase:" not in each] or waiting
            custom_id = self._random.choice(patient)
            message, part = self._seen[custom_id]
            who = (
                self._random.choice(self.members) if self._tries[_kind(custom_id)] else message.who
            )
            if not self._tries[_kind(custom_id)]:
                custom_id, message, part = self._freshest(custom_id)
                who = message.who
            self._tries[_kind(custom_id)] += 1
            self.pressed.add(Control.parse(custom_id).action)
            self.world.advance_clock(3)
            await self.world.forge(who, message, custom_id, *self._values(part))

    def _is_waiting(self, custom_id):
        return self._tries.get(_kind(custom_id), 0) < TRIES and self._seen[custom_id][0].exists

    def _freshest(self, custom_id):
        """Find the same kind of control on a message that still shows it, if there is one."""
        kind = _kind(custom_id)
        alike = [each for each in self._seen if _kind(each) == kind and self._seen[each][0].exists]
        live = [each for each in alike if each in str(self._seen[each][0].stored.components)]
        chosen = (live or alike)[-1]
        return chosen, *self._seen[chosen]

    def _values(self, part):
        if part["type"] == 2:
            return ()
        world = self.world
        picks = {5: [world.bob.id], 6: [world.guild.default_role.id], 8: [world.channel.id]}
        values = picks.get(part["type"]) or [option["value"] for option in part["options"]]
        return (str(self._random.choice(values)),)


def _words_in(part):
    if isinstance(part, dict):
        texts = ("content", "label", "placeholder", "description")
        part = [v for key, v in part.items() if key in texts or isinstance(v, list | dict)]
    if isinstance(part, list):
        for inner in part:
            yield from _words_in(inner)
    elif isinstance(part, str):
        yield from part.split("\n")


@cache
def _kind(custom_id):
    control = Control.parse(custom_id)
    varies = control.action in ("tap", "move", "take", "board", "prefs", "settings")
    return control.action, control.aside, "" if varies else control.argument
