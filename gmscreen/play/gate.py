"""The one way in: an action is refused, or becomes a log entry."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from gmscreen.campaign.changes import difference
from gmscreen.campaign.entries import MENDABLE_KINDS, QUIET_KINDS, TIME_KINDS, Entry
from gmscreen.campaign.history import Campaign
from gmscreen.dice.sources import Dice
from gmscreen.play import actions as a
from gmscreen.play.handlers import (
    mending,
    party,
    rolls,
    sessions,
    setup,
    spending,
    story_time,
    turns,
)
from gmscreen.refusal import Refusal
from gmscreen.rules.draft import Draft, Facts
from gmscreen.text import MAX_NOTE, one_line

IDLE_HOURS = 6

_HANDLERS: dict[type[a.Action], Callable[[Draft, Any], Facts]] = {
    a.MakeRoll: rolls.make_roll,
    a.PartyRoll: rolls.make_roll,
    a.FollowUp: rolls.follow_up,
    a.Strike: mending.strike,
    a.Fix: mending.fix,
    a.Note: mending.note,
    a.SetSecret: mending.set_secret,
    a.Spend: spending.spend,
    a.Adjust: spending.adjust,
    a.DoDeed: spending.do_deed,
    a.Soak: spending.soak,
    a.MoveChips: spending.move_chips,
    a.DrawChips: story_time.draw_chips,
    a.Advance: spending.advance,
    a.Rest: story_time.rest,
    a.Sunrise: story_time.sunrise,
    a.NewAdventure: story_time.new_adventure,
    a.PassTime: story_time.pass_time,
    a.EditParty: party.edit_party,
    a.NewSession: sessions.new_session,
    a.RenameSession: sessions.rename_session,
    a.JoinSession: sessions.join_session,
    a.ChangeSettings: setup.change_settings,
    a.SetCounter: setup.set_counter,
    a.SaveRoll: setup.save_roll,
    a.WriteNotes: setup.write_notes,
    a.JoinFight: turns.join_fight,
    a.RollInitiative: turns.roll_initiative,
    a.EditFighter: turns.edit_fighter,
    a.Damage: turns.damage,
    a.LeaveFight: turns.leave_fight,
    a.StepTurn: turns.step_turn,
}


def local_time() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def decide(campaign: Campaign, action: a.Action, dice: Dice, now: datetime) -> Entry:
    """The entry that this action would make. The campaign is left as it is."""
    note = one_line(action.note, "A note", MAX_NOTE)
    if action.secret and not action.can_be_secret:
        raise Refusal("Only rolls, spending and notes can be secret.")
    draft = Draft(campaign, dice)
    facts = _HANDLERS[type(action)](draft, action)
    dice.finish()
    last = campaign.last_entry()
    return Entry(
        id=last.id + 1 if last else 1,
        time=now,
        kind=facts.kind,
        who=facts.who,
        about=facts.about,
        what=facts.what,
        amount=facts.amount,
        rests=facts.rests,
        rolls=facts.rolls,
        thrown=facts.thrown,
        note=note,
        secret=action.secret,
        changes=(*difference(campaign.state, draft.state), *facts.outside_state),
    )


def perform(campaign: Campaign, action: a.Action, dice: Dice, now: datetime) -> Entry:
    entry = decide(campaign, action, dice, now)
    campaign.commit(entry)
    return entry


def changes_nothing(entry: Entry) -> bool:
    """An edit that leaves all as it was: a dialog closed on OK, say."""
    edits = QUIET_KINDS - {"join"} | {"party"}
    return entry.kind in edits and not entry.changes and not entry.thrown


def starts_new_evening(campaign: Campaign, action: a.Action, now: datetime) -> bool:
    """Whether this is the first play in hours. Editing sheets and notes between games isn't."""
    if not action.is_play or (isinstance(action, a.PartyRoll) and action.about is not None):
        return False
    played = MENDABLE_KINDS - {"note"} | TIME_KINDS | {"join"}
    last = next((entry for entry in reversed(campaign.entries) if entry.kind in played), None)
    return last is not None and now - last.time >= timedelta(hours=IDLE_HOURS)
