"""Single entries in words: what was just done, and what undo would take back."""

from gmscreen.campaign.changes import applied
from gmscreen.campaign.entries import TIME_KINDS, Entry
from gmscreen.campaign.history import Campaign
from gmscreen.campaign.rows import WHOLE_ROW, Row, begins_row, first_row, fold
from gmscreen.campaign.state import GM, State
from gmscreen.games import DEEDS
from gmscreen.play.handlers.rolls import is_group
from gmscreen.text import dotted
from gmscreen.wording.amounts import amount_lines
from gmscreen.wording.quiet import quiet_words, turn_sentence
from gmscreen.wording.rows import row_words

_NOUNS = {
    "roll": "roll",
    "fix": "fix",
    "strike": "strike",
    "note": "note",
    "hide": "hiding",
    "reveal": "reveal",
    "spend": "spending",
    "adjust": "correction",
    "soak": "soak",
    "chips": "chip move",
    "draw": "draw",
    "advance": "advancement",
    "sunrise": "sunrise",
    "adventure": "new adventure",
    "downtime": "downtime",
    "party": "sheet edit",
    "rules": "change of rules",
    "session": "new session",
    "rename": "renaming",
    "join": "joining of sessions",
}


def undo_name(state: State, entry: Entry) -> str:
    """`Arne's roll`, `the long rest`."""
    if entry.kind in ("settings", "turns", "notes"):
        return quiet_words(state, entry).doing
    if entry.kind == "party" and entry.who != GM:
        # The state may be from before the character was added, so the entry gives the name.
        for change in entry.changes:
            if change.path == f"characters/{entry.who}":
                sheet = change.after or change.before
                return f"{'adding' if change.after else 'removing'} {sheet['name']}"
    noun = _NOUNS.get(entry.kind, entry.what)
    if entry.kind == "deed":
        noun = DEEDS[entry.what].label.lower()
    elif entry.kind == "rest":
        noun += " rest"
    elif entry.kind == "roll" and is_group(entry.rolls):
        return "the party's roll" if entry.rolls[1:] else f"{state.name(entry.rolls[0].who)}'s roll"
    return f"the {noun}" if entry.who == GM else f"{state.name(entry.who)}'s {noun}"


def row_after(campaign: Campaign, entry: Entry) -> Row | None:
    """The row that this entry, not yet committed, would begin or continue."""
    if entry.about is None:
        return first_row(entry) if begins_row(entry) else None
    row = campaign.find_row(entry.about)
    return fold(row, entry) if row else None


def entry_sentence(campaign: Campaign, entry: Entry) -> str:
    """What the log will show once this entry is committed."""
    state = applied(campaign.state, entry.changes)
    match entry.kind:
        case "session":
            words = row_words(state, first_row(entry))
            return " ".join((dotted(f"Session {entry.amount}", entry.what) + ".", *words.details))
        case "rename":
            return dotted(f"Session {entry.amount}", entry.what) + "."
        case "join":
            return f"Session {entry.amount} is now part of session {entry.amount - 1}."
        case "turns":
            return turn_sentence(state)
        case "strike":
            back = "; ".join(amount_lines(state, entry.changes, entry.who))
            roller = "the GM" if entry.who == GM else state.name(entry.who)
            whose = "the row" if entry.what == WHOLE_ROW else f"{roller}'s roll"
            return f"Struck out {whose}." + (f" {back}." if back else "")
    row = row_after(campaign, entry)
    if row is None:
        return quiet_words(state, entry).done if entry.changes else "Nothing changed."
    words = row_words(state, row)
    if entry.kind == "fix":
        moved = "; ".join(amount_lines(state, entry.changes)) or "no number moves"
        return f"Fixed ({moved}). {words.sentence()}"
    unchanged = " Nothing changed." if entry.kind in TIME_KINDS and not entry.changes else ""
    return (
        ("Revealed. " if entry.kind == "reveal" else "Secret. " if row.secret else "")
        + words.sentence()
        + unchanged
    )
