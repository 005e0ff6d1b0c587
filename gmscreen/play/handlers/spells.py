"""This module handles a foe's casting of a spell, which spends a slot and takes concentration."""

from gmscreen.campaign.entry import Entry
from gmscreen.campaign.fights.entries import SpellCast
from gmscreen.campaign.fights.state import CONCENTRATING, Condition, is_called
from gmscreen.campaign.rows import Row
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.fights.actions import CastSpell
from gmscreen.play.handlers import conditions
from gmscreen.refusal import Refusal
from gmscreen.rules.health import is_down
from gmscreen.text import MAX_NAME, required_line


def cast(draft: CampaignDraft, action: CastSpell) -> Entry:
    who, spell = action.foe, required_line(action.spell[:MAX_NAME], "A spell", MAX_NAME)
    if (foe := draft.state.foes.get(who)) is None or is_down(foe.numbers):
        raise Refusal("A spell needs a foe who stands.")
    if action.use in foe.spent:
        raise Refusal(f"{foe.name} has no {action.cost} left. Click a ○ to give one back.")
    if action.use:
        draft.edit(who, spent=tuple(sorted((*foe.spent, action.use))))
    ends = ""
    if action.needs_concentration:
        earlier = [c for c in foe.conditions if is_called(c.words, CONCENTRATING)]
        ends = (earlier[0].spell or "the earlier concentration") if earlier else ""
        # A secret must never change what the players see.
        secret = action.secret and all(c.secret for c in earlier)
        kept = (c for c in foe.conditions if c not in earlier)
        draft.edit(who, conditions=(*kept, Condition(CONCENTRATING, secret=secret, spell=spell)))
        draft.book.fights.on_mark(draft, who)
    return SpellCast(*draft.stamp, who, spell=spell, cost=action.cost, slot=action.slot, ends=ends)


def take_back(draft: CampaignDraft, row: Row) -> None:
    """Return the slot of a struck spell, and the concentration that it ended."""
    conditions.undo(draft, row.changes())
    who = row.entry.who
    for change in row.entry.changes:
        if change.path == f"foes/{who}/spent" and (foe := draft.state.foes.get(who)):
            used = set(change.after) - set(change.before or ())
            draft.edit(who, spent=tuple(key for key in foe.spent if key not in used))
