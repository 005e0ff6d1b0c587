"""This module holds the handlers of all that fights do, and what striking out one of
their rows takes back.
"""

from typing import assert_never

from msgspec.structs import replace

from gmscreen.campaign.changes import applied, character_changed
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import FightBegan, FightEnded, FoesJoined, SpellCast
from gmscreen.campaign.fights.rows import arrivals_of, fight_in_hand
from gmscreen.campaign.fights.state import Turns
from gmscreen.campaign.rows import Row
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights import actions as a
from gmscreen.play.handlers import (
    conditions,
    damage_rerolls,
    foes,
    mended_blows,
    spells,
    turns,
    wounds,
)
from gmscreen.refusal import Refusal


def handle(draft: CampaignDraft, action: a.FightAction) -> Entry:
    match action:
        case a.JoinFight():
            return foes.join_fight(draft, action)
        case a.EditFighters():
            return foes.edit_fighters(draft, action)
        case a.RollInitiative():
            return turns.roll_initiative(draft, action)
        case a.LeaveFight():
            return turns.leave_fight(draft, action)
        case a.StepTurn():
            return turns.step_turn(draft, action)
        case a.Damage():
            return wounds.damage(draft, action)
        case a.FoesSave():
            return foes.save(draft, action)
        case a.MakeAttack():
            return wounds.attack(draft, action)
        case a.MendBlows():
            return mended_blows.mend_blows(draft, action)
        case a.SetAside():
            return mended_blows.set_aside(draft, action)
        case a.DealAgain():
            return mended_blows.deal_again(draft, action)
        case a.RerollDamage():
            return damage_rerolls.reroll_damage(draft, action)
        case a.Soak():
            return wounds.soak(draft, action)
        case a.SoakBlow():
            return mended_blows.soak_blow(draft, action)
        case a.Mark():
            return conditions.mark(draft, action)
        case a.Unmark():
            return conditions.unmark(draft, action)
        case a.CastSpell():
            return spells.cast(draft, action)
    assert_never(action)


def take_back(draft: CampaignDraft, row: Row) -> None:
    """Take back what a struck row did, apart from numbers, which go back as any row's do."""
    match row.entry:
        case FightBegan() if fight_in_hand(draft.campaign.log) is row:
            draft.change(turns=Turns(), foes={})
        case FightBegan() | FoesJoined():
            for who in arrivals_of(row):
                turns.remove_fighter(draft, who)
        case FightEnded():
            _resume(draft, row)
        case SpellCast():
            spells.take_back(draft, row)
        case _:
            conditions.undo(draft, row.changes())
            _restore_order(draft, row)


def _resume(draft: CampaignDraft, end: Row) -> None:
    if draft.state.turns.order:
        raise Refusal("That fight can't go on while another is being fought.")
    own = (change for change in end.entry.changes if not character_changed(change))
    draft.state = applied(draft.state, own, undoing=True)
    conditions.undo(draft, end.changes())
    for who in draft.state.turns.order:
        if draft.state.sheet(who) is None:
            turns.remove_fighter(draft, who)


def _restore_order(draft: CampaignDraft, row: Row) -> None:
    """Put the turn order back as it was, if the order that the row made still stands."""
    changes = row.entry.changes
    for change in changes:
        if change.path == "turns/order" and list(draft.state.turns.order) == change.after:
            now, order = draft.state.turns, tuple(change.before)
            current = now.current
            if any(c.path == "turns/current" and c.after == current for c in changes):
                current = order[now.order.index(current)]
            draft.change(turns=replace(now, order=order, current=current))
