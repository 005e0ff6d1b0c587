"""This module finds what a foe's stat block gives it back as its turn begins."""

import re
from typing import TYPE_CHECKING, NamedTuple

from gmscreen.campaign.fights.entries import Healed
from gmscreen.campaign.fights.rows import blows_of
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import State
from gmscreen.games.registry import rulebook
from gmscreen.play.fights.blocks import block_of
from gmscreen.play.fights.damage_types import DAMAGE_TYPES
from gmscreen.play.fights.fighters import is_passed_over
from gmscreen.play.fights.this_turn import rows_since_last_turn
from gmscreen.rules.health import hit_points
from gmscreen.text import capitalised, listed

if TYPE_CHECKING:  # The reader of stat blocks can wait until a fight wants it.
    from gmscreen.binder.monsters.monster import Monster

_REGAINS = re.compile(r"regains ([1-9][0-9]{0,2}) hit points at the start", re.IGNORECASE)
_BESIDE_HP = re.compile(r"(regeneration|fast healing) ([1-9][0-9]{0,2})", re.IGNORECASE)
_NEEDS_HP = re.compile(r"at least (?:1|one) hit point", re.IGNORECASE)
_NEXT_FORM = re.compile(r"(?s)to 0 hit points.*\bstatistics are [a-z ]{0,20}replaced")
_STOPPED_BY = re.compile(
    r"(?:\b[Ii]f [^.,]{1,40} takes|(?:n['’]t|not) taken|deactivated by) "
    r"([^.()]+?)(?:, (?:this|its|his|her)\b| since |\)| \()"
)
_NOT_IN = re.compile(r"\bis(?:n['’]t| not) in ([^.,]+)")
_OTHER_PROVISO = re.compile(r"(?i)\b(?:if|unless|while)\b(?! \w+ (?:has at least|starts))|\(in ")


class Regeneration(NamedTuple):
    name: str
    amount: int
    text: str

    @property
    def stoppers(self) -> list[str]:
        """Return what keeps it from working: `necrotic`, and `a silvered weapon`."""
        found, stoppers = _STOPPED_BY.search(self.text), list[str]()
        for part in found[1].split(" damage or ") if found else ():
            kinds, _, source = part.partition("damage from ")
            stoppers += [source] if source else re.split(",? or |, ", kinds.removesuffix(" damage"))
        return stoppers

    @property
    def proviso(self) -> str:
        """Return words such as `barring acid or fire`, if it has any."""
        places = (one for found in _NOT_IN.findall(self.text) for one in found.split(" or "))
        if cases := [one.removeprefix("a ") for one in (*self.stoppers, *places)]:
            return f"barring {listed(cases, 'or')}"
        return "if its trait allows" if _OTHER_PROVISO.search(self.text) else ""


def regeneration(state: State, who: str, monster: "Monster") -> Regeneration | None:
    """Return the power that can heal this foe as it now stands."""
    left, most = hit_points(state.sheet(who)) or (0, 0)
    if left >= most or rulebook(state).fights.is_out(state.sheet(who)):
        return None
    if not left and any(_NEXT_FORM.search(passage.text) for passage in monster.passages):
        return None  # It neither heals nor dies, since another stat block takes over.
    passages = (p for p in monster.passages if left or not _NEEDS_HP.search(p.text))
    in_traits = ((p, _REGAINS.search(p.text)) for p in passages)
    powers = [(p.name, found[1], p.text) for p, found in in_traits if p.name and found]
    notes = monster.value("hp")
    powers += [(name, amount, notes) for name, amount in _BESIDE_HP.findall(notes)]
    for name, amount, text in powers[:1]:
        if left or name.lower() != "fast healing":
            return Regeneration(capitalised(name), int(amount), text)
    return None


def stopped_by(campaign: Campaign, who: str, power: Regeneration) -> str:
    """Return a type of damage that stops this power, if the foe took it since its last turn."""
    kinds = [kind for kind in power.stoppers if kind in DAMAGE_TYPES]
    rows = rows_since_last_turn(campaign, who) if kinds else ()
    for blow in (b for row in rows if not isinstance(row.entry, Healed) for b in blows_of(row)):
        immune = {one.kind for one in blow.defences if one.how == "immune"}
        for kind in kinds if blow.target == who and blow.taken else ():
            if blow.shares.get(kind) and kind not in immune:
                return kind
    return ""


def gets_turn(campaign: Campaign, state: State, who: str) -> bool:
    """Say whether the turn stops at them. It does at a foe at 0 that may regenerate.

    A hazard's part has nothing to do in a turn, unless it bears a condition.
    """
    if who in state.foes and state.foes[who].part_of and not state.foes[who].conditions:
        return False
    if not is_passed_over(state, who):
        return True
    block = block_of(campaign, state.foes[who]) if who in state.foes else None
    return bool(block and regeneration(state, who, block.monster))
