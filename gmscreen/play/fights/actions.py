"""This module defines what a GM can do in a fight, and about wounds and conditions."""

from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, replace

from gmscreen.campaign.fights.entries import Defence, Drain, Edge, ExtraDamage, Scale
from gmscreen.campaign.fights.state import Attack, RepeatedSave, Until
from gmscreen.play.action import BaseAction, Play
from gmscreen.text import hyphenated


class Traits(Struct, frozen=True):
    """This holds what is said of a fighter; None leaves a thing as it is.

    Text for a number is dice.
    """

    hit_points: int | str | None = None
    numbers: tuple[tuple[str, int | None], ...] = ()
    """The maximum, temporary hit points and AC, by field key. None takes one off the sheet."""
    bonus: int | None = None
    initiative: int | None = None
    # The rest are for foes alone.
    name: str | None = None
    attacks: tuple[Attack, ...] | None = None
    bonuses: tuple[tuple[str, int | None], ...] = ()
    details: tuple[tuple[str, str | int | None], ...] = ()
    """Values for the fields in `details.DETAILS`. Here and in `bonuses`, None takes one away."""
    hidden: bool | None = None
    together: bool | None = None
    spent: tuple[str, ...] | None = None

    def over(self, base: "Traits") -> "Traits":
        """Return these traits, with those of `base` wherever these say nothing."""
        own = {name: value for name, value in asdict(self).items() if value is not None}
        attacks = {hyphenated(a.name): a for a in (*(base.attacks or ()), *(self.attacks or ()))}
        return replace(
            replace(base, **own),
            numbers=tuple(dict(base.numbers + self.numbers).items()),
            attacks=tuple(attacks.values()) or None,
            bonuses=tuple(dict(base.bonuses + self.bonuses).items()),
            details=tuple(dict(base.details + self.details).items()),
        )


class Newcomers(Struct, frozen=True):
    """This names a character by their id, or else so many foes of one kind."""

    kind: str = ""
    count: int | str = 1
    """Dice bring at least one."""
    traits: Traits = Traits()
    character: str = ""
    part_of: str = ""
    """They are parts of the hazard with this id."""


class JoinFight(BaseAction, frozen=True):
    characters: tuple[str, ...] = ()
    newcomers: tuple[Newcomers, ...] = ()
    page: str = ""
    """The title of the page that prepared it."""
    is_play = True

    def with_foes_hidden(self) -> "JoinFight":
        newcomers = (
            new if new.character else replace(new, traits=replace(new.traits, hidden=True))
            for new in self.newcomers
        )
        return replace(self, newcomers=tuple(newcomers))


class RollInitiative(BaseAction, frozen=True):
    """It rolls for those who have none yet, or if all have, for everyone again."""


class EditFighters(BaseAction, frozen=True):
    ids: tuple[str, ...]
    traits: Traits = Traits()
    position: int | None = None
    """The place in the order that the first of them moves to."""


class LeaveFight(BaseAction, frozen=True):
    ids: tuple[str, ...] = ()
    """With no ids, the fight ends."""


class StepTurn(BaseAction, frozen=True):
    backwards: bool = False
    whole_round: bool = False
    to: str | None = None
    """Who goes next, where the GM chooses the order."""


class Damage(Play, frozen=True):
    targets: tuple[str, ...]
    amount: int | str
    """Dice are thrown once for all."""
    heals: bool = False
    saved: Scale = "whole"
    """Those who made their save take this share."""
    save: int | None = None
    """The row of that save. By default it is each target's latest."""
    critical: bool = False
    damage_type: str = ""
    extra: tuple[ExtraDamage, ...] = ()
    """The amount ends with these parts, which have types of their own."""
    own_amounts: tuple[tuple[str, int], ...] = ()
    """Each of these targets takes this in place of the amount."""
    weakness: str = ""
    """It meets a weakness to this, which is no type of damage: `water`, say."""
    is_area: bool = False
    """A weakness to area damage counts against it."""
    hit: int | None = None
    """This is the row of the character's attack roll that deals it."""


class FoesSave(Play, frozen=True):
    """Each of these foes makes a save, with its own bonus."""

    foes: tuple[str, ...]
    save: str = ""
    """Its word, such as `dex` or `reflex`."""
    target: int | None = None
    modifier: int = 0
    edge: Edge = ""


class MakeAttack(Play, frozen=True):
    attackers: tuple[str, ...]
    targets: tuple[str, ...]
    """Several share the attackers out in turn."""
    name: str = ""
    """By default, each one's first attack."""
    modifier: int = 0
    edge: Edge = ""
    penalised: bool = True
    """The game's penalty for attacking again in a turn is added to the modifier."""
    counts_conditions: bool = True
    keeps_edge: bool = False
    """Its dice have been thrown already, so no condition gives advantage or disadvantage."""
    near: bool | None = None
    """This says whether the attacker is beside the target. With None, nothing turns on it."""
    spell: Attack | None = None
    """This is made in place of one of their own attacks, or by the GM for a trap on a page."""
    may_ambush: bool = True
    """A secret foe's first attack counts as unseen."""


class MendBlows(BaseAction, frozen=True):
    about: int
    places: tuple[int, ...] = ()
    """Which of the row's blows; by default all."""
    scale: Scale | None = None
    amount: int | None = None
    target: str | None = None
    ac: int | None = None
    """The roll to hit is judged against this, whatever conditions did to it."""
    new_faces: bool = False
    critical: bool = False
    """Throws the damage dice of a natural 20 again, and adds them."""
    more: str = ""
    """The blow deals these dice besides, such as those of a sneak attack."""
    instead: tuple[str, str] | None = None
    """In an attack's damage, the second of these takes the place of the first."""
    edge: Edge = ""
    """The attack has this after all. Its first die stands, and another is thrown."""
    missed: bool = False
    defences: tuple[Defence, ...] = ()
    """These are counted besides any that it has met already."""
    in_full: bool = False
    """The defences that were counted are set aside."""
    without_weakness: bool = False
    """Only the weaknesses are set aside."""
    damage_type: str = ""
    extra: tuple[ExtraDamage, ...] = ()
    """These two describe `more`, as they do the amount of a `Damage`."""
    follows_save: bool = False
    """The scale is a mended save's, so the blow is critical only if that doubles it."""
    drain: Drain | None = None
    """The blow lowers its target's hit point maximum too."""
    undrained: bool = False


class SetAside(BaseAction, frozen=True):
    """A row's blows do nothing to this fighter, while an earlier row is corrected."""

    about: int
    who: str


class DealAgain(BaseAction, frozen=True):
    """The blows that were set aside meet their targets as the correction has left them."""

    about: int


class RerollDamage(Play, frozen=True):
    """A character pays for one of the game's follow-ups, and a row's damage is thrown again."""

    who: str
    follow_up: str
    about: int | None = None
    """By default, the latest damage."""


class Soak(Play, frozen=True):
    who: str
    choice: str
    damage: int


class SoakBlow(BaseAction, frozen=True):
    who: str
    choice: str
    about: int


class Mark(Play, frozen=True):
    """It takes the place of a condition in the same words."""

    bearers: tuple[str, ...]
    words: str
    rounds: int | str | None = None
    seconds: int | None = None
    until: Until = ""
    about: int | None = None
    """The blow that caused it."""
    whose: str | None = None
    """With an `until` that is a turn: whose turn, or an empty id for each bearer's own."""
    save: RepeatedSave | None = None
    keeps_worse: bool = False
    """One who has the condition at a higher value keeps that."""
    affliction: str = ""
    hours: str = ""
    """The bearer throws these dice for how long it lasts."""
    by_degree: tuple[str, str] | None = None
    """Its words follow its hit: these are for an ordinary one, and for a critical one."""


class Unmark(Play, frozen=True):
    bearers: tuple[str, ...]
    words: str


class CastSpell(Play, frozen=True):
    foe: str
    spell: str
    use: str = ""
    """It spends the slot or daily use with this key in `Foe.spent`."""
    cost: str = ""
    """These words name that slot or use."""
    needs_concentration: bool = False
    slot: int = 0
    """This is the level of the slot that it spends."""


FightAction: TypeAlias = (
    JoinFight
    | EditFighters
    | RollInitiative
    | LeaveFight
    | StepTurn
    | Damage
    | FoesSave
    | MakeAttack
    | MendBlows
    | SetAside
    | DealAgain
    | RerollDamage
    | Soak
    | SoakBlow
    | Mark
    | Unmark
    | CastSpell
)
