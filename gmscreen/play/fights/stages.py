"""This module reads a poison or a disease from its book's words, and says where a save leads."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gmscreen.campaign.fights.state import Condition, stage_in
from gmscreen.rules.clock import DAY, HOUR, MINUTE
from gmscreen.rules.fights import FightRules
from gmscreen.text import folded, hyphenated

STAGE = re.compile(r"\bStage [1-9]\b")
_LONGEST = re.compile(r"Maximum Duration\W+([0-9]{1,2}) (round|minute|hour|day)")
_INTERVAL = re.compile(r"\(([^()]*\b(?:round|minute|hour|day|week)s?)\)")
_SECONDS = {"minute": MINUTE, "hour": HOUR, "day": DAY}


class Affliction(NamedTuple):
    name: str
    """Its bearer's condition is this and a number: `Venom stage`."""
    text: str = ""
    """Its title is the first line. It is empty for a stage that the GM has made up."""

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0] or folded(self.name)

    @property
    def opening(self) -> str:
        return STAGE.split(self.text)[0]

    @property
    def stages(self) -> list[str]:
        return STAGE.split(self.text)[1:]

    def has_trait(self, trait: str) -> bool:
        return bool(re.search(rf"(?i)\([^()]*\b{trait}\b[^()]*\)", self.opening))

    def words_at(self, stage: int) -> str:
        return self.stages[stage - 1] if 0 < stage <= len(self.stages) else ""

    def interval_at(self, stage: int) -> str:
        """Return how long the stage lasts before the next save, unless that is one round."""
        found = _INTERVAL.search(self.words_at(stage))
        return found[1] if found and found[1] != "1 round" else ""

    def longest(self) -> tuple[int | None, int | None]:
        """Return its maximum duration, as rounds or else as seconds."""
        if not (found := _LONGEST.search(self.opening)):
            return None, None
        number, unit = int(found[1]), found[2]
        return (number, None) if unit == "round" else (None, number * _SECONDS[unit])

    def conditions_at(self, fights: FightRules, stage: int) -> list[str]:
        """Return each of the game's conditions that the stage names, as in `Clumsy 1`."""
        names = {hyphenated(name): name for name in fights.conditions} | dict(fights.older_names)
        words = folded(self.words_at(stage)).partition(")")[0].replace("-", " ")
        found = (
            (name, re.search(rf"\b{spelling.replace('-', ' ')}\b( [0-9]\b(?!d))?", words))
            for spelling, name in names.items()
            if name not in fights.harmful
        )
        return list(dict.fromkeys(name + (one[1] or "") for name, one in found if one))

    def owns(self, condition: Condition) -> bool:
        return condition.affliction.partition("\n")[0] == self.title

    def borne_in(self, conditions: Iterable[Condition]) -> Condition | None:
        """Return the condition that is its stage. One that was marked by hand goes by its name."""
        for one in conditions:
            if staged := stage_in(one.words):
                is_named = folded(staged[0]) == folded(self.name)
                if self.owns(one) if one.affliction else is_named:
                    return one
        return None

    def after_dose(self, stage: int, degree: int) -> int | None:
        """Return the stage that an exposure leads to, or None if it has no effect just now.

        `degree` runs from −2 for a critical success to 2 for a critical failure.
        """
        is_caught_once = self.has_trait("disease") or self.has_trait("curse")
        if degree < 0 or (is_caught_once if stage else "Onset" in self.opening):
            return None
        return self._at_most(stage + degree)

    def after_interval(self, stage: int, degree: int, is_second_success: bool) -> int | None:
        """Return the stage that the save at a stage's end leads to, or None if they had none."""
        if degree < 0 and self.has_trait("virulent"):
            degree = -1 if degree == -2 or is_second_success else 0
        return self._at_most(max(0, stage + degree)) if stage else None

    def _at_most(self, stage: int) -> int:
        return min(stage, len(self.stages) or stage)


def stage_of(condition: Condition | None) -> int:
    staged = stage_in(condition.words) if condition else None
    return staged[1] if staged else 0


def wait_for_save(condition: Condition) -> str:
    """Return `1 day` for a stage that lasts so long, and nothing if its save comes each turn."""
    return Affliction("", condition.affliction).interval_at(stage_of(condition))
