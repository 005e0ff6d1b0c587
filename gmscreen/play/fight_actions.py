"""What a GM can do in a fight, and about wounds."""

from gmscreen.play.actions import Action, Play


class JoinFight(Action, frozen=True):
    characters: tuple[str, ...] = ()
    foe: str = ""
    count: int = 1
    bonus: int = 0
    hit_points: int | None = None


class RollInitiative(Action, frozen=True):
    """For those who have none yet; if all have, for everyone again."""


class EditFighter(Action, frozen=True):
    id: str
    initiative: int | None = None
    bonus: int | None = None
    hit_points: int | None = None
    position: int | None = None


class Damage(Action, frozen=True):
    id: str
    amount: int
    """Below 0 it heals."""


class LeaveFight(Action, frozen=True):
    id: str | None = None
    """None ends the fight."""


class StepTurn(Action, frozen=True):
    backwards: bool = False


class Soak(Play, frozen=True):
    who: str
    choice: str
    damage: int
