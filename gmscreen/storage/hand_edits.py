"""Characters and counters that were typed into the file, and so never entered through the log."""

from typing import Any

from msgspec.structs import replace

from gmscreen.campaign.history import Snapshot
from gmscreen.play.checks import WrongValue, check_state


def with_additions_in_opening(snapshot: Snapshot) -> Snapshot:
    """Reports replay a session from its opening, which must know all whom later entries change."""
    *earlier, session = snapshot.sessions
    opening = session.opening
    edits = (entry for entry in session.entries if entry.kind in ("party", "settings"))
    logged = {change.path for entry in edits for change in entry.changes}

    def added(field: str) -> dict[str, Any]:
        return {
            key: value
            for key, value in getattr(snapshot.state, field).items()
            if key not in getattr(opening, field) and f"{field}/{key}" not in logged
        }

    characters, counters = added("characters"), added("counters")
    if not characters and not counters:
        return snapshot
    opening = replace(
        opening,
        order=(*opening.order, *characters),
        characters=opening.characters | characters,
        counters=opening.counters | counters,
    )
    try:
        check_state(opening)
    except WrongValue as wrong:  # Once saved, it wouldn't open again.
        place = f"sessions[{len(earlier)}].opening.{wrong.path}"
        raise WrongValue(place, f"What was added to “state” doesn't fit here. {wrong}") from None
    return replace(snapshot, sessions=(*earlier, replace(session, opening=opening)))
