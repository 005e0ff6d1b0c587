"""This module reads a poison or a disease from its book's words, and says where a save leads."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gmscreen.campaign.fights.state import Condition, stage_in
from gmscreen.play.fights.stage_words import StageWords, read_stages
from gmscreen.rules.clock import DAY, HOUR, MINUTE
from gmscreen.rules.fights import FightRules
from gmscreen.text import folded

STAGE = re.compile(r"(?<!\b[Aa]s )(?<!\bto )(?<!\bat )(?<!\bin )\bStage [1-9]\b")
_LONGEST = re.compile(r"Maximum Duration\W+([0-9]{1,2}) (round|minute|hour|day)")
_SAVES_ANEW = re.compile(r"\balready (?:afflicted|cursed|infected)\b[^.]*\bnew sav")
_SECONDS = {"minute": MINUTE, "hour": HOUR, "day": DAY}


class Affliction(NamedTuple):
    name: str
    """Its bearer's condition is this and a number: `Eel venom stage`."""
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
        """Where the words go on to a second affliction, only the first is read."""
        texts: dict[int, str] = {}
        for label, text in zip(STAGE.findall(self.text), STAGE.split(self.text)[1:], strict=True):
            if int(label[-1]) < len(texts):
                break
            texts[int(label[-1])] = text
        return list(texts.values())

    def has_trait(self, trait: str) -> bool:
        return bool(re.search(rf"(?i)\([^()]*\b{trait}\b[^()]*\)", self.opening))

    def at(self, stage: int) -> StageWords:
        stages = read_stages(self.stages)
        return stages[stage - 1] if 0 < stage <= len(stages) else StageWords("")

    def longest(self) -> tuple[int | None, int | None]:
        """Return its maximum duration, as rounds or else as seconds."""
        if not (found := _LONGEST.search(self.opening)):
            return None, None
        number, unit = int(found[1]), found[2]
        return (number, None) if unit == "round" else (None, number * _SECONDS[unit])

    def conditions_at(self, fights: FightRules, stage: int) -> list[str]:
        """Return each of the game's conditions that the stage names, as in `Clumsy 1`."""
        return list(self.at(stage).conditions(fights).values())

    def answers_to(self, name: str) -> bool:
        """The GM may have typed `Venom stage` for `Eel venom stage`."""
        names = (folded(self.name), f"{folded(self.title)} stage")
        return any(f" {one}".endswith(f" {folded(name)}") for one in names)

    def owns(self, condition: Condition) -> bool:
        return condition.affliction.partition("\n")[0] == self.title

    def borne_in(self, conditions: Iterable[Condition]) -> Condition | None:
        """Return the condition that is its stage. One that was marked by hand goes by its name."""
        for one in conditions:
            staged = stage_in(one.words)
            if staged and (self.owns(one) if one.affliction else self.answers_to(staged[0])):
                return one
        return None

    def after_dose(self, stage: int, degree: int) -> int | None:
        """Return the stage that an exposure leads to, or None if it has no effect just now.

        `degree` runs from −2 for a critical success to 2 for a critical failure.
        """
        if degree < 0 or (self.is_caught_once() if stage else "Onset" in self.opening):
            return None
        return self._at_most(stage + degree)

    def after_interval(self, stage: int, degree: int, is_second_success: bool) -> int | None:
        """Return the stage that the save at a stage's end leads to, or None if they had none."""
        if degree < 0 and self.has_trait("virulent"):
            degree = -1 if degree == -2 or is_second_success else 0
        return self._at_most(max(0, stage + degree)) if stage else None

    def is_caught_once(self) -> bool:
        """Only a poison worsens with each dose. A collection may have dropped the traits."""
        if _SAVES_ANEW.search(self.opening):
            return False
        if self.has_trait("disease") or self.has_trait("curse"):
            return True
        if re.search(r"(?i)\b(?:pox|fever|plague|curse)\b", self.title):
            return True
        is_slow = any(unit in self.at(1).interval for unit in ("hour", "day", "week"))
        return is_slow and not re.search("(?i)poison|venom", self.text)

    def _at_most(self, stage: int) -> int:
        return min(stage, len(self.stages) or stage)


def stage_of(condition: Condition | None) -> int:
    staged = stage_in(condition.words) if condition else None
    return staged[1] if staged else 0


def wait_for_save(condition: Condition) -> str:
    """Return `1 day` for a stage that lasts so long, and nothing if its save comes each turn."""
    interval = Affliction("", condition.affliction).at(stage_of(condition)).interval
    return "" if interval == "1 round" else interval
