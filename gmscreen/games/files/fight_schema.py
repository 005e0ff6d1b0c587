"""This module defines what a game file can say about fights and rests, key by key."""

from typing import Literal

from msgspec import Struct, field

from gmscreen.campaign.fights.entries import Scale
from gmscreen.games.files.effect_schema import Effect, Formula
from gmscreen.rules.fights import CriticalDamage, Moment


class ModifierSection(Struct, frozen=True):
    conditions: tuple[str, ...]
    on: tuple[str, ...]
    add: int = 0
    type: str = ""
    edge: Literal["", "advantage", "disadvantage"] = ""
    fails: bool = False
    critical: bool = False
    near: bool | None = None
    unless: tuple[str, ...] = ()


class AttackSection(Struct, frozen=True):
    roll: str = ""
    critical: str = ""
    """The degree of that roll that is a critical hit."""
    critical_damage: CriticalDamage = "offered"
    penalties: tuple[int, ...] = ()
    agile_penalties: tuple[int, ...] = ()
    least_damage: int = 0
    ends: tuple[str, ...] = ()
    uncounted_attacker: dict[str, str] = {}
    uncounted_target: dict[str, str] = {}


class TallySection(Struct, frozen=True):
    number: str
    mark: str = ""
    good: bool = False
    leaves: str = ""


class WakingSection(Struct, frozen=True):
    condition: str
    hours: str


class FightsSection(Struct, frozen=True):
    order: Literal["initiative", "chosen"] | None = None
    initiative_dice: str | None = None
    ties: Literal["as listed", "foes", "characters"] = "as listed"
    round_seconds: int | None = None
    short_rest_minutes: int | None = None
    long_rest_minutes: int | None = None
    rests_at_zero: bool = True
    temporary_adds_up: bool = True
    attack: AttackSection = AttackSection()
    save: str = "save"
    save_takes: dict[str, Scale] = {}
    named_rolls: tuple[str, ...] = ()
    final: tuple[str, ...] = ()
    valued: tuple[str, ...] = ()
    fading: tuple[str, ...] = ()
    fleeting: tuple[str, ...] = ()
    holds: tuple[str, ...] = ()
    draining: dict[str, str] = {}
    waking: WakingSection | None = None
    group_rolls: tuple[str, ...] = ()
    older_names: dict[str, str] = {}
    xp_by_challenge: dict[str, int] = {}
    xp_by_level: dict[str, int] = {}
    modifiers: tuple[ModifierSection, ...] = ()
    tallies: tuple[TallySection, ...] = ()
    on_damage: tuple[Effect, ...] = ()
    on_healing: tuple[Effect, ...] = ()
    on_mark: tuple[Effect, ...] = ()
    on_turn: tuple[Effect, ...] = ()


class OfferSection(Struct, frozen=True):
    at: tuple[Moment, ...]
    when: Formula = field(name="if", default=True)
    label: str = ""
    reason: str = ""
    roll: str = ""
    choice: str = ""
    target: Formula | None = None
    times: int = 1
    on_result: tuple[Effect, ...] = ()
    deed: str = ""
    heal: bool = False
    move: bool = False
    damage: str = ""
