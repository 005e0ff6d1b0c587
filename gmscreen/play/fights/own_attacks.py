"""This module makes a character's attack on a foe, in a game that has no roll of its own for it."""

from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from gmscreen.campaign.entries import Rolled
from gmscreen.campaign.fights.entries import Edge
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rolls import Roll
from gmscreen.campaign.rows import Row
from gmscreen.campaign.saved import GM
from gmscreen.campaign.state import State
from gmscreen.dice import notation
from gmscreen.games.registry import rulebook
from gmscreen.play.actions import MakeRoll
from gmscreen.play.fights.attacks import armour_class
from gmscreen.play.fights.fighters import is_pc
from gmscreen.rules import free
from gmscreen.rules.fights import D20
from gmscreen.rules.health import AC, is_down
from gmscreen.text import MAX_NAME, one_line

_ENTRIES_SEARCHED = 3000


class Weapon(NamedTuple):
    """No sheet holds these, so each attack keeps them for the character's next one."""

    bonus: int = 0
    damage: str = ""


class OwnHit(NamedTuple):
    foe: str
    damage: str
    """A critical hit has none, since the game's own rule for it is left to the GM."""


def open_targets(state: State) -> list[str]:
    """Return the foes who stand, and of whom the players know."""
    foes = (who for who in state.turns.order if who in state.foes and not state.foes[who].hidden)
    return [who for who in foes if not (is_down(state.numbers(who)) or state.is_dead(who))]


def can_attack(state: State, who: str) -> bool:
    book = rulebook(state)
    has_its_own = any(kind.name == free.ATTACK for game in book.games for kind in game.rolls)
    # The roll counts no conditions, and knows no dice but the d20.
    if has_its_own or book.fights.modifiers or book.fights.attack.dice != D20 or state.is_dead(who):
        return False
    return any(AC.key in state.numbers(foe) for foe in open_targets(state))


def attack_on(
    state: State, who: str, foe: str, weapon: Weapon, modifier: int, edge: Edge, bump: str
) -> MakeRoll:
    added = weapon.bonus + modifier
    dice = notation.parse(D20[edge] + (f"{added:+}" if added else ""))
    request = free.free_request(dice, bump).having(
        title="Attack",
        bonus=weapon.bonus,
        damage=one_line(weapon.damage, "The damage", MAX_NAME),
        **{free.FOE: foe},
    )
    return MakeRoll(replace(request, kind=free.ATTACK, target=armour_class(state, foe)), who)


def last_weapon(campaign: Campaign, who: str) -> Weapon:
    entries = islice(campaign.newest_first(), _ENTRIES_SEARCHED)
    for roll in (roll for entry in entries if isinstance(entry, Rolled) for roll in entry.rolls):
        if roll.who == who and roll.request.choice(free.FOE):
            return _weapon_of(roll)
    return Weapon()


def hit_in(campaign: Campaign, row: Row) -> OwnHit | None:
    """Return what this row's attack has hit, as the roll now stands, if that foe is still there."""
    roll = row.rolls[0] if row.rolls and campaign.log.row(row.id) and not row.struck else None
    if roll is None or not roll.success or roll.request.choice(free.FOE) not in campaign.state.foes:
        return None
    is_passed_on = roll.who != row.entry.who  # The weapon was the first roller's.
    damage = "" if roll.tone == "great" or is_passed_on else _weapon_of(roll).damage
    return OwnHit(roll.request.choice(free.FOE), damage)


def still_hits(campaign: Campaign, attack: int) -> bool:
    row = campaign.log.row(attack)
    return row is not None and hit_in(campaign, row) is not None


def damage_roller(campaign: Campaign, attack: int | None) -> str:
    """Return the PC who throws this attack's damage, or the GM if any of it is secret."""
    row, state = campaign.log.row(attack), campaign.state
    hit = hit_in(campaign, row) if row else None
    if row is None or hit is None or row.is_withheld or state.foes[hit.foe].hidden:
        return GM
    return row.rolls[0].who if is_pc(state, row.rolls[0].who) else GM


def _weapon_of(roll: Roll) -> Weapon:
    return Weapon(roll.request.number("bonus"), roll.request.choice("damage"))
