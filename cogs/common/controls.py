"""Controls outlive the process: all that a click needs is in its `custom_id`."""

import re
from enum import StrEnum
from typing import NamedTuple, Self


class Action(StrEnum):
    """Posted messages carry these values, so none may be changed or reused."""

    TAP = "tap"
    MOVE = "move"
    MENU = "menu"
    TAKE_SUGGESTION = "take"
    SKIP = "skip"
    UNDO = "undo"
    REDO = "redo"
    AUTOPLAY = "autoplay"
    HINT = "hint"
    FINISH = "finish"
    NEW = "new"
    MAKE_ROOM = "room"
    PANEL = "panel"
    RULES = "rules"
    TABLE_SETTINGS = "prefs"
    BRING_DOWN = "down"
    AGAIN = "again"
    GIVE_UP = "quit"
    SUGGESTIONS = "suggestions"
    INVITE = "invite"
    SEATS = "seats"
    COACH = "coach"
    REWIND = "rewind"
    REVIEW = "review"
    END_AND_REVIEW = "postmortem"
    PLAY_FROM = "from"
    REPLAY = "replay"
    SUGGEST = "suggest"
    CHEER = "cheer"
    OWN_GAME = "own"
    SETTINGS = "settings"
    BOARD = "board"
    OPEN_BOARD = "ranks"
    CHALLENGE = "beat"
    LEAGUE = "league"
    DAILY = "daily"
    DAILY_BOARD = "day"
    SHARE = "share"
    RACE_JOIN = "join"
    RACE_LEAVE = "leave"
    RACE_START = "start"
    RACE_TABLE = "seat"
    RACE_LIVE = "racelive"
    RACE_REPLAY = "film"
    REMATCH = "rematch"
    TRY_PUZZLE = "try"
    NEXT_PUZZLE = "puzzle"
    PUZZLE_BOARD = "solvers"
    EXPORT = "export"
    ERASE = "erase"
    SEASON = "season"
    SETUP = "setup"
    STRIKE = "strike"
    LIVE_TABLE = "live"
    ACTIVITY = "activity"
    DEAL = "deal"
    RESUME = "resume"
    OWN_PUZZLE = "onepuzzle"
    WATCH = "watch"
    OPEN_RULES = "howto"
    OPEN_SETTINGS = "options"
    STANDINGS = "standings"
    LEADERBOARDS = "leaders"
    STATS = "stats"
    DAILY_PUZZLE = "daypuzzle"
    DAILY_REPLAY = "dayreplay"
    DAILY_REVIEW = "dayreview"
    SECOND_WIND = "wind"
    PAST_DAILY = "pastday"
    REMINDER = "remind"
    POST_HERE = "posthere"
    BOARD_FORM = "paste"
    CROWD = "crowd"
    CROWD_VOTE = "ballot"
    DUEL = "duel"
    DUEL_PLAY = "duelplay"
    DUEL_DECLINE = "decline"
    DUEL_REPLAY = "duelfilm"
    NO_DUELS = "noduels"
    LEARN = "learn"
    TURN_RULES = "leaf"


_CUSTOM_ID = re.compile(r"(sol|side):([a-z]+):([0-9]{1,19}):([0-9]{1,9}):(.*)")


def parse_id(text: str) -> int:
    if not 0 <= (number := int(text)) < 2**63:
        raise ValueError("not an id")
    return number


class Control(NamedTuple):
    """This is a decoded `custom_id`. Nothing in it is trusted."""

    action: Action
    subject: int = 0
    """This is the id of a game or a contest, as the action says."""
    revision: int = 0
    argument: str = ""
    aside: bool = False
    """It acts on a table from the player's private panel beside it."""

    def __str__(self) -> str:
        home = "side" if self.aside else "sol"
        return f"{home}:{self.action}:{self.subject}:{self.revision}:{self.argument}"

    @classmethod
    def parse(cls, custom_id: str) -> Self:
        match = _CUSTOM_ID.fullmatch(custom_id)
        if match is None:
            raise ValueError("malformed custom_id")
        home, action, subject, revision, argument = match.groups()
        return cls(Action(action), parse_id(subject), int(revision), argument, home == "side")
