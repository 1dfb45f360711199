"""Every match has these terms."""

from dataclasses import dataclass

from engine.variant import Variant


@dataclass(frozen=True, kw_only=True)
class Match:
    id: int
    guild_id: int
    channel_id: int
    rules: Variant
    deadline: int
