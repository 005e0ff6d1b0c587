"""This module defines how things stand in a campaign: small, frozen, and saved with every session's
opening.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from gmscreen.campaign.fights.state import DEAD, Condition, Foe, Turns, bears
from gmscreen.campaign.saved import GM, Fact, Saved, Time
from gmscreen.privacy import Private, Public

Status = Literal["present", "away", "retired"]
Event = Literal["short", "long", "sunrise", "adventure", "session"]
Effect = int | Literal["reset", "fill", "empty"]
Setting = int | bool | str
House = Mapping[str, Setting]


class Skill(Saved, frozen=True):
    name: Public[str]
    rank: Public[int]
    attribute: Public[str] = ""
    """The attribute that it was last rolled with."""


class Character(Saved, frozen=True):
    name: Public[str]
    npc: Public[bool] = False
    status: Public[Status] = "present"
    shown: Public[bool] = False
    """An NPC that the players may see."""
    own_dice: Private[bool] = False
    numbers: Public[dict[str, int]] = {}
    """Keyed by rule and field, as in `dwindling.luck`, so that switching rules loses nothing."""
    skills: Public[tuple[Skill, ...]] = ()
    conditions: Public[tuple[Condition, ...]] = ()

    @property
    def hidden(self) -> bool:
        return self.npc and not self.shown

    def skill(self, name: str) -> Skill | None:
        return next((s for s in self.skills if s.name.casefold() == name.casefold()), None)


class Settings(Saved, frozen=True):
    name: Public[str]
    rules: Public[tuple[str, ...]] = ()
    """The rule sets that are switched on."""
    house: Public[dict[str, Setting]] = {}
    games: Public[dict[str, str]] = {}
    """The text of each game file that the campaign uses or has used, by its rule set's name."""
    folders: Private[tuple[str, ...]] = ()
    """Linked to the binder."""
    gm_own_dice: Private[bool] = False
    sunrise_own_dice: Private[bool] = False
    players_see_hit_points: Public[bool] = False
    players_see_targets: Public[bool] = False
    """They see the DCs and the foes' ACs that their rolls are made against."""

    def __hash__(self) -> int:
        return hash(self.rules)


class Counter(Saved, frozen=True):
    name: Public[str]
    for_table: Public[bool] = False
    low: Public[int] = 0
    high: Public[int] = 10
    start: Public[int] = 0
    effects: Public[dict[Event, Effect]] = {}
    """A number is added; `reset` goes back to the start."""

    def __hash__(self) -> int:
        return hash(self.name)


class SavedRoll(Saved, frozen=True):
    name: Private[str]
    line: Private[str]
    names: Private[tuple[tuple[str, str], ...]] = ()
    """The characters in the line, each as their id and their name when it was saved."""


class Timer(Fact, frozen=True):
    """Counts down in seconds of story time, and perhaps of real time as well."""

    name: Public[str]
    length: Public[int]
    left: Public[int]
    repeats: Public[bool] = False
    line: Private[str] = ""
    """Offered each time that it comes round."""
    shown: Public[bool] = False
    """To the players."""
    paused: Public[bool] = False
    real_time: Public[bool] = False
    since: Public[Time | None] = None
    """While it runs in real time, the moment at which it had `left` seconds left."""

    def after(self, seconds: int) -> tuple["Timer", int]:
        """Return it as it stands so much later, and how many times it has run out or come round."""
        left = self.left - seconds
        if self.paused or not self.left:
            return self, 0
        if left > 0 or not self.repeats:
            return replace(self, left=max(0, left)), int(left <= 0)
        return replace(self, left=self.length - -left % self.length), 1 + -left // self.length

    def restarted(self) -> "Timer":
        return replace(self, left=self.length, paused=False, since=None)


class State(Saved, frozen=True):
    settings: Public[Settings]
    day: Public[int] = 1
    clock: Public[int | None] = None
    """Seconds since the day's sunrise; None until the GM uses the clock."""
    order: Public[tuple[str, ...]] = ()
    characters: Public[dict[str, Character]] = {}
    table: Public[dict[str, int]] = {}
    counters: Public[dict[str, Counter]] = {}
    saved_rolls: Private[tuple[SavedRoll, ...]] = ()
    timers: Public[tuple[Timer, ...]] = ()
    pins: Private[tuple[int, ...]] = ()
    """Rows of the log."""
    foes: Public[dict[str, Foe]] = {}
    turns: Public[Turns] = Turns()
    former: Public[dict[str, str]] = {}
    """Names of removed characters and counters, which the log still mentions."""

    def party(self) -> list[str]:
        """Return the PCs who are present and, for all that the players know, alive."""
        return [w for w in self.present() if not self.is_dead(w) or self.is_secretly_dead(w)]

    def is_secretly_dead(self, who: str) -> bool:
        borne = sheet.conditions if (sheet := self.sheet(who)) else ()
        return bears(borne, DEAD) and not bears((one for one in borne if not one.secret), DEAD)

    def is_dead(self, who: str) -> bool:
        return (sheet := self.sheet(who)) is not None and bears(sheet.conditions, DEAD)

    def present(self) -> list[str]:
        """Return the PCs who are present, alive or dead, in party order."""
        sheets = self.characters
        return [w for w in self.order if not sheets[w].npc and sheets[w].status == "present"]

    def in_play(self) -> list[str]:
        """Return everyone whom rests and sunrises reach."""
        return [who for who in self.order if self.characters[who].status != "retired"]

    def sheet(self, who: str) -> Character | Foe | None:
        return self.characters.get(who) or self.foes.get(who)

    def name(self, who: str) -> str:
        if who == GM:
            return "GM"
        sheet = self.sheet(who)
        return sheet.name if sheet else self.former.get(who, "Someone")

    def numbers(self, who: str) -> dict[str, int]:
        sheet = self.sheet(who)
        return sheet.numbers if sheet else self.table if who == GM else {}


def next_id(prefix: str, *taken: Mapping[str, object]) -> str:
    used = (key.removeprefix(prefix) for keys in taken for key in keys if key.startswith(prefix))
    return f"{prefix}{max((int(n) for n in used if n.isdecimal()), default=0) + 1}"
