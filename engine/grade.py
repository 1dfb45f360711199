"""A grade says how hard a deal or a puzzle is."""

from enum import StrEnum

from engine.message import Message, _


class Grade(StrEnum):
    """A deal is graded by how often the careless player wins it. The values are stored."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"

    @property
    def label(self) -> Message:
        return {Grade.EASY: _("Easy"), Grade.MEDIUM: _("Medium"), Grade.HARD: _("Hard")}[self]
