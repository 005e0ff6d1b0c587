"""This module defines what a game says about fights and rests: one value, `FightRules`, that its
rule set carries.

Every part has a default, which is what a game gets that says nothing. The callbacks change a
sheet only through the draft's `shift`, `pay`, `mark` and `unmark`, so that they can be taken back.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple

from msgspec import Struct

from gmscreen.campaign.fights.entries import Edge, Scale
from gmscreen.campaign.fights.state import DEAD, Foe, bears, is_called, stage_in, value_of
from gmscreen.campaign.rolls import RollRequest
from gmscreen.campaign.state import Character, House, State
from gmscreen.rules.draft import Draft
from gmscreen.rules.fields import Field

AttackResult = Literal["miss", "hit", "critical"]
CriticalDamage = Literal["offered", "dice", "double", "maximum"]
"""The GM may throw the dice again; they are thrown twice; all of it counts twice; the most."""
Moment = Literal["turn", "turn_end", "damage", "out_of_fight", "short_rest", "long_rest"]
OFFER = "offer"
"""This option of a roll's request names the offer which the roll takes up.

After a colon come the words of any condition that the roll may end."""
DOWN = "down"
"""A modifier uses this word for being at 0 hit points."""
UNSEEN = "unseen"
"""A modifier uses this word for a foe who is kept from the players, and hasn't attacked yet."""
FIGHT_SUBJECTS = ("attack", "attacked", "ac", "target_ac", "dc", "initiative", "passive")
"""A foe's own attacks, attacks on the bearer, their AC, their target's AC, the DCs in a foe's
block, the bearer's roll for initiative, and their passive scores."""
D20: Mapping[Edge, str] = {"": "d20", "adv": "2d20kh1", "dis": "2d20kl1"}
_USUAL_CONDITIONS = (
    *("Blinded", "Charmed", "Frightened", "Grappled", "Invisible", "Paralysed"),
    *("Poisoned", "Prone", "Restrained", "Slowed", "Stunned", "Unconscious"),
)


def net_edge(edges: Iterable[Edge]) -> Edge:
    """Return the one edge among these. Advantage and disadvantage cancel."""
    given = set(filter(None, edges))
    return given.pop() if len(given) == 1 else ""


def _judge_d20(natural: int | None, total: int, ac: int) -> AttackResult:
    if natural == 20:
        return "critical"
    return "hit" if natural != 1 and total >= ac else "miss"


class AttackRule(NamedTuple):
    """This rule says how a foe attacks."""

    dice: Mapping[Edge, str] = D20
    judge: Callable[[int | None, int, int], AttackResult] = _judge_d20
    """Gets what the dice showed, the total and the AC. A total that was only said has no dice."""
    critical: CriticalDamage = "offered"
    penalties: Sequence[int] = ()
    """For the second attack in a turn, the third, and so on. The last holds for any more."""
    agile_penalties: Sequence[int] = ()
    least_damage: int = 0
    """Damage dice that come to less than this deal this much."""
    ends: Sequence[str] = ()
    """A foe who attacks usually loses these conditions, so the GM is offered their removal."""
    uncounted_attacker: tuple[tuple[str, str], ...] = ()
    """Each is a condition whose effect on an attack is left to the GM, and words for it."""
    uncounted_target: tuple[tuple[str, str], ...] = ()


class ConditionModifier(NamedTuple):
    """This says what one condition does to some rolls or numbers of whoever bears it."""

    name: str
    add: int = 0
    edge: Edge = ""
    fails: bool = False
    critical: bool = False
    """Any hit on the bearer is a critical hit."""
    on: frozenset[str] = frozenset()
    """It applies to these: rolls such as `save.dexterity`, attributes, or `FIGHT_SUBJECTS`."""
    type: str = ""
    """Of several with one type, only the largest bonus and the worst penalty count."""
    near: bool | None = None
    """It holds only for an attack from beside the target, or only for one from further off."""
    is_by_value: bool = False
    unless: tuple[str, ...] = ()
    """It is set aside in a foe's attack if either fighter has one of these conditions."""


class Harm(NamedTuple):
    """This holds what one blow did to its target."""

    damage: int
    left_over: int
    """The damage that found no hit points to take."""
    critical: bool
    """It came from a critical hit, or from a save that failed so badly as to double it."""
    fell: bool
    was_down: bool


class FightOffer(NamedTuple):
    """This is a roll, a deed, a move, damage or else healing that the GM is reminded of."""

    name: str
    label: str
    reason: str = ""
    """Follows the fighter's name: `is concentrating`."""
    request: RollRequest | None = None
    deed: tuple[str, str] | None = None
    """Its word and its choice."""
    times: int = 1
    """The roll is due this often. A deed is offered for as long as the game names it."""
    moves: bool = False
    """The fighter moves to just before whoever has the turn."""
    hurts: bool = False
    """The fighter takes the damage that its name gives, which is a condition's words."""
    is_early: bool = False
    """As far as the clock shows, it isn't due yet."""
    proviso: str = ""
    """The GM must judge this before taking it: `barring acid or fire`."""


class Tally(NamedTuple):
    """This is a number that shows beside a fighter's name while it isn't 0."""

    field: Field
    mark: str = ""
    """It is repeated for each point. Without one, the label and the number are shown."""
    is_good: bool = False
    leaves: Field | None = None
    """This gains 1 when the GM steps the tally down to 0, as Wounded does after Dying."""


class Waking(NamedTuple):
    """One who has this condition at 0 hit points has 1 again after these dice of hours."""

    condition: str
    hours: str


class FightRules(Struct, frozen=True, eq=False):
    house: House = {}
    """The game's own defaults for the common house rules of order, time and healing."""
    ties: Literal["as listed", "foes", "characters"] = "as listed"
    """Who goes first at the same initiative."""
    attack: AttackRule = AttackRule()
    save: str = "save"
    """The name of the game's roll that lessens damage."""
    save_shares: Mapping[str, Scale] = {}
    """This is taken after each degree of that roll, where success doesn't simply halve it."""
    named_rolls: Sequence[str] = ()
    """The players learn the names of these rolls when a foe makes them, as they do its saves."""
    temporary_adds_up: bool = True
    """Otherwise the higher number of temporary hit points is kept."""
    rests_at_zero: bool = True
    conditions: Mapping[str, str] = MappingProxyType(dict.fromkeys(_USUAL_CONDITIONS, ""))
    """Each usual condition maps to its line of rules."""
    final: Sequence[str] = ()
    """Whoever is Dead, or bears one of these conditions, takes no turns, healing or rests."""
    valued: Sequence[str] = ()
    """These conditions have a value, as Sickened 2 does."""
    fading: Sequence[str] = ()
    """The value of these falls by 1 as each of the bearer's turns ends."""
    fleeting: Sequence[str] = ()
    """These end with the fight, unless they were given a length of their own."""
    holds: Sequence[str] = ()
    """A foe keeps its victim in these, so their end is offered when it falls."""
    draining: Mapping[str, Field] = {}
    """Each point of these conditions takes this number from hit points and their maximum."""
    waking: Waking | None = None
    group_rolls: Sequence[str] = ()
    """A group that makes one of these rolls together succeeds if at least half of it does."""
    older_names: Mapping[str, str] = {}
    """Each maps a condition's hyphenated name in older books to its present one."""
    modifiers: Sequence[ConditionModifier] = ()
    xp_by_challenge: Mapping[str, int] = {}
    """A foe is worth this if its block gives a challenge rating, but no XP."""
    xp_by_level: Mapping[int, int] = {}
    """Each of four PCs earns this for a foe, by how far its level is above theirs."""
    harmful: Sequence[str] = ()
    """The words of these conditions say what damage they deal, as Persistent fire 1d4 does."""
    tallies: Sequence[Tally] = ()
    on_damage: Callable[[Draft, str, Harm], None] = lambda draft, who, harm: None
    """This runs for each blow that does damage, once the hit points have been taken."""
    on_healing: Callable[[Draft, str, bool], None] = lambda draft, who, was_down: None
    """This runs when someone is healed, or rises from 0 hit points by any other means."""
    on_mark: Callable[[Draft, str], None] = lambda draft, who: None
    """This runs when the GM has given someone a condition."""
    on_turn: Callable[[Draft, str], None] = lambda draft, who: None
    offers: Callable[[State, str, Moment, Harm | None], Iterable[FightOffer]] | None = None
    """This returns what is due to a fighter at this moment, and changes nothing."""

    def is_out(self, sheet: Character | Foe | None) -> bool:
        return sheet is not None and any(bears(sheet.conditions, n) for n in (DEAD, *self.final))

    def value_in(self, words: str) -> tuple[str, int] | None:
        """Return the name and the value of a condition that has one. Without a number it is 1."""
        values = ((name, value_of(words, name)) for name in self.valued)
        return next(((name, value) for name, value in values if value is not None), stage_in(words))

    def is_boon(self, name: str) -> bool:
        """Say whether this condition only gives bonuses, as cover does."""
        adds = [one.add for one in self.modifiers if one.name == name]
        return min(adds, default=0) > 0

    def line_for(self, words: str) -> str:
        """Return the line of rules for a condition in these words, if the game has one."""
        lines = (line for name, line in self.conditions.items() if is_called(words, name))
        return next(lines, "")
