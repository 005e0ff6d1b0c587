"""The gate is the one way in: an action is refused, or becomes a log entry."""

from datetime import datetime
from typing import assert_never

from msgspec.structs import replace

from gmscreen.campaign.changes import difference, foe_changed
from gmscreen.campaign.entries import Adjusted, Revealed, SheetsEdited
from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import Blows, BlowsMended
from gmscreen.campaign.fights.state import DEAD
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.state import Settings, State
from gmscreen.dice.sources import Dice
from gmscreen.play import actions as a
from gmscreen.play.actions import Action, PartyRoll
from gmscreen.play.checks import check_state
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.actions import FightAction
from gmscreen.play.fights.maximums import keep_within_maximums
from gmscreen.play.handlers import (
    binder,
    clock,
    conditions,
    draining,
    fights,
    mending,
    pages,
    party,
    remarks,
    rolls,
    sessions,
    setup,
    spending,
    story_time,
)
from gmscreen.play.real_time import evening_is_over
from gmscreen.play.secrecy import with_secrecy
from gmscreen.refusal import Refusal
from gmscreen.rules.free import FOE
from gmscreen.text import MAX_NOTE, dotted, one_line


def local_time() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def new_campaign(settings: Settings, now: datetime) -> Campaign:
    state = State(setup.in_full(settings))
    check_state(state)
    return Campaign.beginning(state, now)


def decide(campaign: Campaign, action: Action, dice: Dice, now: datetime) -> Entry:
    """Return the entry that an action would make, and leave the campaign as it is."""
    note = one_line(action.note, "A note", MAX_NOTE)
    aside = one_line(_aside_of(campaign.state, action), "An aside", MAX_NOTE)
    if action.secret and not action.can_be_secret:
        raise Refusal("Only rolls, spending and notes can be secret.")
    draft = CampaignDraft(campaign, dice, now)
    draft.secret = action.secret
    entry = _handled(draft, action)
    if not entry.all_rolls() and not isinstance(entry, Blows | BlowsMended):
        conditions.notice_risen(draft, campaign.state)  # Rolls and blows tell the game themselves.
    if isinstance(entry, Adjusted | SheetsEdited):
        conditions.notice_tallies(draft, campaign.state)
    if isinstance(entry, Adjusted) and entry.amount < 0:
        conditions.notice_stepped_out(draft, entry)
    if isinstance(entry, SheetsEdited | Adjusted):
        draining.follow_levels(draft)
    keep_within_maximums(draft)
    dice.finish()
    entry = replace(entry, note=note, aside=aside, cause=action.cause)
    return completed(draft, replace(entry, secret=entry.secret or action.secret))


def _aside_of(state: State, action: Action) -> str:
    if (cause := action.cause) is None:
        return action.aside
    whose = f"{state.name(cause.foe)}: " if cause.foe in state.foes else ""
    return dotted(whose + cause.name, action.aside)


def _handled(draft: CampaignDraft, action: Action) -> Entry:
    """Run the action's handler, which changes the draft and returns its own kind of entry."""
    if isinstance(action, a.RollAction):
        return rolls.handle(draft, action)
    if isinstance(action, a.MendingAction):
        return mending.handle(draft, action)
    if isinstance(action, a.RemarkAction):
        return remarks.handle(draft, action)
    if isinstance(action, a.SpendingAction):
        return spending.handle(draft, action)
    if isinstance(action, a.TimeAction):
        return story_time.handle(draft, action)
    if isinstance(action, a.TimerAction):
        return clock.handle(draft, action)
    if isinstance(action, a.EditParty):
        return party.edit_party(draft, action)
    if isinstance(action, a.SessionAction):
        return sessions.handle(draft, action)
    if isinstance(action, a.SetupAction):
        return setup.handle(draft, action)
    if isinstance(action, a.PageAction):
        return pages.handle(draft, action)
    if isinstance(action, a.TableAction):
        return binder.handle(draft, action)
    if isinstance(action, FightAction):
        return fights.handle(draft, action)
    assert_never(action)


def completed(draft: CampaignDraft, entry: Entry) -> Entry:
    """Add the draft's changes and dice to an entry.

    Refuse a state that couldn't be opened again.
    """
    before = draft.campaign.state
    if draft.state is not before:
        check_state(draft.state)
    changes = (*difference(before, draft.state), *draft.outside_state)
    foes = before.foes | draft.state.foes
    in_rolls = (who for roll in entry.all_rolls() for who in (roll.who, roll.request.choice(FOE)))
    named = (entry.who, *in_rolls, *map(foe_changed, changes))
    names = dict(entry.foes) | {who: foes[who].name for who in named if who and who in foes}
    entry = replace(
        entry,
        thrown=tuple(draft.thrown),
        ended=tuple(draft.ended),
        died=_killed(draft),
        foes=tuple(names.items()),
        changes=changes,
    )
    row = draft.campaign.find_row(entry.about or 0) if isinstance(entry, Revealed) else None
    return with_secrecy(entry, before, draft.state, row)


def _killed(draft: CampaignDraft) -> tuple[str, ...]:
    """Return the PCs who die now, or who die all over again as their row is corrected."""
    before, after = draft.campaign.state, draft.state
    again = {m.who: m.amount > 0 for m in draft.moved if m.condition and m.condition.words == DEAD}
    pcs = (who for who in after.order if not after.characters[who].npc)
    return tuple(w for w in pcs if again.get(w) or (after.is_dead(w) and not before.is_dead(w)))


def perform(campaign: Campaign, action: Action, dice: Dice, now: datetime) -> Entry:
    entry = decide(campaign, action, dice, now)
    campaign.commit(entry)
    return entry


def undo(campaign: Campaign) -> Entry:
    return campaign.undo(check_state)


def redo(campaign: Campaign) -> Entry:
    return campaign.redo(check_state)


def changes_nothing(entry: Entry) -> bool:
    """Say whether an entry is an edit that leaves everything as it was."""
    return entry.is_edit and not entry.changes and not entry.thrown


def starts_new_evening(campaign: Campaign, action: Action, now: datetime) -> bool:
    """Say whether this is the first play in hours. Editing sheets and notes isn't play."""
    if isinstance(action, PartyRoll) and action.about is not None:
        return False
    is_play = action.is_play or _takes_attendance(campaign.state, action)
    return is_play and evening_is_over(campaign, now)


def _takes_attendance(state: State, action: Action) -> bool:
    """Who is away, or back, belongs to the coming evening and not to the last."""
    edits = action.sheets if isinstance(action, a.EditParty) else ()
    sheets = ((state.characters.get(edit.who or ""), edit.status) for edit in edits)
    return any(s and not s.npc and {s.status, to} == {"away", "present"} for s, to in sheets)
