"""How things stand in a campaign: small, frozen, and saved with every session's opening."""

from collections.abc import Mapping
from typing import Literal

from gmscreen.campaign.fights.state import Condition, Foe, Turns
from gmscreen.campaign.saved import GM, Fact, Saved

Status = Literal["present", "away", "retired"]
Event = Literal["short", "long", "sunrise", "adventure", "session"]
Effect = int | Literal["reset", "fill", "empty"]
Setting = int | bool | str
House = Mapping[str, Setting]


class Skill(Saved, frozen=True):
    name: str
    rank: int
    attribute: str = ""
    """The attribute that it was last rolled with."""


class Character(Saved, frozen=True):
    name: str
    npc: bool = False
    status: Status = "present"
    shown: bool = False
    """An NPC that the players may see."""
    own_dice: bool = False
    numbers: dict[str, int] = {}
    """Keyed by rule and field, as in `dwindling.luck`, so that switching rules loses nothing."""
    skills: tuple[Skill, ...] = ()
    conditions: tuple[Condition, ...] = ()

    @property
    def hidden(self) -> bool:
        return self.npc and not self.shown

    def skill(self, name: str) -> Skill | None:
        return next((s for s in self.skills if s.name.casefold() == name.casefold()), None)


class Settings(Saved, frozen=True):
    name: str
    rules: tuple[str, ...] = ()
    """The rule sets that are switched on."""
    house: dict[str, Setting] = {}
    games: dict[str, str] = {}
    """The text of each game file that the campaign uses or has used, by its rule set's name."""
    folders: tuple[str, ...] = ()
    """Linked to the binder."""
    gm_own_dice: bool = False
    sunrise_own_dice: bool = False
    players_see_hit_points: bool = False

    def __hash__(self) -> int:
        return hash(self.rules)


class Counter(Saved, frozen=True):
    name: str
    for_table: bool = False
    low: int = 0
    high: int = 10
    start: int = 0
    effects: dict[Event, Effect] = {}
    """A number is added; `reset` goes back to the start."""

    def __hash__(self) -> int:
        return hash(self.name)


class SavedRoll(Saved, frozen=True):
    name: str
    line: str
    names: tuple[tuple[str, str], ...] = ()
    """The characters in the line, each as their id and their name when it was saved."""


class Timer(Fact, frozen=True):
    """Counts down in seconds of story time."""

    name: str
    length: int
    left: int
    repeats: bool = False
    line: str = ""
    """Offered each time that it comes round."""
    shown: bool = False
    """To the players."""


class State(Saved, frozen=True):
    settings: Settings
    day: int = 1
    clock: int | None = None
    """Seconds since the day's sunrise; None until the GM uses the clock."""
    order: tuple[str, ...] = ()
    characters: dict[str, Character] = {}
    table: dict[str, int] = {}
    counters: dict[str, Counter] = {}
    saved_rolls: tuple[SavedRoll, ...] = ()
    timers: tuple[Timer, ...] = ()
    pins: tuple[int, ...] = ()
    """Rows of the log."""
    foes: dict[str, Foe] = {}
    turns: Turns = Turns()
    former: dict[str, str] = {}
    """Names of removed characters and counters, which the log still mentions."""

    def party(self) -> list[str]:
        """The PCs who are present, in party order."""
        sheets = self.characters
        return [w for w in self.order if not sheets[w].npc and sheets[w].status == "present"]

    def in_play(self) -> list[str]:
        """Everyone whom rests and sunrises reach."""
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
