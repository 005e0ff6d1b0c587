"""The kinds of entry that fights and wounds make."""

from typing import Literal, TypeAlias

from gmscreen.campaign.entry import Entry, Quiet

TurnChange = Literal["join", "initiative", "edit", "damage", "healing", "step", "leave", "end"]


class TurnsChanged(Quiet, frozen=True, kw_only=True, tag="turns"):
    change: TurnChange


class Soaked(Entry, frozen=True, kw_only=True, tag="soak"):
    key: str
    """Of the number that paid for it."""
    damage: int
    noun = "soak"
    mendable = True

    @property
    def taken(self) -> int:
        return max(0, self.damage - sum(thrown.total or 0 for thrown in self.thrown))


FightEntry: TypeAlias = TurnsChanged | Soaked
