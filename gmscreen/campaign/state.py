"""How things stand in a campaign: small, frozen, and saved with every session's opening."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

GM = ""
"""Stands where a character's id would: the GM's own rolls, and the numbers of the whole table."""

NO_LUCK = "none"

Status = Literal["present", "away", "retired"]
Event = Literal["short", "long", "sunrise", "adventure", "session"]
Effect = int | Literal["reset", "fill", "empty"]
House = Mapping[str, int | bool]
Numbers = Mapping[str, int]


class Saved(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    """Base of everything in the campaign file."""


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
    draws: bool = False
    """An NPC that draws chips at sunrise."""
    own_dice: bool = False
    quality: str = "none"
    numbers: dict[str, int] = {}
    """Keyed by rule and field, as in `dwindling.luck`, so that switching rules loses nothing."""
    skills: tuple[Skill, ...] = ()

    def skill(self, name: str) -> Skill | None:
        return next((s for s in self.skills if s.name.casefold() == name.casefold()), None)


class Settings(Saved, frozen=True):
    name: str
    luck: str
    ladder: bool
    chips: bool
    house: dict[str, int | bool]
    gm_own_dice: bool = False
    sunrise_own_dice: bool = False


class Counter(Saved, frozen=True):
    name: str
    for_table: bool = False
    low: int = 0
    high: int = 10
    start: int = 0
    effects: dict[Event, Effect] = {}
    """A number is added; `reset` goes back to the start."""


class SavedRoll(Saved, frozen=True):
    name: str
    line: str
    names: tuple[tuple[str, str], ...] = ()
    """The characters in the line, each as their id and their name when it was saved."""


class Place(Saved, frozen=True):
    """A place in the turn order: a character's, or that of a foe who has only a name."""

    name: str = ""
    bonus: int = 0
    initiative: int | None = None
    hit_points: int | None = None


class Fighter(Place, frozen=True, kw_only=True):
    """A place together with its key: a character's id, or the foe's own."""

    id: str


class Turns(Saved, frozen=True):
    order: tuple[str, ...] = ()
    places: dict[str, Place] = {}
    current: str | None = None
    round: int = 0

    def lineup(self) -> tuple[Fighter, ...]:
        return tuple(Fighter(*astuple(self.places[key]), id=key) for key in self.order)

    def with_lineup(self, fighters: Iterable[Fighter]) -> "Turns":
        places = {fighter.id: Place(*astuple(fighter)[:-1]) for fighter in fighters}
        return replace(self, order=tuple(places), places=places)


class State(Saved, frozen=True):
    settings: Settings
    day: int = 1
    order: tuple[str, ...] = ()
    characters: dict[str, Character] = {}
    table: dict[str, int] = {}
    counters: dict[str, Counter] = {}
    saved_rolls: tuple[SavedRoll, ...] = ()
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

    def name(self, who: str) -> str:
        if who == GM:
            return "GM"
        character = self.characters.get(who)
        return character.name if character else self.former.get(who, "Someone")

    def fighter_name(self, fighter: Fighter) -> str:
        return fighter.name or self.name(fighter.id)

    def numbers(self, who: str) -> dict[str, int]:
        return self.table if who == GM else self.characters[who].numbers


def next_id(prefix: str, *taken: Mapping[str, object]) -> str:
    used = (key.removeprefix(prefix) for keys in taken for key in keys if key.startswith(prefix))
    return f"{prefix}{max((int(n) for n in used if n.isdecimal()), default=0) + 1}"
