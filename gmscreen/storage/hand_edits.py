"""An edit to the file's state becomes one entry, so that the log still tells all that happened."""

from datetime import datetime

from msgspec import ValidationError
from msgspec.structs import replace

from gmscreen.campaign.changes import applied
from gmscreen.campaign.entries import EditedByHand
from gmscreen.campaign.entry import Change
from gmscreen.campaign.history import Campaign, Snapshot
from gmscreen.campaign.state import State
from gmscreen.dice.sources import Dice
from gmscreen.play import gate
from gmscreen.play.checks import WrongValue
from gmscreen.play.draft import CampaignDraft
from gmscreen.play.sheets import write_defaults


def with_edit_logged(snapshot: Snapshot, now: datetime) -> Snapshot:
    """Return the same snapshot, if its state is what its log comes to."""
    logged, edited = _as_logged(snapshot), snapshot.state
    if logged == edited:
        return snapshot
    campaign = Campaign(replace(snapshot, state=logged))
    draft = CampaignDraft(campaign, Dice(), now)
    # Whoever was deleted is remembered, so that nobody else is given their id and their rows.
    gone = {who: c.name for who, c in logged.characters.items() if who not in edited.characters}
    gone |= {key: c.name for key, c in logged.counters.items() if key not in edited.counters}
    draft.state = replace(edited, former=logged.former | edited.former | gone)
    for who in edited.order:
        write_defaults(draft, who)
    try:
        entry = gate.completed(draft, EditedByHand(*draft.stamp))
    except WrongValue as wrong:
        raise WrongValue(f"state.{wrong.path}", str(wrong)) from None
    if entry.changes:
        campaign.commit(entry)
    return campaign.snapshot()


def _as_logged(snapshot: Snapshot) -> State:
    session = snapshot.sessions[-1]
    changes = [change for entry in session.entries for change in entry.changes]
    # Most changes are to a few numbers, and only the last to each counts.
    last: dict[str, Change] = {change.path: change for change in changes}
    needed = (c for c in changes if last[c.path] is c or not isinstance(c.after, int))
    try:
        return applied(session.opening, needed)
    except (LookupError, ValidationError) as error:
        place = f"sessions[{len(snapshot.sessions) - 1}].entries"
        raise WrongValue(place, f"They change something that isn't there: {error}") from None
